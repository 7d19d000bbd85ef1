// One stream: the plugin's own if it has streams, and a thread for what only the host can do.
#pragma once

#include <deque>
#include <functional>
#include <memory_resource>
#include <thread>

#include "device/event_impl.hpp"

namespace yoke::detail {

// Work goes straight to the plugin's stream whenever it can. Host work, such as a callback or a
// default for a kernel, goes to the queue's thread, and later work has to wait for it:
//
//   - It goes to the thread too, which submits it when its turn comes.
//   - Or the plugin's stream is parked on a signal that the thread releases, and later work goes
//     straight on.
//
// Releasing memory may wait for a parked stream. So a callback, which might wait for the very
// thread that releases, never parks it. Yoke's own defaults do, since they wait for nothing but the
// device, and so does communication, during which the allocator puts off releasing. The plugin must
// be thread-safe, or the hook that waits would keep out the hook that sets the signal.
//
// A queue is shared if it wraps a vendor's stream, or another queue wraps its own. Others then
// launch on that stream without asking, and holding work back on the thread orders nothing for
// them. So a call on a shared queue blocks for as long as its work is held back.
class StreamImpl {
 public:
  // Enqueues work on the plugin's stream, or declines.
  using DeviceWork = std::function<Outcome(YokeStream)>;
  using HostWork = std::function<void()>;

  // `wrapped` is a stream of the vendor's to use.
  StreamImpl(Driver& driver, int priority, std::optional<void*> wrapped);
  StreamImpl(const StreamImpl&) = delete;
  StreamImpl& operator=(const StreamImpl&) = delete;
  ~StreamImpl() = default;

  Driver& driver() const { return driver_; }
  int priority() const { return priority_; }
  void* native_handle();

  bool is_wrapper() const { return is_wrapper_; }
  // Another queue begins or ceases to wrap this one's stream. `add_wrapper` may block.
  void add_wrapper();
  void remove_wrapper() { --wrappers_; }
  // If the queue is shared, waits until none of its work so far is held back on the thread. It must
  // follow `communicate` and `occupy`, once the caller holds no lock. It throws in a callback
  // that the queue is waiting for.
  void wait_if_shared();

  // Whether the plugin's stream is being captured into a graph. Only work for the device may be
  // added then: `submit`, `call` and `mark` throw for anything else, and `refuse_if_capturing`
  // must precede `communicate`, `occupy` and `borrow`.
  bool is_capturing();
  void refuse_if_capturing(const char* what);

  // Waits for the work so far, and leaves its failures to the stream's owner. No event can be
  // recorded during a capture, so then the device's work counts only up to the last `checkpoint`.
  void wait_for_earlier_work() noexcept;
  void checkpoint();

  // `on_host` runs, in order, if `on_device` is empty or declines, or the plugin has no streams.
  // It uses no allocator and waits for no stream.
  void submit(const char* what, DeviceWork on_device, HostWork on_host);
  // For host work that may do anything.
  void call(HostWork callback);
  // For host work that waits for other ranks, who must hear from it whatever happens. Unless this
  // throws, `work` runs, and is given the failure of earlier work if there is one. `afterwards`
  // follows when the plugin's stream is no longer parked. Returns the work's ticket.
  using EarlierFailure = std::optional<Progress::Failure>;
  using Communication = std::function<void(const EarlierFailure&)>;
  std::uint64_t communicate(Progress::Source source, Communication work, HostWork afterwards);
  // As `communicate`, for work that has no order with the device's and leaves its stream alone.
  std::uint64_t communicate_on_host(Progress::Source source, Communication work,
                                    HostWork afterwards);
  // As `communicate`, but `work` has the plugin's stream to itself, and drains it if need be. After
  // `start_thread_early` this allocates nothing, if `work` is no larger than two pointers.
  std::uint64_t enqueue_exclusive(Progress::Source source, Communication work);
  void start_thread_early();
  void wait_until_finished(std::uint64_t ticket);
  // The same on the calling thread, which saves waking another. `borrow` returns false unless the
  // queue's thread is idle. Otherwise `run_borrowed` must follow, with work that doesn't throw.
  bool try_begin_inline();
  void run_inline(const Communication& work);
  // For such work. Null if the plugin has no streams.
  YokeStream plugin_stream() const { return plugin_stream_; }
  void* native() const { return native_; }

