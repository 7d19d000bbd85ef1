// The implementation of a Stream: the plugin's own stream if it has streams, and a host thread for
// the work that only the host can do.
#pragma once

#include <deque>
#include <functional>
#include <memory_resource>
#include <thread>

#include "device/event_impl.hpp"

namespace yoke::detail {

// Work goes straight to the plugin's stream whenever it can. Host work, such as a callback or the
// fallback for a kernel, goes to the host thread. Later work is ordered after it in one of two
// ways:
//
//   - It goes to the host thread too, which submits it when its turn comes.
//   - Or the plugin's stream is parked, which means that it waits on the device for a signal from
//     the host thread, and later work goes straight to it.
//
// Releasing memory may wait for a parked stream. So a callback, which might wait for the very
// thread that releases, never parks the stream. Yoke's own fallbacks do, since they wait for
// nothing but the device. So does communication, during which the allocator defers releasing.
// Parking needs a thread-safe plugin, or the hook that waits would lock out the hook that sets the
// signal.
//
// A stream is shared if it wraps a vendor's stream, or if another StreamImpl wraps its own. Others
// then launch on the vendor's stream without telling Yoke, and work that waits on the host thread
// is not ordered before theirs. So a call on a shared stream blocks while its work waits there.
//
// The host thread is whichever of the device's pool is running the stream's tasks. A stream has
// none while it is idle, or while it is suspended because its next task has to wait.
class StreamImpl final : private ThreadPool::Job {
 public:
  // Enqueues work on the plugin's stream, or declines with YOKE_UNSUPPORTED.
  using DeviceWork = std::function<Outcome(YokeStream)>;
  using HostWork = std::function<void()>;
  // Returns whether a task may begin. Otherwise the stream is suspended, and this has arranged for
  // the job to be scheduled, after which it is asked again. That may happen before it has returned,
  // so it must use none of its captures afterwards. If it throws, the task begins, so the task must
  // still wait by itself.
  using Precondition = std::function<bool(ThreadPool::Job&)>;

  // If `wrapped` is given, that stream of the vendor's is used in place of a new one.
  StreamImpl(Driver& driver, int priority, std::optional<void*> wrapped);
  StreamImpl(const StreamImpl&) = delete;
  StreamImpl& operator=(const StreamImpl&) = delete;
  ~StreamImpl() = default;

  Driver& driver() const { return driver_; }
  int priority() const { return priority_; }
  void* native_handle();

  bool is_wrapper() const { return is_wrapper_; }
  // These count the other streams that wrap this one's native stream. `add_wrapper` may block.
  void add_wrapper();
  void remove_wrapper() { --wrappers_; }
  // If the stream is shared, waits until later launches on the vendor's stream are ordered after
  // all work so far. Call it after `communicate` and `enqueue_exclusive`, with no lock held. It
  // throws in a callback that this stream is waiting for.
  void wait_if_shared();

  // Returns whether the plugin's stream is being captured into a graph. Only work for the device
  // may be added then. `submit`, `call` and `record_event` throw for anything else, and
  // `refuse_if_capturing` must precede `communicate`, `enqueue_exclusive` and `try_begin_inline`.
  bool is_capturing();
  void refuse_if_capturing(const char* what);

  // If `other` is being captured, later work on this stream follows its work so far in that graph.
  // So this stream joins the capture. The caller has exclusive use of this plugin stream.
  void follow_in_graph(StreamImpl& other);

  // Waits for the work so far, and leaves its failures to the stream's owner. No event can be
  // recorded during a capture, so then the device's work counts only up to the last `checkpoint`.
  void wait_for_earlier_work() noexcept;
  void checkpoint();

