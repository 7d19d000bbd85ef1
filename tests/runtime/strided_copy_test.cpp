#include <cstring>
#include <random>

#include "support/subject.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

struct Shape {
  std::size_t run;
  std::vector<Axis> axes;

  // Returns the offsets in the destination and the source at which runs begin.
  std::vector<std::pair<std::size_t, std::size_t>> starts() const {
    std::vector<std::pair<std::size_t, std::size_t>> all = {{0, 0}};
    for (const Axis& axis : axes) {
      const std::size_t inner = all.size();
      for (std::size_t i = inner; i < inner * axis.count; ++i) {
        all.emplace_back(all[i - inner].first + axis.destination_stride,
                         all[i - inner].second + axis.source_stride);
      }
    }
    return all;
  }
};

// Each side has its axes in an order of its own, with or without gaps.
Shape random_shape(std::mt19937& random, std::size_t most_axes) {
  constexpr std::array<std::size_t, 7> kRuns = {1, 2, 3, 4, 8, 16, 48};
  Shape shape{kRuns[random() % kRuns.size()], std::vector<Axis>(random() % (most_axes + 1))};
  for (Axis& axis : shape.axes) axis.count = 1 + random() % 4;
  for (const auto side : {&Axis::destination_stride, &Axis::source_stride}) {
    if (random() % 2 == 0) std::ranges::shuffle(shape.axes, random);
    std::size_t stride = shape.run;
    for (Axis& axis : shape.axes) {
      if (side == &Axis::source_stride && random() % 8 == 0) continue;
      axis.*side = stride + random() % 2 * (random() % 4 == 0 ? 1 : shape.run);
      stride = axis.*side * axis.count;
    }
  }
  return shape;
}

// Works like `noise`, but fast enough for many megabytes.
Data bulk_noise(std::size_t bytes, std::uint64_t seed) {
  Data data(bytes);
  Generator(seed).bits({data.data(), bytes, DType::u8});
  return data;
}

void check_strided_copy(const Stream& stream, const Shape& shape, const std::string& to,
                        const std::string& from, std::size_t offset = 0) {
  INFO("from " << from << " to " << to << ", " << shape.axes.size() << " axes");
  const auto starts = shape.starts();
  Data expected = bulk_noise(starts.back().first + shape.run, 1);
  const Data input = bulk_noise(starts.back().second + shape.run, 2);
  const Placed destination(to, expected, offset);
  const Placed source(from, input);
  for (const auto& [out, in] : starts) std::memcpy(&expected[out], &input[in], shape.run);
  stream.copy_strided(destination.data(), source.data(), shape.run, shape.axes);
  stream.synchronize();
  REQUIRE(difference(DType::u8, expected, destination.read()) == "");
}

std::int64_t fallbacks_of(const Stream& stream, const std::function<void()>& work) {
  FallbackCount count;
  {
    const FallbackScope scope(count);
    work();
  }
  stream.synchronize();
  REQUIRE((count.calls == 0) == (count.nanoseconds == 0));
  return count.calls;
}

}  // namespace

TEST_CASE("a strided copy moves exactly its runs between every kind of memory", "[device]") {
  toy();
  const Stream stream = subject().create_stream();
  const std::string own = subject().name();
  std::mt19937 random(1);
  for (const std::string& other : {own, own, std::string("malloc"), std::string("toy")}) {
    for (int round = 0; round < 25; ++round) {
      check_strided_copy(stream, random_shape(random, 7), own, other, round % 3 == 0 ? 1 : 0);
      check_strided_copy(stream, random_shape(random, 7), other, own);
    }
  }
  check_strided_copy(stream, {4, {{100, 8, 12}}}, "malloc", "malloc");
}

TEST_CASE("a strided copy may be larger than its staging buffers, and have long runs or wide gaps",
          "[full under TSan]") {
  toy();
  const Stream stream = device("sim").create_stream();
  for (const char* other : {"malloc", "toy"}) {
    for (const Shape& shape : {Shape{4096, {{65, 4100, 4104 * 67}, {67, 4100 * 65, 4104}}},
                               Shape{1 << 20, {{5, (1 << 20) + 1, 1 << 20}}},
                               Shape{8, {{3, 16, 24}, {9, 100000, 200000}}}}) {
      check_strided_copy(stream, shape, "sim", other);
      check_strided_copy(stream, shape, other, "sim");
    }
  }
}

