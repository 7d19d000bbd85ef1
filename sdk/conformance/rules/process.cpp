// The rules about threads, fork and exit.
#include "conformance/objects.hpp"

namespace yoke::conformance {
namespace {

void round_trip(Probe& probe, std::uint64_t seed) {
  const Bytes data = random_bytes(1000 + seed % 7 * 3000, seed);
  const Memory memory(probe, data);
  std::this_thread::yield();
  probe.same_bytes("what was written is read back", data, memory.read());
}

// The SDK serializes the hooks unless the plugin's flags say that they are thread-safe, and so does
// this rule.
void memory_from_threads(Probe& probe) {
  const Bytes data = random_bytes(1000, 0);
  const Memory shared(probe, data);
  probe.doing("four threads allocate, copy and release, {}",
              probe.plugin().thread_safe() ? "all at once" : "in turn");
  probe.in_threads(4, [&](int thread) {
    probe.same_bytes("any thread can read an allocation", data, shared.read());
    for (std::uint64_t i = 0; i < 150; ++i)
      round_trip(probe, i * 4 + static_cast<std::uint64_t>(thread));
  });
}

void streams_from_threads(Probe& probe) {
  probe.needs_streams();
  constexpr int kThreads = 4;
  std::array<std::optional<Stream>, kThreads> streams;
  for (auto& stream : streams) stream.emplace(probe);
  probe.doing("four threads each use a stream that another made");
  probe.in_threads(kThreads, [&](int thread) {
    const Stream& stream = *streams[static_cast<std::size_t>(thread)];
    const Pinned in(probe, 4096);
    const Pinned out(probe, 4096);
    const Memory memory(probe, 4096);
    for (int i = 0; i < 50; ++i) {
      std::ranges::copy(random_bytes(4096, static_cast<std::uint64_t>(i * kThreads) + thread),
                        in.bytes().begin());
      stream.copy(memory.at(), in.at(), 4096);
      stream.copy(out.at(), memory.at(), 4096);
      stream.finish();
      probe.same_bytes("each stream does its own copies", in.bytes(), out.bytes());
    }
  });
}

void fork_after_count(Probe& probe) {
  if ((probe.plugin().header().flags & YOKE_PLUGIN_FORK_SAFE_COUNT) == 0) {
    probe.use_default("the plugin doesn't claim it, so a forked child gets an error");
  }
  probe.driver();
  probe.doing("a child that was forked after init, count and describe uses the device");
  probe.finish(probe.fork([&] {
    round_trip(probe, 1);
    if (probe.tables().has_streams()) Stream(probe).finish();
  }));
  probe.doing("the parent uses the device after its child has");
  round_trip(probe, 2);
}

void clean_exit(Probe& probe) {
  const Memory memory(probe, random_bytes(1000, 1));
  const Pinned pinned(probe, 1000);
  std::optional<Stream> stream;
  if (probe.tables().has_streams()) {
    stream.emplace(probe).copy(pinned.at(), memory.at(), 1000);
    stream->finish();
  }
  probe.exit_normally();
}

void late_release(Probe& probe) {
  // The handler is registered before the plugin is loaded, so it runs after the plugin's own
  // destructors.
  static Probe* const late_probe = &probe;
  static const Memory* memory = nullptr;
  std::atexit([] {
    // The verdict is cleared, so that a failure here can replace it.
    late_probe->shared().claimed = late_probe->shared().written = false;
    late_probe->doing("releasing memory from a static destructor");
    late_probe->run([] { delete memory; });
    late_probe->conclude(Verdict::pass, "", "");
  });
  memory = new Memory(probe, random_bytes(1000, 1));
  probe.exit_normally();
}

void shutdown(Probe& probe) {
  probe.needs(probe.lookup().shutdown != nullptr, "shutdown hook");
  const Memory memory(probe, random_bytes(1000, 1));
  probe.doing("shutting down with memory still allocated");
  probe.succeed("shutdown", probe.call_plugin("shutdown", probe.lookup().shutdown));
  probe.exit_normally();
}

constexpr Rule kProcessRules[] = {
    {"threads.memory",
     "Memory hooks work from any thread, and from many at once if the flags say so.",
     memory_from_threads},
    {"threads.streams",
     "Streams work from any thread, and different ones at once if the flags say so.",
     streams_from_threads},
    {"fork.count", "If the flags say so, a child that is forked after counting can use the device.",
     fork_after_count},
    {"exit.clean", "The process exits cleanly with memory and streams still alive.", clean_exit},
    {"exit.late_release", "Memory can be released from a static destructor.", late_release},
    {"exit.shutdown", "shutdown succeeds, and the process then exits cleanly.", shutdown},
};

}  // namespace

std::span<const Rule> process_rules() { return kProcessRules; }

}  // namespace yoke::conformance