  // Adds `on_device` to the plugin's stream. If it is empty or declines, or the plugin has no
  // streams, `on_host` runs in its place, in stream order. `on_host` must not use an allocator or
  // wait for a stream.
  void submit(const char* what, DeviceWork on_device, HostWork on_host);
  // Works like `submit` if the work can go straight to the plugin's stream, and then allocates
  // nothing. Otherwise, or if the work declines, it returns false and has added nothing.
  bool try_submit(const char* what, const DeviceWork& work);
  // Adds a host callback, which may use all of Yoke.
  void call(HostWork callback);
  // Adds host work that waits for other ranks, and returns its task ID. Those ranks depend on the
  // work, so unless this throws it always runs, and is given the failure of earlier work if there
  // is one. `afterwards` runs once the plugin's stream is no longer parked.
  using EarlierFailure = std::optional<Progress::Failure>;
  using Communication = std::function<void(const EarlierFailure&)>;
  std::uint64_t communicate(Progress::Source source, Communication work, HostWork afterwards,
                            Precondition precondition);
  // Works like `communicate`, for work that isn't ordered with the device's and doesn't touch the
  // plugin's stream.
  std::uint64_t communicate_on_host(Progress::Source source, Communication work,
                                    HostWork afterwards, Precondition precondition);
  // Works like `communicate`, but `work` has exclusive use of the plugin's stream, and synchronises
  // it if need be. While a thread is reserved this allocates nothing, if `work` is no larger than
  // two pointers.
  std::uint64_t enqueue_exclusive(Progress::Source source, Communication work,
                                  HostWork afterwards = nullptr,
                                  Precondition precondition = nullptr);
  // While the result lives, the pool keeps a thread for this stream. The stream must stay open.
  using ThreadReservation = std::shared_ptr<void>;
  ThreadReservation reserve_thread();
  void wait_until_finished(std::uint64_t task_id);
  // These work like `enqueue_exclusive` on the calling thread, which saves waking the host thread.
  // `try_begin_inline` returns false unless the host thread is idle. If it returns true,
  // `run_inline` must follow, with work that doesn't throw.
  bool try_begin_inline();
  void run_inline(const Communication& work);
  // Exclusive work launches on these handles. They are null if the plugin has no streams.
  YokeStream plugin_stream() const { return plugin_stream_; }
  void* native() const { return native_; }

  // These are in stream_impl_launches.cpp, and deal with collectives that have no host task.
  //
  // Calls `launch`, with exclusive use of the plugin's stream, unless earlier work has failed or is
  // still to be done by the host, or memory is being released. The task ID is 0 if the stream is
  // being captured.
  bool try_launch(const std::function<void(std::uint64_t task_id)>& launch);
  // Exclusive work that launches on the host thread has this ID.
  std::uint64_t running_task() const;
  // Makes the launch's outcome that of the task. Call it before the launch can begin. Returns false
  // if nothing on the stream is known to have failed.
  bool add_launch(const Launch& launch, Progress::Source source, std::uint64_t task_id);
  // Allocates what `add_launch` needs for that log.
  void expect_launches(const std::shared_ptr<LaunchLog>& log, Progress::Source source);
  // Asks what has become of the pending launches, and returns the stream's first failure that is
  // still to be reported. It waits for nothing.
  EarlierFailure failure_so_far();
  // Returns the failure of work that comes before a pending launch of that log.
  EarlierFailure failure_before(const LaunchLog& log) const;
  // Adds host work that later work doesn't wait for, though `synchronize` does. Returns false if
  // the stream is closed.
  bool call_aside(HostWork work);
  // Tells the logs of pending launches if the plugin's stream has failed. It waits for nothing, so
  // it may take several calls to find that out.
  void probe() noexcept;

  // A background stream is never parked to wait for other ranks, and Device::synchronize skips it.
  // So neither the plugin's stream nor that call depends on how far other ranks have come.
  void make_background() { background_ = true; }
  bool is_background() const { return background_; }

  // Marks that source's failures up to `task_id` as reported to the user.
  void forget_failures(Progress::Source source, std::uint64_t task_id);
  // Assigns the failure of the task `task_id` to `source`, which will report it.
  void hand_over_failure(std::uint64_t task_id, Progress::Source source);
  bool is_own_thread() const { return running_stream == progress_.get(); }

  std::shared_ptr<EventImpl> record_event(bool timed = false);
  void wait_for(const std::shared_ptr<EventImpl>& event);

  // Returns whether the host thread has finished all its tasks.
  bool host_done() const;
  // Both throw the first failure. After that, the host thread's failures so far count as reported.
  bool ready();
  void synchronize();

