// One backend's launches on the user's streams: their order, and the threads that watch over them
// while no caller does.
#pragma once

#include "collective/backend.hpp"
#include "device/launch_log.hpp"
#include "device/stream_map.hpp"
#include "os/backoff.hpp"

namespace yoke::detail {

// Calls `enqueue` with a place on a stream that is a backend's own, and so has no host work.
inline void take_place_on(const std::shared_ptr<StreamImpl>& stream,
                          const std::function<void(const StreamTask&)>& enqueue) {
  const auto with_id = [&](std::uint64_t id) { enqueue({stream, id}); };
  for (const Backoff backoff; !stream->try_launch(std::cref(with_id)); backoff.pause())
    stream->synchronize();
}

// The thread with the turn calls `add`, and any thread may call the rest.
class Launches {
 public:
  // The backend's part. No method waits, and no two calls of them overlap.
  class Watcher {
   public:
    // Finds out how far the launches have come, and records that in the log. If the communicator
    // has an error, it records which of them fail.
    virtual void update(LaunchLog& log, std::uint64_t issued) = 0;
    // One of these two is called every few milliseconds, after `update`. The first publishes an
    // error if a rank is lost or late. The second makes the launches that have failed stop waiting.
    virtual void look_for_failure() = 0;
    virtual void release_device(const LaunchLog& log) = 0;

   protected:
    ~Watcher() = default;
  };

  // `watcher` must be ready for calls, and outlive this.
  Launches(CollectiveContext& context, Driver& driver, Watcher& watcher);
  Launches(const Launches&) = delete;
  Launches& operator=(const Launches&) = delete;
  ~Launches();

  LaunchLog& log() const { return *log_; }
  std::uint64_t issued() const { return issued_; }

  struct Place {
    Launch launch;  // There is none in a graph.
    // If not, the launch before is on another stream, and the backend has to wait for it.
    bool is_ordered;
  };
  // Makes one launch, whose hooks `enqueue` calls. If that throws, the communicator fails.
  Launch add(const StreamTask& task, const std::function<void(const Place&)>& enqueue);

  // Allocates what launches on that stream need.
  void expect(const std::shared_ptr<StreamImpl>& stream);
  // Whether `add` would have to wait for an earlier launch to end. The caller has the turn.
  bool would_wait(const std::shared_ptr<StreamImpl>& stream) const;

  bool is_idle() const;
  // Runs `last` once all launches have ended: now, or on the host thread of the last one's stream.
  // It may destroy this object.
  void when_idle(const std::function<void()>& last) const;
  // Waits until all launches have ended. The second throws as soon as the communicator has an
  // error, since a launch that has not begun may take any time.
  void wait_until_idle() const { log_->wait(issued_); }
  void wait_unless_failed() const;

 private:
  friend class LaunchMonitor;

  void update();
  void fail_all_from(std::uint64_t launch);
  void tick();
  // Whether a rank has gone or the communicator has failed since the last call.
  bool has_news();
  std::uint64_t issue();
  Place begin(const StreamTask& task);
  void end(const StreamTask& task);
  void order_in_graph(const std::shared_ptr<StreamImpl>& stream);
  void note_stream(const std::shared_ptr<StreamImpl>& stream);
  void append_streams(std::vector<std::shared_ptr<StreamImpl>>& live);
  // Fails the communicator if earlier work on the stream has. Returns whether it has just done so.
  bool inherit_failure(StreamImpl& stream);

  Group& group_;
  const Progress::Source source_;
  Driver& driver_;
  Watcher& watcher_;
  const std::shared_ptr<LaunchLog> log_;
  std::atomic<std::uint64_t> issued_{0};
  std::atomic<const char*> last_name_{""};

  std::mutex watcher_mutex_;

  // Releasing memory may wait for the device, and so for other ranks. While launches are pending,
  // the device's ParkGate keeps that from happening.
  std::mutex gate_mutex_;
  ParkGate::Parked parked_;

  std::mutex streams_mutex_;
  StreamMap<> streams_;
  // Only the monitor uses these.
  std::pair<LocalRankSet, bool> last_news_{};
  std::uint64_t ended_at_last_probe_ = 0;
  bool may_release_ = false;

  // The turn guards the rest.
  const CollectiveContext& context_;
  std::weak_ptr<StreamImpl> last_stream_;
  std::weak_ptr<StreamImpl> last_captured_;
  // An event follows each launch, but only once launches on two streams have been pending together.
  YokeEvent last_event_ = nullptr;
};

}  // namespace yoke::detail
