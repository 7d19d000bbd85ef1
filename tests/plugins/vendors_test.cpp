// Five vendors in one communicator. vendors_test.py runs these, with the stand-ins in place.
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

const std::vector<std::string> kVendors = {"cuda", "hip", "level_zero", "opencl", "cpu"};

void require_same_random_numbers(Communicator& world) {
  constexpr std::size_t kCount = 10001;
  constexpr std::size_t kBytes = 4 * kCount;
  const std::vector<std::function<void(Generator&, void*)>> draws = {
      [](Generator& from, void* out) { from.normal({out, kCount, DType::f32}, 1, 2); },
      [](Generator& from, void* out) { from.uniform({out, kCount, DType::f32}, -1, 3); },
      [](Generator& from, void* out) { from.normal({out, 2 * kCount, DType::bf16}, 0, 1); },
      [](Generator& from, void* out) { from.bernoulli({out, kBytes, DType::u8}, 0.3); },
      [](Generator& from, void* out) { from.integers({out, kCount, DType::i32}, -5, 1000); }};
  Generator on_device(99);
  Generator on_host(99);
  const Buffer mine = world.device().allocate(kBytes);
  for (const auto& draw : draws) {
    Data expected(kBytes);
    draw(on_host, expected.data());
    draw(on_device, mine.data());
    Data all(kBytes * world.size());
    world.all_gather({mine.data(), kBytes, DType::u8}, {all.data(), all.size(), DType::u8});
    for (int rank = 0; rank < world.size(); ++rank) {
      ENSURE(difference(DType::u8, expected, read(&all[rank * kBytes], kBytes)).empty());
    }
  }
}

// Between vendors the host reduces, so each one's kernel also reduces what the ranks gathered.
void require_same_reductions(Communicator& world) {
  constexpr std::size_t kCount = 5003;
  const Stream stream = world.device().create_stream();
  for (const DType type : {DType::f32, DType::bf16, DType::f16, DType::f8e4m3, DType::i64}) {
    const std::size_t bytes = kCount * size_of(type);
    const Data expected = long_reduction(type, Op::sum, kCount, 1, world.size());
    const Placed mine(world.device().name(), long_data(type, kCount, 1 + world.rank()));
    const Placed all(world.device().name(), Data(bytes * world.size()));
    std::vector<ConstView> blocks(world.size());
    for (int rank = 0; rank < world.size(); ++rank)
      blocks[rank] = {all.data() + rank * bytes, kCount, type};
    world.all_gather(stream, {mine.data(), kCount, type},
                     {all.data(), kCount * world.size(), type});
    world.all_reduce(stream, {mine.data(), kCount, type}, Op::sum);
    stream.reduce({all.data(), kCount, type}, blocks, Op::sum);
    stream.synchronize();
    ENSURE(difference(type, expected, mine.read()).empty());
    ENSURE(difference(type, expected, read(all.data(), bytes)).empty());
  }
}

void require_one_result(Communicator& world) {
  require_same_random_numbers(world);
  require_same_reductions(world);
  require_random_calls(world, {world.device().name()}, 1, 40, 600000);
}

}  // namespace

TEST_CASE("five vendors' processes share a communicator", "[.][vendors]") {
  on_each_process({5}, [](int rank) {
    Communicator world = Communicator::from_environment(device(kVendors[rank]));
    require_one_result(world);
  });
}

TEST_CASE("five vendors' threads share a communicator", "[.][vendors]") {
  std::vector<Device> devices;
  devices.reserve(kVendors.size());
  for (const std::string& vendor : kVendors) devices.push_back(device(vendor));
  on_each_thread(devices, require_one_result);
}
