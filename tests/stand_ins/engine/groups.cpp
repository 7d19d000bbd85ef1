// An item is a fiber. swapcontext makes a system call, so it only starts one, and all later
// switches are by _longjmp. The fortified _longjmp would refuse to go to another stack.
#undef _FORTIFY_SOURCE
#include "engine/groups.hpp"

#include <ucontext.h>

#include <atomic>
#include <chrono>
#include <csetjmp>
#include <deque>
#include <memory>
#include <thread>
#include <vector>

#include "engine/refusal.hpp"

namespace stand_in {
namespace {

// The odd part keeps the tops of the stacks out of each other's cache sets.
constexpr std::size_t kStackBytes = (128 << 10) + 1088;

// An item that has passed this many fences since its last barrier is taken to be polling. After
// the second number, it sleeps instead of yielding.
constexpr unsigned kFencesBeforeYielding = 3;
constexpr unsigned kFencesBeforeSleeping = 200;

struct Fiber {
  unsigned fences = 0;
  std::jmp_buf place;
  std::unique_ptr<char[]> stack{new char[kStackBytes]};
};

struct Scheduler {
  std::vector<std::unique_ptr<Fiber>> fibers;
  std::jmp_buf caller;
  GroupKernel kernel;
  std::uint32_t size;
  std::uint32_t turn;      // How many items have begun since the last barrier.
  std::uint32_t finished;  // How many of those have ended.
  std::uint32_t item;
  std::deque<std::uint32_t> polling;  // These have let others go first.
  std::size_t polls;
  bool backwards;
  bool needs_fibers;
  bool diverged;

  void begin_next() { item = backwards ? size - 1 - turn++ : turn++; }
  bool is_without_fibers() const { return !needs_fibers && finished != 0; }
};

thread_local Scheduler* running = nullptr;

[[gnu::noinline]] void switch_to(std::jmp_buf from, std::jmp_buf to) {
  if (_setjmp(from) == 0) _longjmp(to, 1);
}

void end_turn(Scheduler& it) {
  Fiber& own = *it.fibers[it.item];
  if (it.turn == it.size && it.polling.empty()) {
    it.diverged = it.finished != 0 && it.finished != it.size;
    if (it.finished != 0) return switch_to(own.place, it.caller);
    it.turn = 0;
    it.backwards = !it.backwards;
  }
  if (it.turn < it.size) {
    it.begin_next();
  } else {
    it.item = it.polling.front();
    it.polling.pop_front();
  }
  switch_to(own.place, it.fibers[it.item]->place);
}

void run_item(Scheduler& it) {
  it.fibers[it.item]->fences = 0;
  it.kernel.run_item(it.item, it.kernel.arguments);
}

void serve_items() {
  Scheduler& it = *running;
  Fiber& own = *it.fibers.back();
  switch_to(own.place, it.caller);
  for (;;) {
    run_item(it);
    ++it.finished;
    if (it.needs_fibers) {
      end_turn(it);
      continue;
    }
    // The first item met no barrier, so the others need no fibers.
    while (it.turn < it.size) {
      it.begin_next();
      run_item(it);
    }
    switch_to(own.place, it.caller);
  }
}

[[gnu::noinline]] void add_fiber(Scheduler& it) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {it.fibers.emplace_back(new Fiber)->stack.get(), 0, kStackBytes};
  makecontext(&context, serve_items, 0);
  if (_setjmp(it.caller) == 0) setcontext(&context);
}

}  // namespace

void group_barrier() {
  Scheduler& it = *running;
  if (it.is_without_fibers()) {
    it.diverged = true;
    _longjmp(it.caller, 1);
  }
  it.needs_fibers = true;
  it.fibers[it.item]->fences = 0;
  end_turn(it);
}

void system_fence() {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  Scheduler& it = *running;
  const unsigned fences = ++it.fibers[it.item]->fences;
  if (fences < kFencesBeforeYielding) return;
  // The thread gives way once for each round of the items that poll.
  if (++it.polls % (it.polling.size() + 1) == 0) {
    if (fences < kFencesBeforeSleeping) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }
  if (it.is_without_fibers()) return;
  it.needs_fibers = true;
  it.polling.push_back(it.item);
  end_turn(it);
}

void run_groups(const GroupKernel& kernel, std::uint32_t groups, std::uint32_t group_size) {
  thread_local Scheduler it{};
  running = &it;
  while (it.fibers.size() < group_size) add_fiber(it);
  it.kernel = kernel;
  it.size = group_size;
  for (std::uint32_t group = groups; group-- > 0;) {
    kernel.begin_group(group);
    it.turn = it.finished = 0;
    it.backwards = group % 2 == 0;
    it.needs_fibers = it.diverged = false;
    it.begin_next();
    switch_to(it.caller, it.fibers[it.item]->place);
    if (it.diverged) {
      it.fibers.clear();
      throw Refusal{Reason::trapped, "only some of a group's items reached a barrier"};
    }
  }
}

}  // namespace stand_in
