// The streams of all devices. Each has a thread, and delays its work by random times, so that
// nothing is done by the time the call that asked for it returns.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "engine/memory.hpp"

namespace stand_in {

struct Stream;

// One recording of an event. Read it only after Streams::reached has returned true.
struct Record {
  bool reached = false;
  std::chrono::steady_clock::time_point time;
};

// Any thread may call any method. Only those that say so wait.
//
// Work that throws a Refusal fails its device for good. From then on that device's streams skip
// their work and their waits, and their records are reached: ask `failure` after `reached`.
class Streams {
 public:
  using Work = std::function<void()>;

  std::shared_ptr<Stream> create(int device);
  // The work that it has been given still runs.
  void destroy(Stream& stream);
  static int device_of(const Stream& stream);

  // Gives `add` a stream that runs nothing, and returns the work that it has put there. `add` must
  // record no event on it.
  static std::vector<Work> collect(int device, const std::function<void(Stream&)>& add);
  static bool only_collects(const Stream& stream);

  // Runs in the default floating-point mode, with no lock held.
  void enqueue(Stream& stream, Work work);
  // Enqueues a host callback. No two run at once, as if one thread ran them all.
  void call(Stream& stream, Work callback);
  static bool in_callback();
  // Holds the stream until `ready`, which is polled with no lock held, returns true.
  void wait_until(Stream& stream, std::function<bool()> ready);
  // `value` is 8 aligned bytes, which the host may store to at any time.
  void wait_at_least(Stream& stream, const Span& value, std::uint64_t least);

  std::shared_ptr<const Record> record(Stream& stream);
  void wait(Stream& stream, const std::shared_ptr<const Record>& record);
  bool reached(const Record& record, bool block);

  bool idle(const Stream& stream);
  // Waits until fewer than `most` pieces of work are pending.
  void wait_for_room(const Stream& stream, std::uint64_t most);
  // These wait for all the work that has been given so far.
  void synchronize(Stream& stream);
  void synchronize(int device);

  std::optional<Refusal> failure(int device);

 private:
  void serve(const std::shared_ptr<Stream>& stream);
  void add(Stream& stream, Work work, std::shared_ptr<Record> record);

  std::mutex mutex_;
  std::mutex callback_mutex_;
  std::condition_variable progress_;
  std::set<std::shared_ptr<Stream>> streams_;
  std::map<int, Refusal> failures_;
  unsigned created_ = 0;
};

}  // namespace stand_in