TEST_CASE("a masked copy writes just the elements that it picks", "[device]") {
  const Stream stream = subject().create_stream();
  const std::string own = subject().name();
  constexpr std::size_t kCount = 301;
  Data flags = noise(kCount, 3);
  for (std::byte& flag : flags) flag &= std::byte{0x41};
  for (const DType type : {DType::u8, DType::f32, DType::c128}) {
    for (const std::string& where : {own, std::string("malloc")}) {
      const std::size_t size = size_of(type);
      Data expected = noise(kCount * size, 1);
      const Data input = noise(kCount * size, 2);
      const Placed destination(own, expected);
      const Placed source(where, input);
      const Placed mask(where, flags);
      for (std::size_t at = 0; at < expected.size(); ++at) {
        if (flags[at / size] != std::byte{0}) expected[at] = input[at];
      }
      stream.copy_masked({destination.data(), kCount, type}, source.data(), mask.data());
      stream.synchronize();
      REQUIRE(difference(DType::u8, expected, destination.read()) == "");
    }
  }
}

TEST_CASE("a masked copy may be larger than its scratch buffer", "[full under TSan]") {
  constexpr std::size_t kCount = 1 << 20;
  const Stream stream = device("sim").create_stream();
  const Data input = bulk_noise(kCount * 16, 1);
  Data flags(kCount);
  Data expected(input.size());
  for (std::size_t i = 0; i < kCount; i += 1021) {
    flags[i] = std::byte{1};
    std::memcpy(&expected[i * 16], &input[i * 16], 16);
  }
  const Placed destination("sim", Data(input.size()));
  stream.copy_masked({destination.data(), kCount, DType::c128}, input.data(), flags.data());
  stream.synchronize();
  REQUIRE((expected == destination.read()));
}

TEST_CASE("two streams that write alternate columns lose nothing", "[device]") {
  constexpr std::size_t kRows = 600;
  const std::array streams = {subject().create_stream(), subject().create_stream()};
  const Buffer matrix = subject().allocate(2 * kRows);
  for (std::uint64_t round = 0; round < 10; ++round) {
    const Data expected = noise(2 * kRows, round);
    for (std::size_t column = 0; column < 2; ++column) {
      streams[column].copy_strided(static_cast<std::byte*>(matrix.data()) + column,
                                   &expected[column], 1, std::array{Axis{kRows, 2, 2}});
    }
    for (const Stream& stream : streams) stream.synchronize();
    require_holds(matrix.data(), expected);
  }
}

TEST_CASE("a strided copy within one buffer is refused just when its sides share a byte") {
  const Stream stream = device("sim").create_stream();
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    Shape shape = random_shape(random, 3);
    for (Axis& axis : shape.axes) axis.source_stride = axis.destination_stride *= 2;
    const auto starts = shape.starts();
    const std::size_t extent = starts.back().first + shape.run;
    const std::size_t shift = random() % (extent + 1);
    Data expected = noise(2 * extent, 1);
    std::vector<bool> is_read(expected.size());
    for (const auto& start : starts) std::fill_n(is_read.begin() + start.first, shape.run, true);
    bool shared = false;
    for (std::size_t at = 0; at < extent; ++at) shared |= is_read[at] && is_read[at + shift];
    const Placed memory("sim", expected);
    const auto copy = [&] {
      stream.copy_strided(memory.data() + shift, memory.data(), shape.run, shape.axes);
    };
    if (shared) {
      require_error(ErrorCode::invalid_argument, {"copy_strided", "overlaps"}, copy);
      ++refused;
      continue;
    }
    copy();
    stream.synchronize();
    for (const auto& [at, same] : starts)
      std::memcpy(&expected[at + shift], &expected[at], shape.run);
    REQUIRE(difference(DType::u8, expected, memory.read()) == "");
  }
  REQUIRE((refused > 50 && refused < 250));
}

