#include "conformance/objects.hpp"

namespace yoke::conformance {
namespace {

// The stream waits for `awaited`. It must stay at `short_of`, and go on at `enough`.
void check_threshold(Probe& probe, std::uint64_t short_of, std::uint64_t awaited,
                     std::uint64_t enough) {
  const Signal signal(probe);
  const Sentinel sentinel(probe);
  const Stream stream(probe);
  signal.park(stream, awaited);
  sentinel.send(stream);
  const Event event(probe, stream);
  if (short_of != 0) signal.release(short_of);
  probe.doing("a stream waits for {:#x}, and the signal is {:#x}", awaited, short_of);
  for (int look = 0; look < 10; ++look) {
    pause_briefly();
    probe.check(!sentinel.arrived(), "the stream waits", "it went on");
  }
  probe.doing("a stream waits for {:#x}, and the signal is {:#x}", awaited, enough);
  signal.release(enough);
  event.synchronize();
  sentinel.must_have_arrived("the stream goes on");
  signal.park(stream, awaited);
}

void wait_for_signal(Probe& probe) {
  probe.needs_signals();
  check_threshold(probe, 0, 1, 1);
  check_threshold(probe, 4, 5, 9);
}

void wide(Probe& probe) {
  probe.needs_signals();
  constexpr std::uint64_t kHigh = std::uint64_t{1} << 32;
  check_threshold(probe, 7, kHigh + 1, 2 * kHigh);
}

constexpr Rule kSignalsRules[] = {
    {"signal.wait",
     "A signal starts at 0, and a stream waits until it is at least the given value.",
     wait_for_signal},
    {"signal.wide", "A signal has 64 bits.", wide},
};

}  // namespace

std::span<const Rule> signal_rules() { return kSignalsRules; }

}  // namespace yoke::conformance
