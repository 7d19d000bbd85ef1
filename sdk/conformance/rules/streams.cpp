#include <list>

#include "conformance/copy_check.hpp"

namespace yoke::conformance {
namespace {

void* native_of(Probe& probe, const Stream& stream) {
  void* native = nullptr;
  YOKE_MUST(probe, streams.native_stream, stream.get(), &native);
  return native;
}

void check_works(Probe& probe, const Stream& stream) {
  const Sentinel sentinel(probe);
  sentinel.send(stream);
  stream.finish();
  sentinel.must_have_arrived("a stream has done its work when its event completes");
}

// A message passes from the host through two allocations and back, each hop on the given stream.
// It arrives only if each hop waits for the one before.
void check_relay(Probe& probe, const std::array<const Stream*, 3>& hops) {
  constexpr std::size_t kBytes = 4096;
  Delay delay(probe);
  const Pinned start(probe, kBytes);
  const Pinned end(probe, kBytes);
  const Memory first(probe, kBytes);
  const Memory second(probe, kBytes);
  for (int attempt = 0; attempt < Delay::kAttempts; ++attempt) {
    const Bytes message = random_bytes(kBytes, static_cast<std::uint64_t>(attempt));
    const Memory origin(probe, message);
    delay.hold(*hops[0]);
    hops[0]->copy(start.at(), origin.at(), kBytes);
    hops[1]->copy(first.at(), start.at(), kBytes);
    hops[2]->copy(second.at(), first.at(), kBytes);
    hops[0]->copy(end.at(), second.at(), kBytes);
    for (const Stream* hop : hops) hop->flush();
    delay.release();
    hops[0]->finish();
    probe.same_bytes("each copy reads what the one before it wrote", message, end.bytes());
  }
}

void copy(Probe& probe) {
  probe.needs_streams();
  const Pinned host(probe, kCopySizes.back() + kCopyMargin);
  const Stream stream(probe);
  std::vector<std::size_t> sizes(kCopySizes.begin(), kCopySizes.end());
  sizes.push_back(0);
  check_copies(probe, host.bytes(), sizes,
               [&](const YokePointer& to, const YokePointer& from, std::size_t bytes) {
                 stream.copy(to, from, bytes);
                 stream.finish();
               });
}

void order(Probe& probe) {
  probe.needs_streams();
  const Stream stream(probe);
  check_relay(probe, {&stream, &stream, &stream});
}

void flush(Probe& probe) {
  probe.needs_streams();
  const Sentinel sentinel(probe);
  const Stream stream(probe);
  sentinel.send(stream);
  stream.flush();
  probe.doing("waiting, with no further call, for a copy that was flushed");
  while (!sentinel.arrived()) pause_briefly();
}

void priority(Probe& probe) {
  probe.needs_streams();
  const DeviceInfo& info = probe.driver().info();
  for (const int priority : {info.lowest_priority, 0, info.highest_priority}) {
    probe.doing("using a stream of priority {}", priority);
    check_works(probe, Stream(probe, priority));
  }
}

void native(Probe& probe) {
  probe.needs_streams();
  const Stream first(probe);
  const Stream second(probe);
  const void* handle = native_of(probe, first);
  check_works(probe, first);
  probe.check(native_of(probe, first) == handle, "the same native stream on every call",
              "it changed");
  probe.check(native_of(probe, second) != handle, "each stream has its own native one",
              "two had the same");
}

void wrap(Probe& probe) {
  probe.needs_streams();
  const Stream owner(probe);
  {
    YokeStream wrapped = nullptr;
    YOKE_MUST(probe, streams.wrap_stream, native_of(probe, owner), &wrapped);
    const Stream wrapper(probe, wrapped);
    probe.check(native_of(probe, wrapper) == native_of(probe, owner),
                "a wrapped stream's native one is what was wrapped", "it was another");
    probe.doing("using a stream and its wrapper by turns");
    check_relay(probe, {&owner, &wrapper, &owner});
  }
  probe.doing("using a stream after its wrapper was destroyed");
  check_works(probe, owner);
}

void independent(Probe& probe) {
  probe.needs_parking();
  const Signal signal(probe);
  const Sentinel sentinel(probe);
  const Stream parked(probe);
  const Stream other(probe);
  signal.park(parked, 1);
  parked.flush();
  probe.doing("waiting for one stream while another waits for a signal");
  sentinel.send(other);
  other.finish();
  sentinel.must_have_arrived("a stream has done its work when its event completes");
  signal.release(1);
}

void no_wait(Probe& probe) {
  probe.needs_parking();
  const Signal signal(probe);
  const Sentinel sentinel(probe);
  const Stream stream(probe);
  const Stream other(probe);
  probe.doing("calling hooks on a stream that waits for a signal");
  signal.park(stream, 1);
  sentinel.send(stream);
  const Event event(probe, stream);
  event.reached();
  YOKE_MUST(probe, streams.wait_event, other.get(), event.get());
  other.flush();
  signal.release(1);
}

void query_state(Probe& probe) {
  probe.needs(probe.tables().streams.query_stream != nullptr, "query_stream hook");
  Delay delay(probe);
  const Stream owner(probe);
  const auto state_of = [&](const Stream& stream) {
    YokeStreamState state = -1;
    YOKE_MUST(probe, streams.query_stream, stream.get(), &state);
    probe.check(state == YOKE_STREAM_IDLE || state == YOKE_STREAM_BUSY,
                "a stream that is not being captured is idle or busy",
                fmt::format("its state was {}", state));
    return state;
  };
  for (int attempt = 0; attempt < Delay::kAttempts; ++attempt) {
    const Sentinel sentinel(probe);
    delay.hold(owner);
    sentinel.send(owner);
    owner.flush();
    YokeStream wrapped = nullptr;
    YOKE_MUST(probe, streams.wrap_stream, native_of(probe, owner), &wrapped);
    const Stream wrapper(probe, wrapped);
    if (state_of(owner) == YOKE_STREAM_IDLE || state_of(wrapper) == YOKE_STREAM_IDLE)
      sentinel.must_have_arrived(
          "a stream is idle only once all work on the vendor's has finished");
    delay.release();
    owner.finish();
    probe.check(state_of(owner) == YOKE_STREAM_IDLE && state_of(wrapper) == YOKE_STREAM_IDLE,
                "a stream whose work has finished is idle", "it was busy");
  }
}

constexpr Rule kStreamsRules[] = {
    {"stream.copy", "An asynchronous copy moves exactly its bytes, in each direction.", copy},
    {"stream.order", "A stream runs its work in order, and reads each source in its turn.", order},
    {"stream.flush", "Flushed work finishes with no further call.", flush},
    {"stream.priority", "Streams work at both ends of the priority range.", priority},
    {"stream.native", "Each stream has one native stream of its own.", native},
    {"stream.wrap", "A wrapped stream is in order with the vendor's, and leaves it alive.", wrap},
    {"stream.query", "A stream is busy until the vendor's has finished its work, and then idle.",
     query_state},
    {"stream.independent", "A stream that waits holds up no other.", independent},
    {"stream.no_wait", "No stream or signal hook but synchronize_event waits for the device.",
     no_wait},
};

}  // namespace

std::span<const Rule> stream_rules() { return kStreamsRules; }

}  // namespace yoke::conformance
