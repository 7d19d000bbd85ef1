#include "collective/shm/zero_copy_tuner.hpp"

namespace yoke::detail {

// The rank that came last has the shortest call, since it waited for nobody.
void ZeroCopyTuner::Results::merge(const Results& other) {
  const auto merged = [](Times one, Times two) {
    return Times{std::min(one.call, two.call), std::max(one.period, two.period)};
  };
  *this = {merged(staged, other.staged), merged(zero_copy, other.zero_copy)};
}

ZeroCopyTuner::Decision ZeroCopyTuner::decide(Kind kind, std::size_t bytes, bool presumed) {
  const auto size = static_cast<std::size_t>(std::bit_width((bytes - 1) / kLongestAlwaysStaged));
  SizeClass& calls = classes_[static_cast<std::size_t>(kind)][size - 1];
  const unsigned number = calls.calls++ % kCycle;
  if (number < kFirstTrial || number >= kFirstTrial + 2 * kTrialsEachWay)
    return {calls.zero_copy.value_or(presumed)};

  last_class_ = &calls;
  last_bytes_ = bytes;
  last_trial_ = number - kFirstTrial;
  return {last_trial_ >= kTrialsEachWay, true};
}

std::optional<ZeroCopyTuner::Results> ZeroCopyTuner::record(Clock::time_point start,
                                                            Clock::time_point end) {
  const auto seconds_per_byte = [&](Clock::time_point from) {
    return std::chrono::duration<float>(end - from).count() / static_cast<float>(last_bytes_);
  };
  Results& results = last_class_->results;
  Times& least = last_trial_ < kTrialsEachWay ? results.staged : results.zero_copy;
  // The first trial of each way finds the caches as the other way left them. The least of the rest
  // leaves out an interruption, and the first mapping of a buffer.
  if (last_trial_ % kTrialsEachWay != 0) {
    least.call = std::min(least.call, seconds_per_byte(start));
    least.period = std::min(least.period, seconds_per_byte(last_class_->last_end));
  }
  last_class_->last_end = end;
  if (last_trial_ + 1 != 2 * kTrialsEachWay) return std::nullopt;
  return std::exchange(results, {});
}

void ZeroCopyTuner::conclude(const Results& merged) {
  // A longer gap between two calls is the program's own work, which says nothing of either way.
  const float longest_gap = 3 * std::min(merged.staged.call, merged.zero_copy.call);
  const auto cost = [&](Times times) { return std::min(times.period, times.call + longest_gap); };
  last_class_->zero_copy = cost(merged.zero_copy) < cost(merged.staged);
}

}  // namespace yoke::detail