  // Waits for the work, and destroys the plugin's stream. Only `record_event`
  // and `host_done` may follow. The stream's own host thread must not call this.
  void close() noexcept;
  // Returns whether the stream was closed during a capture, and so couldn't wait for its earlier
  // work. It then counts as being captured, until `forget_unfinished_work` says that the device has
  // finished.
  bool has_unfinished_work() const { return unfinished_work_; }
  void forget_unfinished_work() { unfinished_work_ = false; }

 private:
  struct Task {
    HostWork work;
    std::uint64_t signal_value = 0;  // Unless this is 0, it is signalled after the work.
    bool exclusive = false;          // Nobody else may use the plugin's stream until it is done.
    bool is_aside = false;           // Later work doesn't depend on it.
    HostWork afterwards = nullptr;
    Precondition precondition = nullptr;
    Progress::Source source = 0;
    Communication communication = nullptr;  // If this is set, it runs in place of `work`.
    // The failures that had been reported when the task was added.
    Progress::Reported reported = {};
  };

  // This stream's task `waiting_task` waits for the task `task_id` of another stream.
  struct Dependency {
    const Progress* stream;
    std::uint64_t task_id;
    std::uint64_t waiting_task;
  };

  // These are in stream_impl_native.cpp, and deal with others' use of the vendor's stream.
  bool is_shared() const { return is_wrapper_ || wrappers_ > 0; }
  void wait_until_plugin_stream_is_free();
  std::optional<YokeStreamState> native_state();
  void check_not_capturing(const char* what);
  bool others_have_finished();
  void note_work();

  std::uint64_t take_task_id();
  bool update_launches();
  void inherit_launches(const EventImpl& event, std::uint64_t task_id);

  std::uint64_t add(const char* what, DeviceWork on_device, HostWork on_host, bool may_park,
                    Precondition precondition = nullptr);
  bool try_device(const char* what, const DeviceWork& work);
  std::shared_ptr<EventImpl> park();
  std::shared_ptr<EventImpl> park_for_peers();
  void record_now(EventImpl& event);
  void drain_device();
  bool plugin_stream_is_free() const;
  void join_pool();
  void ensure_thread();
  std::uint64_t push(Task task);
  EarlierFailure first_failure(const Progress::Reported& known) const;
  void run() noexcept override;
  bool may_begin(const Task& task) noexcept;
  void run_task(Task& task, std::uint64_t task_id);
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

  // This mutex is held while work is added. The host thread takes it only inside a callback.
  std::mutex submit_mutex_;
  YokeSignal signal_ = nullptr;
  std::uint64_t signal_value_ = 0;
  std::shared_ptr<EventImpl> last_event_;  // Null if work has been added since.
  std::shared_ptr<EventImpl> checkpoint_;
  std::shared_ptr<EventImpl> probe_;
  // The plugin's stream may have got work since the last `synchronize`.
  bool may_have_work_ = false;
  bool closed_ = false;
  bool is_in_pool_ = false;
  std::weak_ptr<void> reservation_;

  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  // The mutex of `progress_` guards the remaining members.
  std::pmr::unsynchronized_pool_resource task_memory_;
  // The first stays here while it runs. Unless there is none or work is running inline, the stream
  // is scheduled, running or suspended.
  std::pmr::deque<Task> tasks_{&task_memory_};
  bool running_inline_ = false;
  bool may_have_waiters_ = false;  // Somebody may have begun to wait since `try_begin_inline`.
  Progress::Reported reported_before_inline_;
  std::uint64_t exclusive_until_ = 0;
  std::uint64_t ordered_until_ = 0;  // The last task that isn't aside.
  std::uint64_t last_added_by_callback_ = 0;
  std::vector<Dependency> dependencies_;  // These are recorded only while the stream is shared.
};

inline bool is_same_stream(const std::weak_ptr<StreamImpl>& known,
                           const std::shared_ptr<StreamImpl>& stream) {
  return !known.owner_before(stream) && !stream.owner_before(known);
}

}  // namespace yoke::detail