  // From now on the plugin's stream never waits for other ranks, and the device's `synchronize`
  // doesn't wait for this queue. So neither depends on how far other ranks have come.
  void make_background() { background_ = true; }
  bool is_background() const { return background_; }

  // The user has heard of that source's failures up to `ticket`.
  void forget_failures(Progress::Source source, std::uint64_t ticket);
  // The failure with that ticket has become part of that source's.
  void hand_over_failure(std::uint64_t ticket, Progress::Source source);
  bool is_own_thread() const { return running_stream == progress_.get(); }

  std::shared_ptr<EventImpl> record_event(bool timed = false);
  void wait_for(const std::shared_ptr<EventImpl>& event);

  // Whether the thread has nothing to do.
  bool host_done() const;
  // Both throw a failure, and after that the host's failures so far are forgotten.
  bool ready();
  void synchronize();

  // Waits for the work, and lets go of the thread and the plugin's stream. Only `mark` and
  // `settled` may follow. Not for a queue's own thread.
  void close() noexcept;
  // Whether it was closed during a capture, and so couldn't wait for work from before that. It then
  // counts as being captured, until `forget_left_work` says that the device has finished.
  bool has_unfinished_work() const { return unfinished_work_; }
  void forget_unfinished_work() { unfinished_work_ = false; }

 private:
  struct Task {
    HostWork work;
    std::uint64_t signal_value = 0;  // To release afterwards.
    bool exclusive = false;          // Nobody else may use the plugin's stream until it is done.
    HostWork afterwards = nullptr;
    Progress::Source source = 0;
    Communication communication = nullptr;  // In place of `work`.
    Progress::Reported reported = {};       // When it was added.
  };

  // The task with the ticket `by` waits for that ticket of another queue.
  struct Dependency {
    const Progress* stream;
    std::uint64_t ticket;
    std::uint64_t waiting_ticket;
  };

  // In queue_native.cpp: what follows from others' use of the plugin's stream.
  bool is_shared() const { return is_wrapper_ || wrappers_ > 0; }
  void wait_until_plugin_stream_is_free();
  std::optional<YokeStreamState> native_state();
  void check_not_capturing(const char* what);
  bool others_have_finished();
  void note_work();

  std::uint64_t add(const char* what, DeviceWork on_device, HostWork on_host, bool may_park);
  bool try_device(const char* what, const DeviceWork& work);
  std::shared_ptr<EventImpl> park();
  std::shared_ptr<EventImpl> park_for_peers();
  void record_now(EventImpl& event);
  void drain_device();
  bool plugin_stream_is_free() const;
  void start_thread_once();
  std::uint64_t push(Task task);
  EarlierFailure first_failure(const Progress::Reported& known) const;
  void serve();
  void run(Task& task, std::uint64_t ticket);
  bool wait_and_report(const EventImpl& event, const std::function<bool()>& wait);

  Driver& driver_;
  int priority_;
  const bool is_wrapper_;
  YokeStream plugin_stream_ = nullptr;
  void* native_ = nullptr;
  std::atomic<bool> background_{false};
  std::atomic<int> wrappers_{0};
  std::atomic<bool> native_handed_out_{false};
  std::atomic<bool> unfinished_work_{false};

  // Held while work is added. The thread takes it only inside a callback.
  std::mutex submit_mutex_;
  YokeSignal signal_ = nullptr;
  std::uint64_t signal_value_ = 0;
  std::shared_ptr<EventImpl> last_event_;  // Null if work has been added since.
  std::shared_ptr<EventImpl> checkpoint_;
  bool may_have_work_ = false;  // On the plugin's stream, since the last `synchronize`.
  bool closed_ = false;
  std::thread thread_;

  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  // Under the progress's mutex.
  std::pmr::unsynchronized_pool_resource task_memory_;
  std::pmr::deque<Task> tasks_{&task_memory_};
  bool running_inline_ = false;
  bool may_have_waiters_ = false;  // Since it was borrowed, somebody may have begun to wait.
  Progress::Reported reported_before_inline_;
  std::uint64_t exclusive_until_ = 0;
  std::uint64_t last_added_by_callback_ = 0;
  std::vector<Dependency> dependencies_;  // Only while the queue is shared.
  bool stopping_ = false;
};

}  // namespace yoke::detail
