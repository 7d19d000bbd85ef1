// Makes a communicator's collectives run one at a time, in the order of their calls, whichever
// threads and streams they are on.
#pragma once

#include <map>
#include <set>

#include "device/stream_impl.hpp"
#include "device/stream_map.hpp"
#include "membership/group.hpp"

namespace yoke::detail {

// A call takes a ticket, and has the turn when all earlier tickets are passed. Every ticket is
// passed exactly once, after its turn or without having it. Any thread may call any method.
class OpSequencer {
 public:
  using Ticket = std::uint64_t;

  // Passes a ticket when it is destroyed.
  class Turn {
   public:
    Turn(OpSequencer& sequencer, Ticket ticket) : sequencer_(sequencer), ticket_(ticket) {}
    // Takes a ticket for a blocking call, and waits for its turn. If the communicator fails
    // meanwhile this throws, or with `even_after_error` waits only for a collective that has begun.
    explicit Turn(OpSequencer& sequencer, bool even_after_error = false)
        : Turn(sequencer, sequencer.issued_.fetch_add(1)) {
      if (!sequencer.is_due(ticket_)) [[unlikely]]
        sequencer.wait_blocking(ticket_, even_after_error);
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    [[gnu::always_inline]] ~Turn() { sequencer_.pass(ticket_); }

   private:
    OpSequencer& sequencer_;
    const Ticket ticket_;
  };

  // The sequencer whose turn a plan holds while this thread runs one of that plan's kernels.
  static thread_local const OpSequencer* replaying;

  explicit OpSequencer(Group& group) : group_(group) { sleepers_.reserve(kUsualSleepers); }

  bool is_due(Ticket ticket) const { return served_.load() == ticket; }

  // Takes a ticket for work that `add` puts on `stream`. That work calls `begin`, which waits for
  // the turn, and in any case `end`. `name` is what an error calls it. It seldom allocates.
  // If the turn has come already, `at_once` may do the work instead, and then returns true.
  void reserve(const std::shared_ptr<StreamImpl>& stream, const char* name,
               const std::function<void(Ticket)>& add,
               const std::function<bool()>& at_once = nullptr);
  // As the work's precondition, this spares it a thread while it waits for the turn.
  StreamImpl::Precondition precondition_of(Ticket ticket) {
    return [this, ticket](ThreadPool::Job& stream) {
      return is_due(ticket) || wait_or_suspend(ticket, stream);
    };
  }
  void begin(Ticket ticket);
  void end(Ticket ticket);

  // Streams know this communicator's failures by this number.
  Progress::Source source() const { return source_; }
  // Records that the stream's task with that number is this communicator's.
  void note_task(const std::shared_ptr<StreamImpl>& stream, std::uint64_t task);
  // Keeps the failures of all those tasks from failing later work on their streams.
  void forget_failures();

 private:
  struct Reservation {
    Ticket ticket;
    const StreamImpl* stream;
  };
  // A thread that waits for a turn.
  struct Sleeper {
    Ticket ticket;
    std::condition_variable* woken;
  };
  static constexpr std::size_t kUsualSleepers = 16;

  [[gnu::always_inline]] void pass(Ticket ticket) {
    if (!is_due(ticket)) [[unlikely]]
      return move_on(ticket);
    served_.store(ticket + 1);
    if (interested_.load() != 0) [[unlikely]]
      move_on(std::nullopt);
  }
  void move_on(std::optional<Ticket> skipped);
  void resume(std::map<Ticket, ThreadPool::Job*>::iterator stream);
  void sleep(Ticket ticket, const std::function<bool()>& gives_up,
             std::unique_lock<std::mutex>& lock);
  bool wait_or_suspend(Ticket ticket, ThreadPool::Job& stream);
  bool wait(Ticket ticket, const std::function<bool()>& gives_up);
  void wait_blocking(Ticket ticket, bool even_after_error);
  bool is_turn_reserved();
  void unreserve(Ticket ticket);

  static inline std::atomic<Progress::Source> last_source{0};
  Group& group_;
  const Progress::Source source_ = ++last_source;

  std::atomic<Ticket> issued_{0};
  std::atomic<Ticket> served_{0};
  std::atomic<int> interested_{0};  // It counts sleepers, suspended streams and skipped tickets.
  std::mutex mutex_;
  std::set<Ticket> skipped_;
  std::vector<Sleeper> sleepers_;  // They are in the order of their tickets.
  std::map<Ticket, ThreadPool::Job*> suspended_;
  bool has_watcher_ = false;

  // Held while work joins a stream, so that its order there is that of its ticket.
  std::mutex reserve_mutex_;
  std::mutex streams_mutex_;
  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::deque<Reservation> reserved_{&memory_};  // These have not begun, and are in order.
  StreamMap<std::uint64_t> last_tasks_;
};

}  // namespace yoke::detail
