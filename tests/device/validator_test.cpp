#include "device/driver.hpp"
#include "device/library.hpp"
#include "device/tasks.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::detail;
using test::require_error;

TEST_CASE("YOKE_VALIDATE stops bad calls before they reach a plugin") {
  setenv("YOKE_VALIDATE", "1", 1);
  // These objects are never destroyed, like those of the library.
  static auto& plugin = *new Plugin(open_library(SIM_LIBRARY), "");
  plugin.count();
  static auto& first = *new Driver(plugin, 0);
  static auto& second = *new Driver(plugin, 1);
  const auto stopped = [](const char* cause, const std::function<void()>& call) {
    require_error(ErrorCode::invalid_argument, {"YOKE_VALIDATE", cause}, call);
  };
  std::array<char, 200> host{};
  const YokePointer from = host_pointer(host.data());
  const Allocation memory = first.allocate(MemoryKind::device, 100);

  first.copy(memory.pointer(1), from, 99);
  stopped("out of bounds", [&] { first.copy(memory.pointer(1), from, 100); });
  stopped("overlap", [&] { first.copy(memory.pointer(1), memory.pointer(0), 2); });
  stopped("wrong device", [&] { second.copy(from, memory.pointer(0), 1); });
  REQUIRE(second.reaches(first));
  second.copy(from, memory.pointer(0), 1);

  const YokeKernelHooks& kernels = first.tables().kernels;
  const YokePointer start = memory.pointer(0);
  stopped("out of bounds", [&] { (void)first.call(kernels.fill, nullptr, &start, "abcd", 4, 26); });
  const ReductionTask task(Reduction::of(DType::f32, Op::sum, 1), start, {from}, 1);
  stopped("host memory", [&] { (void)first.call(kernels.reduce, nullptr, task.get()); });

  const auto copy_strided = [&](std::size_t shift, const Axis& axis) {
    const YokePointer next = memory.pointer(shift);
    const YokeStridedCopy copy = strided_task(&next, &start, 4, {&axis, 1});
    return first.call(kernels.copy_strided, nullptr, &copy).ok();
  };
  REQUIRE(copy_strided(4, {12, 8, 8}));
  stopped("out of bounds", [&] { copy_strided(4, {13, 8, 8}); });
  stopped("and the destination overlap", [&] { copy_strided(8, {2, 8, 8}); });
  stopped("runs of the destination overlap", [&] { copy_strided(50, {2, 3, 8}); });
  stopped("empty", [&] { copy_strided(4, {0, 8, 8}); });

  const YokeMatrices five_floats{sizeof five_floats, &start, 0, 5, 1};
  const YokeMatmul matmul{sizeof matmul, &five_floats, &five_floats, &five_floats, 1, 6, 5, 5, 1, 0,
                          YOKE_F32};
  stopped("out of bounds",
          [&] { (void)first.call(first.tables().library.matmul, nullptr, &matmul); });

  const YokeProgramHooks& programs = first.tables().programs;
  const YokeSource source{sizeof source, "void k() {}", "k", 1, nullptr, 0, nullptr, nullptr};
  YokeProgram program = nullptr;
  REQUIRE(first.call(programs.compile, &source, &program).ok());
  const auto launch = [&](const YokePointer* pointer) {
    const std::uint64_t offset = 0;
    const YokeLaunch one{sizeof one, program, 1, 1, &pointer, &offset, sizeof offset};
    return first.call(programs.launch, nullptr, &one).ok();
  };
  REQUIRE(launch(&start));
  stopped("host memory", [&] { launch(&from); });
  REQUIRE(first.call(programs.release_program, program).ok());
  stopped("the program", [&] { launch(&start); });

  YokeStream stream = nullptr;
  REQUIRE(first.call(first.tables().streams.create_stream, 0, &stream).ok());
  stopped("another device's", [&] { (void)second.call(second.tables().streams.flush, stream); });
  REQUIRE(first.call(first.tables().streams.destroy_stream, stream).ok());
  stopped("destroyed", [&] { (void)first.call(first.tables().streams.flush, stream); });

  first.release(MemoryKind::device, memory);
  stopped("use after free", [&] { first.copy(from, memory.pointer(0), 1); });
  stopped("released", [&] { (void)first.call(first.tables().allocator.release, &memory.memory); });
}

TEST_CASE("YOKE_VALIDATE checks a collective's blocks and its communicator") {
  setenv("YOKE_VALIDATE", "1", 1);
  static auto& plugin = *new Plugin(open_library(SIM_LIBRARY), "");
  plugin.count();
  static auto& driver = *new Driver(plugin, 0);
  const YokeCollectiveHooks& hooks = driver.tables().collectives;
  const auto gather = [](void*, const void*, void*, std::uint64_t) -> YokeStatus {
    return YOKE_OK;
  };
  const YokeRanks ranks{sizeof ranks, 0, 2, gather, nullptr};
  YokeCommunicator communicator = nullptr;
  REQUIRE(driver.call(hooks.create_communicator, &ranks, &communicator).ok());

  const Allocation memory = driver.allocate(MemoryKind::device, 100);
  const YokePointer start = memory.pointer(0);
  const std::array<std::uint64_t, 2> offsets = {0, 51};
  const std::array<std::uint64_t, 2> bytes = {50, 50};
  const auto stopped = [&](const char* cause, YokeCollectiveKind kind) {
    const YokeCollective task{sizeof task,    &start,       &start,       51,
                              offsets.data(), bytes.data(), bytes.data(), bytes.data(),
                              kind,           YOKE_U8,      YOKE_SUM,     0};
    require_error(ErrorCode::invalid_argument, {"YOKE_VALIDATE", cause}, [&] {
      (void)driver.call(hooks.enqueue_collective, communicator, nullptr, &task);
    });
  };
  stopped("the output is 102 bytes", YOKE_ALL_GATHER);
  stopped("the input is 102 bytes", YOKE_REDUCE_SCATTER);
  stopped("the input is 101 bytes", YOKE_ALL_TO_ALL);
  REQUIRE(driver.call(hooks.destroy_communicator, communicator).ok());
  stopped("the communicator", YOKE_BROADCAST);
}

TEST_CASE("with YOKE_VALIDATE a stale pointer doesn't lead into the next buffer") {
  setenv("YOKE_VALIDATE", "maybe", 1);
  require_error(ErrorCode::invalid_argument, {"YOKE_VALIDATE", "maybe"}, [] { device("cpu"); });
  setenv("YOKE_VALIDATE", "1", 1);
  void* stale = device("cpu").allocate(100).data();
  const Buffer next = device("cpu").allocate(100);
  require_error(ErrorCode::invalid_argument, {"freed"}, [&] { yoke::copy(stale, "x", 1); });
  stale = device("sim").allocate(64 << 20).data();
  device("sim").empty_cache();
  require_error(ErrorCode::invalid_argument, {"freed"}, [&] { yoke::copy(stale, "x", 1); });
}
