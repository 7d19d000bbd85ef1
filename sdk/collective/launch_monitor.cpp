#include "collective/launch_monitor.hpp"

#include "os/thread.hpp"

namespace yoke::detail {
namespace {

constexpr std::chrono::microseconds kMonitorTick{4000};
// After a rank's death has been seen, naming it takes another tick, and releasing the device a
// third. So the next few are short.
constexpr std::chrono::microseconds kShortTick{200};
constexpr int kShortTicks = 20;
constexpr std::size_t kUsualStreams = 256;

}  // namespace

void LaunchMonitor::add(Launches& launches) {
  const std::lock_guard lock(mutex_);
  watched_.reserve(kUsualStreams);
  if (!is_probing_) stalled_.reserve(kUsualStreams);
  if (!is_watching_) start_thread("yoke-monitor", [this] { watch(); }).detach();
  is_watching_ = true;
  if (!is_probing_) start_thread("yoke-probe", [this] { probe(); }).detach();
  is_probing_ = true;
  all_.push_back(&launches);
}

void LaunchMonitor::remove(Launches& launches) {
  const std::lock_guard lock(mutex_);
  all_.remove(&launches);
  if (all_.empty()) emptied_.notify_all();
}

// A launch behind a failed one would read undefined data, and give it to ranks that know of no
// failure. So its communicator fails before the device is released from the first.
void LaunchMonitor::pass_on_failures() {
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (Launches* launches : all_) launches->log().update();
    for (Launches* launches : all_) launches->may_release_ = launches->log().has_any_failed();
    for (Launches* launches : all_) {
      if (launches->log().has_ended(launches->issued())) continue;
      launches->append_streams(watched_);
      for (const auto& stream : watched_)
        has_spread = launches->inherit_failure(*stream) || has_spread;
      watched_.clear();
    }
  }
}

void LaunchMonitor::watch() {
  std::unique_lock lock(mutex_);
  int short_ticks = 0;
  const auto is_empty = [this] { return all_.empty(); };
  while (!emptied_.wait_for(lock, short_ticks > 0 ? kShortTick : kMonitorTick, is_empty)) {
    short_ticks = std::max(short_ticks - 1, 0);
    try {
      pass_on_failures();
      for (Launches* launches : all_) {
        launches->tick();
        if (launches->has_news()) short_ticks = kShortTicks;
      }
    } catch (const std::exception& error) {
      watched_.clear();
      log(Level::warning, "watching the collectives on a device: {}", error.what());
    }
  }
  is_watching_ = false;
}

void LaunchMonitor::probe() {
  std::unique_lock lock(mutex_);
  while (!emptied_.wait_for(lock, Deadline::kTick, [this] { return all_.empty(); })) {
    for (Launches* launches : all_) {
      const std::uint64_t ended = launches->log().last_ended();
      const bool has_moved = std::exchange(launches->ended_at_last_probe_, ended) != ended;
      if (has_moved || ended >= launches->issued()) continue;
      launches->append_streams(stalled_);
    }
    lock.unlock();
    for (const auto& stream : stalled_) stream->probe();
    stalled_.clear();
    lock.lock();
  }
  is_probing_ = false;
}

}  // namespace yoke::detail
