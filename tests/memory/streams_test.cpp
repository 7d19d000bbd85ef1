#include <future>

#include "base/numbers.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;
using detail::kMiB;

namespace {

// A device whose cache is empty and has no limit, before and after the test.
struct CleanDevice : Device {
  CleanDevice() : Device(subject()) { clean(); }
  ~CleanDevice() { clean(); }
  void clean() const {
    synchronize();
    set_memory_limit(0);
    set_memory_limit(0, MemoryKind::pinned);
    empty_cache();
    reset_peak_stats();
  }
};

// YOKE_VALIDATE keeps freed memory out of use.
bool reuses_at_once() { return std::getenv("YOKE_VALIDATE") == nullptr; }

}  // namespace

TEST_CASE("a stream reuses its own memory at once, and nobody else does", "[device]") {
  const CleanDevice device;
  const Stream stream = device.create_stream();
  const Gate gate(stream);
  void* address = nullptr;
  {
    const Buffer buffer = stream.allocate(kMiB);
    stream.fill({address = buffer.data(), kMiB, DType::u8}, "x");
  }
  CHECK(device.allocate(kMiB).data() != address);
  CHECK(device.create_stream().allocate(kMiB).data() != address);
  CHECK((stream.allocate(kMiB).data() == address) == reuses_at_once());
}

TEST_CASE("a buffer that a second stream uses is not reused until that stream has passed",
          "[device]") {
  for (const MemoryKind kind : {MemoryKind::device, MemoryKind::pinned}) {
    for (const bool by_hand : {false, true}) {
      const CleanDevice device;
      const Stream owner = device.create_stream();
      const Stream user = device.create_stream();
      const auto allocate = [&] {
        return kind == MemoryKind::pinned ? device.allocate_pinned(kMiB) : owner.allocate(kMiB);
      };
      const Data message = noise(kMiB, 1);
      const Buffer result = device.allocate(kMiB);
      Buffer buffer = holding(allocate(), message);
      const void* address = buffer.data();

      const Gate gate(user);
      if (by_hand) {
        user.record_use(address);
      } else {
        user.copy(result.data(), address, kMiB);
      }
      buffer = {};
      device.empty_cache();
      const Buffer other = holding(allocate(), Data(kMiB));
      CHECK(other.data() != address);
      gate.open();
      device.synchronize();
      if (!by_hand) require_holds(result.data(), message);
      const Buffer again = allocate();
      if (reuses_at_once()) CHECK(again.data() == address);
    }
  }
}

TEST_CASE("a freed buffer waits for all streams that used it, and for no other", "[device]") {
  if (!reuses_at_once()) return;
  const CleanDevice device;
  const std::array streams = {device.create_stream(), device.create_stream()};
  const std::array gates = {Gate(streams[0]), Gate(streams[1])};
  const auto free_after_use = [&](std::span<const Stream> users) {
    const Buffer buffer = device.allocate(kMiB);
    for (const Stream& stream : users) stream.record_use(buffer.data());
    return buffer.data();
  };
  const void* of_both = free_after_use(streams);
  const void* of_second = free_after_use(std::span(streams).last(1));
  gates[1].open();
  streams[1].synchronize();
  const std::array held = {device.allocate(kMiB), device.allocate(kMiB)};
  CHECK(held[0].data() == of_second);
  CHECK(held[1].data() != of_both);
  gates[0].open();
  streams[0].synchronize();
  CHECK(device.allocate(kMiB).data() == of_both);
}

TEST_CASE("an allocation queries few events, however many frees wait for however many streams") {
  constexpr std::uint64_t kBuffers = 600;
  const Device sim = device("sim");
  for (const std::size_t bytes : {kMiB / 4, kMiB}) {
    for (const std::size_t stream_count : {1, 100}) {
      std::vector<Stream> streams;
      while (streams.size() < stream_count) streams.push_back(sim.create_stream());
      const Gate gate(streams[0].native_handle());
      for (const Stream& stream : streams) stream.wait(streams[0].record());
      const std::uint64_t before = sim_runtime().calls_on_this_thread("query_event");
      for (std::size_t i = 0; i < kBuffers; ++i)
        streams[i % stream_count].record_use(sim.allocate(bytes).data());
      const std::uint64_t queries = sim_runtime().calls_on_this_thread("query_event") - before;
      CHECK(queries <= (stream_count == 1 ? 2 : 10) * kBuffers);
      CHECK(sim.memory_stats().reserved >= kBuffers * bytes);
      gate.open();
      sim.synchronize();
      sim.empty_cache();
      CHECK(sim.memory_stats().reserved == 0);
    }
  }
}

