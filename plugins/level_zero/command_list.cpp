#include "level_zero/command_list.hpp"

#include <exception>

namespace yoke::level_zero {
namespace {

void barrier(ze_command_list_handle_t list, ze_event_handle_t signalled = nullptr) {
  YOKE_ZE(zeCommandListAppendBarrier, list, signalled, 0, nullptr);
}

}  // namespace

CommandList::~CommandList() {
  try {
    if (owned_) record();
    if (!references_.empty()) references_.back().passed->wait();
  } catch (const std::exception&) {
    // The device is lost, which every other call on it reports.
  }
  if (owned_) zeCommandListDestroy(handle_);
}

void CommandList::append(const Command& command) {
  const std::lock_guard lock(mutex_);
  barrier(handle_);
  command(handle_);
  barrier(handle_);
}

void CommandList::copy(void* destination, const void* source, std::uint64_t bytes) {
  if (bytes == 0) return;
  append([&](ze_command_list_handle_t list) {
    YOKE_ZE(zeCommandListAppendMemoryCopy, list, destination, source, bytes, nullptr, 0, nullptr);
  });
}

Mark CommandList::append_mark(Mark mark, Mark awaited) {
  barrier(handle_, mark->event);
  references_.push_back({mark, std::move(awaited)});
  while (!references_.empty() && references_.front().passed->reached()) references_.pop_front();
  return mark;
}

Mark CommandList::record(bool timed) {
  Mark mark = events_.take();
  const std::lock_guard lock(mutex_);
  if (timed) {
    barrier(handle_);
    YOKE_ZE(zeCommandListAppendWriteGlobalTimestamp, handle_, mark->timestamp, nullptr, 0, nullptr);
  }
  return append_mark(std::move(mark), nullptr);
}

void CommandList::wait_for(Mark mark) {
  Mark passed = events_.take();
  ze_event_handle_t event = mark->event;
  const std::lock_guard lock(mutex_);
  YOKE_ZE(zeCommandListAppendWaitOnEvents, handle_, 1, &event);
  append_mark(std::move(passed), std::move(mark));
}

}  // namespace yoke::level_zero