TEST_CASE("a strided or masked copy with bad arguments says what is wrong") {
  const Stream stream = device("sim").create_stream();
  const Buffer first = stream.allocate(100);
  const Buffer second = stream.allocate(100);
  auto* const to = static_cast<std::byte*>(first.data());
  const auto refused = [&](const char* cause, const void* from, const std::vector<Axis>& axes) {
    require_error(ErrorCode::invalid_argument, {"copy_strided", cause},
                  [&] { stream.copy_strided(to, from, 4, axes); });
  };
  refused("each other", second.data(), {{2, 3, 4}});
  refused("each other", second.data(), {{2, 0, 4}});
  refused("each other", second.data(), {{3, 8, 4}, {2, 16, 12}});
  refused("negative", second.data(), {{2, 4, static_cast<std::size_t>(-4)}});
  refused("negative", second.data(), {{static_cast<std::size_t>(-2), 4, 4}});
  refused("the destination is 104 bytes", second.data(), {{11, 10, 4}});
  refused("the source is 104 bytes", second.data(), {{11, 4, 10}});
  refused("null", nullptr, {{2, 4, 4}});
  refused("overlaps", to + 4, {{3, 8, 4}});
  stream.copy_strided(nullptr, nullptr, 4, std::array{Axis{0, 4, 4}});
  for (const auto& operands : {std::array<const void*, 2>{to + 36, second.data()},
                               std::array<const void*, 2>{second.data(), to + 39}}) {
    require_error(ErrorCode::invalid_argument, {"copy_masked", "overlap"},
                  [&] { stream.copy_masked({to, 10, DType::f32}, operands[0], operands[1]); });
  }
}

TEST_CASE("with the plugin's kernel, no gap crosses the bus and no run is a call of its own") {
  // This makes a third blocking copy fail.
  setenv("YOKE_SIM_FAULT", "copy:3", 1);
  constexpr std::size_t kRows = 5000;
  const Stream stream = device("sim").create_stream();
  const Buffer matrix = stream.allocate(kRows * 256);
  const Buffer half = stream.allocate(kRows * 128);
  Data host(kRows * 128);
  stream.copy_strided(matrix.data(), half.data(), 128, std::array{Axis{kRows, 256, 128}});
  stream.copy_strided(matrix.data(), host.data(), 128, std::array{Axis{kRows, 256, 128}});
  stream.copy_strided(host.data(), matrix.data(), 128, std::array{Axis{kRows, 128, 256}});
  stream.synchronize();
  REQUIRE(sim_runtime().host_traffic() == 2 * host.size());
}

TEST_CASE("a strided copy works on a device that has no room for a scratch buffer") {
  const Stream stream = device("sim").create_stream();
  const Data zeros(4 << 20);
  const Buffer matrix = holding(device("sim").allocate(zeros.size()), zeros);
  device("sim").set_memory_limit(1);
  Data expected = zeros;
  const Data row = noise(1024, 1);
  for (std::size_t at = 0; at < zeros.size(); at += 2048) std::ranges::copy(row, &expected[at]);
  stream.copy_strided(matrix.data(), row.data(), 1024, std::array{Axis{2048, 2048, 0}});
  stream.synchronize();
  require_holds(matrix.data(), expected);
}

TEST_CASE("a scope counts once if its work goes through the host, and not for transfers") {
  setenv("YOKE_SIM_DISABLE", "copy_strided,f64,peers", 1);
  const Stream stream = device("sim").create_stream();
  const Buffer own = stream.allocate(800);
  const Buffer more = stream.allocate(800);
  const Buffer other_device = device("sim:1").allocate(800);
  Data host(800);
  const std::array rows = {Axis{50, 8, 4}};
  const auto draw = [&](DType type) { Generator(1).normal({own.data(), 100, type}, 0, 1, stream); };
  REQUIRE(fallbacks_of(stream, [&] { stream.copy(own.data(), more.data(), 800); }) == 0);
  REQUIRE(fallbacks_of(stream, [&] { stream.copy(own.data(), host.data(), 800); }) == 0);
  REQUIRE(fallbacks_of(stream, [&] { stream.copy_strided(own.data(), host.data(), 4, rows); }) ==
          0);
  REQUIRE(fallbacks_of(stream, [&] { draw(DType::f32); }) == 0);
  REQUIRE(fallbacks_of(stream, [&] { stream.copy(own.data(), other_device.data(), 800); }) == 1);
  REQUIRE(fallbacks_of(stream, [&] { stream.copy_strided(own.data(), more.data(), 4, rows); }) ==
          1);
  REQUIRE(fallbacks_of(stream, [&] {
            // The gate keeps the plugin from being asked on this thread.
            const Gate gate(stream);
            draw(DType::f64);
            draw(DType::f64);
          }) == 1);
}
