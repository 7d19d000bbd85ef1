// An item is a fiber. swapcontext makes a system call, so it only starts one, and all later
// switches are by _longjmp. The fortified _longjmp would refuse to go to another stack.
#undef _FORTIFY_SOURCE
#include "engine/groups.hpp"

#include <ucontext.h>

#include <csetjmp>
#include <memory>
#include <vector>

#include "engine/refusal.hpp"

namespace stand_in {
namespace {

// The odd part keeps the tops of the stacks out of each other's cache sets.
constexpr std::size_t kStackBytes = (128 << 10) + 1088;

struct Fiber {
  std::jmp_buf place;
  std::unique_ptr<char[]> stack{new char[kStackBytes]};
};

struct Scheduler {
  std::vector<std::unique_ptr<Fiber>> fibers;
  std::jmp_buf caller;
  GroupKernel kernel;
  std::uint32_t size;
  std::uint32_t turn;      // How many items have run since the last barrier.
  std::uint32_t finished;  // How many of those have ended.
  bool backwards;
  bool has_barriers;
  bool diverged;

  std::uint32_t item() const { return backwards ? size - 1 - turn : turn; }
};

thread_local Scheduler* running = nullptr;

[[gnu::noinline]] void switch_to(std::jmp_buf from, std::jmp_buf to) {
  if (_setjmp(from) == 0) _longjmp(to, 1);
}

void end_turn(Scheduler& it) {
  Fiber& own = *it.fibers[it.item()];
  if (++it.turn == it.size) {
    it.diverged = it.finished != 0 && it.finished != it.size;
    if (it.finished != 0) return switch_to(own.place, it.caller);
    it.turn = 0;
    it.backwards = !it.backwards;
  }
  switch_to(own.place, it.fibers[it.item()]->place);
}

void serve_items() {
  Scheduler& it = *running;
  Fiber& own = *it.fibers.back();
  switch_to(own.place, it.caller);
  for (;;) {
    it.kernel.run_item(it.item(), it.kernel.arguments);
    ++it.finished;
    if (it.has_barriers) {
      end_turn(it);
      continue;
    }
    // The first item met no barrier, so the others need no fibers.
    while (++it.turn < it.size) it.kernel.run_item(it.item(), it.kernel.arguments);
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
  if (!it.has_barriers && it.finished != 0) {
    it.diverged = true;
    _longjmp(it.caller, 1);
  }
  it.has_barriers = true;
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
    it.has_barriers = it.diverged = false;
    switch_to(it.caller, it.fibers[it.item()]->place);
    if (it.diverged) {
      it.fibers.clear();
      throw Refusal{Reason::trapped, "only some of a group's items reached a barrier"};
    }
  }
}

}  // namespace stand_in