TEST_CASE("an allocation asks a captured stream once, however many frees wait for it") {
  constexpr std::uint64_t kBuffers = 200;
  const Device sim = device("sim");
  const Stream stream = sim.create_stream();
  void* const native = stream.native_handle();
  sim_runtime().begin_capture(native);
  const std::uint64_t before = sim_runtime().calls_on_this_thread("query_stream");
  for (std::size_t i = 0; i < kBuffers; ++i) stream.record_use(sim.allocate(kMiB).data());
  CHECK(sim_runtime().calls_on_this_thread("query_stream") - before <= 4 * kBuffers);
  sim_runtime().end_capture(native);
  sim.empty_cache();
  CHECK(sim.memory_stats().reserved == 0);
}

TEST_CASE("a growing cache releases the unused segments of streams that are no longer busy",
          "[device]") {
  if (!reuses_at_once()) return;
  const CleanDevice device;
  std::vector<Stream> streams;
  while (streams.size() < 30) streams.push_back(device.create_stream());
  const Gate gate(streams[0]);
  for (const Stream& stream : streams) {
    stream.wait(streams[0].record());
    stream.allocate(4 * kMiB);
  }
  CHECK(device.memory_stats().reserved >= 120 * kMiB);
  gate.open();
  device.synchronize();
  const Buffer buffer = device.allocate(4 * kMiB);
  CHECK(device.memory_stats().reserved <= 21 * kMiB);
}

TEST_CASE("statistics follow use, and empty_cache gives everything back", "[device]") {
  const CleanDevice device;
  const MemoryStats before = device.memory_stats();
  REQUIRE(before.reserved == 0);
  {
    const Stream stream = device.create_stream();
    const Buffer kept = device.allocate(5 * kMiB);
    stream.fill({stream.allocate(3 * kMiB).data(), 10, DType::u8}, "x");
    const MemoryStats now = device.memory_stats();
    CHECK(now.in_use / kMiB == 5);
    CHECK(now.peak_in_use / kMiB == 8);
    CHECK(now.reserved >= now.peak_in_use);
    CHECK(now.allocations - before.allocations == 2);
    CHECK(now.frees - before.frees == 1);
    CHECK(device.memory_use().used >= now.reserved);
    device.reset_peak_stats();
    CHECK(device.memory_stats().peak_in_use == now.in_use);
  }
  device.allocate_pinned(100);
  CHECK(device.memory_stats(MemoryKind::pinned).reserved > 0);
  device.clean();
  CHECK(device.memory_stats().reserved == 0);
  CHECK(device.memory_stats(MemoryKind::pinned).reserved == 0);
}

TEST_CASE("blocks are split, and merged again", "[device]") {
  const CleanDevice device;
  const Buffer first = device.allocate(1);
  const auto calls = device.memory_stats().plugin_allocations;
  std::vector<Buffer> buffers(1500);
  for (Buffer& buffer : buffers) buffer = device.allocate(900);
  for (const std::size_t start : {0, 1}) {
    for (std::size_t i = start; i < buffers.size(); i += 2) buffers[i] = {};
  }
  device.empty_cache();
  for (int i = 0; i < 7; ++i) buffers[i] = device.allocate(250000);
  CHECK(device.memory_stats().plugin_allocations == calls);
}

TEST_CASE("under a limit, a large request succeeds while memory suffices", "[device]") {
  const CleanDevice device;
  device.set_memory_limit(100 * kMiB);
  device.allocate(80 * kMiB);
  std::vector<Buffer> small;
  for (const std::size_t bytes : {std::size_t{100}, kMiB, 2 * kMiB, 45 * kMiB})
    small.push_back(device.allocate(bytes));
  const Buffer large = device.allocate(49 * kMiB);
  const auto retries = device.memory_stats().retries;
  require_error(ErrorCode::out_of_memory,
                {device.name(), "asked for 4.0 MiB", "97.0 MiB in use", "limit is 100.0 MiB"},
                [&] { device.allocate(4 * kMiB); });
  CHECK(device.memory_stats().retries == retries + 1);
  CHECK(device.memory_stats().peak_reserved <= 100 * kMiB);

  device.set_memory_limit(kMiB, MemoryKind::pinned);
  require_error(ErrorCode::out_of_memory, {"pinned"}, [&] { device.allocate_pinned(2 * kMiB); });
  CHECK(device.allocate_pinned(1000).size() == 1000);
}

