#include "runtime/fallbacks.hpp"

#include <yoke/stream.hpp>

#include <chrono>

namespace yoke {
namespace detail {

// Adds one FallbackScope's work to its count. The work that the scope watches keeps this alive.
class FallbackTally : public std::enable_shared_from_this<FallbackTally> {
 public:
  static inline thread_local FallbackTally* current = nullptr;

  explicit FallbackTally(FallbackCount& count) : count_(count) {}

  void count_once() {
    if (!counted_.exchange(true)) ++count_.calls;
  }
  void add_time(std::chrono::nanoseconds time) { count_.nanoseconds += time.count(); }

 private:
  FallbackCount& count_;
  std::atomic<bool> counted_{false};
};

void watch_fallback(std::span<const PointerInfo> operands, Kernel& kernel,
                    StreamImpl::HostWork& fallback) {
  if (FallbackTally::current == nullptr ||
      std::ranges::any_of(operands, &PointerInfo::host_addressable)) {
    return;
  }
  const auto tally = FallbackTally::current->shared_from_this();
  if (kernel) {
    kernel = [tally, launch = std::move(kernel)](Driver& driver, YokeStream plugin_stream) {
      Outcome outcome = launch(driver, plugin_stream);
      if (outcome.declined()) tally->count_once();
      return outcome;
    };
  } else {
    tally->count_once();
  }
  fallback = [tally, work = std::move(fallback)] {
    const auto start = std::chrono::steady_clock::now();
    work();
    tally->add_time(std::chrono::steady_clock::now() - start);
  };
}

}  // namespace detail

FallbackScope::FallbackScope(FallbackCount& count)
    : tally_(std::make_shared<detail::FallbackTally>(count)),
      outer_(std::exchange(detail::FallbackTally::current, tally_.get())) {}

FallbackScope::~FallbackScope() { detail::FallbackTally::current = outer_; }

}  // namespace yoke
