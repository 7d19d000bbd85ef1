// A communicator, and the order of PyTorch's calls on it.
#pragma once

#include <c10/core/Event.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <list>
#include <yoke/communicator.hpp>

#include "backend/callback_threads.hpp"
#include "backend/work.hpp"

namespace torch_yoke {

// Collectives run one after another: on the caller's thread if it would wait anyway and none is
// before it, and otherwise on the channel's own. Any thread may call any method.
//
// A callback's collectives belong where the callback was added, since all ranks agree on that
// place, but not on when the future ends. NCCL has the same order, as its futures end at once. A
// callback may use any group, so it reserves that place on every channel.
class YOKE_API Channel : public std::enable_shared_from_this<Channel> {
 public:
  using Timeout = std::chrono::milliseconds;
  // It makes blocking calls. If it throws an error of PyTorch's, the other ranks hear of that.
  using Job = std::function<void(yoke::Communicator&)>;
  struct Call {
    c10::intrusive_ptr<Work> work;
    Job job;
    c10::Device device = c10::kCPU;  // The job follows the work on its current stream.
    Timeout timeout = Timeout(-1);   // If not the channel's.
  };

  // `global_ranks` is empty for the whole job.
  static std::shared_ptr<Channel> open(yoke::Communicator communicator, Timeout timeout,
                                       std::vector<std::int64_t> global_ranks);

  // If the caller `waits`, the work may have ended on return.
  void submit(Call call, bool waits);
  // Waits, and throws the failure.
  void run(Job job);
  // Runs `callback` on another thread, after those that were added before. On every channel, its
  // collectives follow all that have been submitted so far, and later ones wait until it has
  // returned.
  void add_callback(std::function<void()> callback);
  // The channel whose `add_callback` this thread is running a callback of, or null.
  static const Channel* calling_back();
  bool is_inherited() const { return process_ != getpid(); }
  // Ends the work when the request does. After a success `afterwards` runs first, and gives the
  // source.
  void follow(const std::function<yoke::Request(yoke::Communicator&)>& start,
              c10::intrusive_ptr<Work> work, std::function<int(const yoke::Request&)> afterwards);

  // Collective. The result has calls of its own, but is aborted and timed with this one.
  std::shared_ptr<Channel> duplicate();

  Timeout timeout() const { return timeout_; }
  void set_timeout(Timeout timeout);
  const std::vector<std::int64_t>& global_ranks() const { return global_ranks_; }
  std::optional<yoke::ErrorCode> first_failure() const;

  void abort(const std::string& reason);
  // Waits for the collectives, and leaves the communicator.
  void shut_down();
  // Lets the channel's thread end once it has nothing to do.
  void close();

  // The result aborts each channel on which a collective that is under way now still is.
  static std::function<void(const std::string&)> note_collectives();
  // Aborts all that is under way, and waits until no thread needs Python any more.
  static void settle_all();

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Seconds = std::chrono::duration<double>;
  struct Queued {
    Call call;
    std::optional<c10::Event> ready;
  };
  // A callback's place in the order. It may expire, since a callback that makes no collective here
  // may be waiting for a later one: through a lock, a message, or a rank that calls two groups in
  // the opposite order.
  struct Reservation {
    std::uint64_t callback;  // Its number in the process.
    std::uint64_t queued_before;
    bool has_expired = false;
  };

  Channel(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks);
  static std::vector<std::shared_ptr<Channel>> all();
  std::shared_ptr<yoke::Communicator> communicator() const;
  std::vector<std::shared_ptr<Channel>> twins() const;
  std::exception_ptr translate(const yoke::Error& error);
  std::exception_ptr perform(const Call& call);
  std::exception_ptr perform_aside(Queued& queued);
  void run_here(const Call& call, Lock& lock);
  void enqueue(Call call);
  void release(std::uint64_t callback);
  Reservation* reservation_before(const Reservation* own);
  void await_turn(Lock& lock, const Reservation* own = nullptr);
  void run_next(Lock& lock);
  void serve();
  bool is_idle() const { return begun_ == ended_ && callbacks_added_ == callbacks_ended_; }

  const std::vector<std::int64_t> global_ranks_;
  const pid_t process_ = getpid();
  std::atomic<Timeout> timeout_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<yoke::Communicator> communicator_;
  std::vector<std::weak_ptr<Channel>> twins_;
  std::deque<Queued> queue_;
  // All collectives. One that was queued ends after the callbacks that run on the channel's thread.
  std::uint64_t begun_ = 0;
  std::uint64_t ended_ = 0;
  // The collectives that were queued, and those of them that have had their turn.
  std::uint64_t queued_ = 0;
  std::uint64_t performed_ = 0;
  std::uint64_t callbacks_added_ = 0;
  std::uint64_t callbacks_ended_ = 0;
  std::list<Reservation> reservations_;  // In the order in which their callbacks were added.
  // How long one holds up a collective of an idle process. It halves each time that one expires,
  // and is empty once a callback has made a collective here.
  std::optional<Seconds> expiry_ = Seconds(5);
  int followed_ = 0;
  bool has_thread_ = false;
  bool running_here_ = false;  // On a caller's thread.
  bool awaited_ = false;
  bool aborted_ = false;
  bool closed_ = false;
  std::optional<yoke::ErrorCode> first_failure_;

  std::unordered_map<c10::Device, c10::Stream> side_streams_;  // The channel's thread's.
  CallbackThreads collectives_callbacks_{CallbackThreads::Order::strict};
  CallbackThreads messages_callbacks_{CallbackThreads::Order::loose};
};

// A job throws this if its collective has succeeded, but this rank's tensor can't take the result.
// The other ranks don't hear of it.
struct UnfitOutput : c10::ValueError {
  using ValueError::ValueError;
};

// A DistBackendError, which also says who the ranks at fault are in the whole job.
std::exception_ptr as_torch_error(const yoke::Error& error,
                                  const std::vector<std::int64_t>& global_ranks);

}  // namespace torch_yoke