TEST_CASE("when memory runs out, an allocation waits for streams that hold freed memory",
          "[device]") {
  for (const bool own_pool : {false, true}) {
    const CleanDevice device;
    device.set_memory_limit(10 * kMiB);
    const Stream stream = device.create_stream();
    const Gate gate(stream);
    stream.fill({(own_pool ? stream.allocate(8 * kMiB) : device.allocate(8 * kMiB)).data(),
                 8 * kMiB, DType::u8},
                "x");
    const auto retries = device.memory_stats().retries;
    auto waiting = std::async(std::launch::async,
                              [&] { return holding(device.allocate(7 * kMiB), Data(100)); });
    while (device.memory_stats().retries == retries) std::this_thread::yield();
    gate.open();
    const Buffer buffer = waiting.get();
    stream.synchronize();
    require_holds(buffer.data(), Data(100));
  }
}

TEST_CASE("when memory runs out, the gaps in any pool serve, once their stream has passed",
          "[device]") {
  constexpr std::size_t kSmall = 64 << 10;
  const CleanDevice device;
  // The last entry stands for an allocation on no stream.
  const std::array<std::optional<Stream>, 3> streams = {device.create_stream(),
                                                        device.create_stream(), std::nullopt};
  const auto allocate = [&](std::size_t index) {
    return streams[index] ? streams[index]->allocate(kSmall) : device.allocate(kSmall);
  };
  for (const auto& [owner, asker] : {std::pair{0, 1}, {0, 2}, {2, 0}}) {
    device.clean();
    const Buffer pin = allocate(owner);
    device.set_memory_limit(device.memory_stats().reserved);
    std::optional<Gate> gate;
    if (const auto& stream = streams[owner]) {
      gate.emplace(*stream);
      stream->fill({allocate(owner).data(), kSmall, DType::u8}, "x");
    }
    const auto retries = device.memory_stats().retries;
    auto waiting = std::async(
        std::launch::async, [&, index = asker] { return holding(allocate(index), Data(kSmall)); });
    wait_until([&] { return device.memory_stats().retries != retries; });
    gate.reset();
    Buffer buffer = waiting.get();
    device.synchronize();
    require_holds(buffer.data(), Data(kSmall));

    // The block goes back to its own pool, but not while the asker's stream may use it.
    if (!streams[asker]) continue;
    gate.emplace(*streams[asker]);
    const void* address = std::exchange(buffer, {}).data();
    CHECK(allocate(owner).data() != address);
  }
}

TEST_CASE("a callback doesn't keep the cache from being given back", "[device]") {
  const CleanDevice device;
  const Stream stream = device.create_stream();
  device.set_memory_limit(64 * kMiB);
  device.allocate(40 * kMiB);
  stream.call([&] { device.allocate(50 * kMiB); });
  stream.synchronize();
  const Gate gate(stream);
  device.empty_cache();
  CHECK(device.memory_stats().reserved == 0);
}

TEST_CASE("resizing keeps the first bytes, and a failure keeps them all", "[device]") {
  const CleanDevice device;
  const Data data = noise(1000, 1);
  for (const bool pinned : {false, true}) {
    Buffer buffer = pinned ? device.allocate_pinned(0) : device.allocate(0);
    buffer.resize(data.size());
    const Stream stream = device.create_stream();
    stream.copy(buffer.data(), data.data(), data.size());
    buffer.resize(kMiB);
    require_holds(buffer.data(), data);
    CHECK(device.hooks().is_pinned(buffer.data()) == pinned);
    buffer.resize(10);
    require_error(ErrorCode::out_of_memory, {}, [&] { buffer.resize(std::size_t{1} << 61); });
    REQUIRE(buffer.size() == 10);
    require_holds(buffer.data(), Data(data.begin(), data.begin() + 10));
    buffer.resize(0);
    CHECK(buffer.data() == nullptr);
  }
  require_error(ErrorCode::failed_precondition, {"no device"}, [] { Buffer().resize(1); });
}

TEST_CASE("double and foreign frees are errors", "[device]") {
  const CleanDevice device;
  const Buffer owned = device.allocate(100);
  auto* data = static_cast<char*>(device.allocate(100).release());
  const auto invalid = ErrorCode::invalid_argument;
  int local = 0;
  require_error(invalid, {"not the start"}, [&] { deallocate(data + 1); });
  require_error(invalid, {"belongs to a Buffer"}, [&] { deallocate(owned.data()); });
  require_error(invalid, {"not allocated by Yoke"}, [&] { deallocate(&local); });
  const std::size_t in_use = device.memory_stats().in_use;
  deallocate(data);
  CHECK(device.memory_stats().in_use == in_use / 2);
  require_error(invalid, {"freed already"}, [&] { deallocate(data); });
  deallocate(nullptr);
}
