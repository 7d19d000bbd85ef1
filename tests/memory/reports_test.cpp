#include <yoke/memory.hpp>
#include <yoke/yoke.hpp>

#include "base/numbers.hpp"
#include "support/catch.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;
using detail::kMiB;

TEST_CASE("a cache counts its blocks, and the sums and peaks can be reset") {
  const Device cpu = device("cpu");
  const Buffer earlier = cpu.allocate(5000);
  CHECK(cache_stats(cpu).all.allocated.bytes.current == cpu.memory_stats().in_use);
  cpu.reset_peak_stats();
  reset_accumulated_stats(cpu);
  const CacheStats before = cache_stats(cpu);
  const Buffer small = cpu.allocate(1001);
  cpu.allocate(3 * kMiB);

  const CacheStats after = cache_stats(cpu);
  CHECK(after.small.requested_bytes.current == before.small.requested_bytes.current + 1001);
  CHECK(after.large.allocated.bytes.peak == before.large.allocated.bytes.current + 3 * kMiB);
  CHECK(after.all.allocated.count.added == 2);
  CHECK(after.all.allocated.count.removed == 1);
  CHECK(after.all.allocated.bytes.current == cpu.memory_stats().in_use);
  CHECK(after.all.reserved.bytes.current == cpu.memory_stats().reserved);

  cpu.reset_peak_stats();
  reset_accumulated_stats(cpu);
  const MemoryCounter reset = cache_stats(cpu).all.allocated.bytes;
  CHECK(reset.peak == reset.current);
  CHECK(reset.added == 0);
}

TEST_CASE("a pool's memory is neither lent nor released until the pool or its stream is gone") {
  ToyControls& controls = toy();
  const Device device = yoke::device("toy");
  device.empty_cache();
  const std::uint64_t at_first = controls.in_use;
  std::optional<Stream> stream = device.create_stream();
  std::optional<MemoryPool> pool(std::in_place);
  const void* address = pool->allocate(*stream, 8 * kMiB).data();

  const std::uint64_t capacity = controls.capacity.exchange(at_first + 12 * kMiB);
  CHECK_THROWS_AS(stream->allocate(8 * kMiB), Error);
  controls.capacity = capacity;
  CHECK(std::ranges::count(cache_snapshot(device), pool->id(), &SegmentInfo::pool) == 1);
  CHECK(pool->allocate(*stream, 8 * kMiB).data() == address);

  if (GENERATE(true, false)) {
    pool.reset();
  } else {
    stream.reset();
  }
  device.synchronize();
  device.empty_cache();
  CHECK(controls.in_use == at_first);
}
