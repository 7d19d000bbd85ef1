#include "program/random_program.hpp"

#include <map>

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "program/compiler.hpp"
#include "program/source.hpp"

extern "C" const unsigned char yoke_random_source[];
extern "C" const std::size_t yoke_random_source_size;

namespace yoke::detail {
namespace {

std::uint32_t random_group_size(const Driver& driver) {
  return driver.info().runs_on_host ? 1 : std::clamp(driver.description().largest_group, 1U, 128U);
}

YokeProgram compile_random_program(Driver& driver) {
  Compiler compiler(driver);
  if (!compiler.is_available()) return nullptr;
  const std::uint32_t group_size = random_group_size(driver);
  const std::string source =
      source_for(driver, group_size, {yoke_random_source, yoke_random_source_size});
  return compiler.compile(source, "fill_random", group_size);
}

// Returns null if the device has no such program. A program stays loaded for good.
YokeProgram random_program_of(Driver& driver) {
  struct Programs {
    std::mutex mutex;
    std::map<const Driver*, std::pair<std::once_flag, YokeProgram>> by_device;
  };
  static auto* const all = new Programs;
  std::unique_lock lock(all->mutex);
  auto& entry = all->by_device[&driver];
  lock.unlock();
  std::call_once(entry.first, [&] {
    try {
      entry.second = compile_random_program(driver);
    } catch (const Error& error) {
      log(Level::warning, "random fills go through the host: {}", error.what());
    }
  });
  return entry.second;
}

}  // namespace

Outcome launch_random_program(Driver& driver, YokeStream plugin_stream, const yoke_random& random,
                              YokePointer destination, std::size_t count) {
  constexpr std::uint64_t kLeastBlocksInAGroup = 1024;
  constexpr std::uint64_t kMostRandomGroups = 65535;
  const bool needs_f64 = random.type == YOKE_F64 && (random.distribution == YOKE_RANDOM_UNIFORM ||
                                                     random.distribution == YOKE_RANDOM_NORMAL);
  YokeProgram program =
      needs_f64 && driver.description().has_f64 == 0 ? nullptr : random_program_of(driver);
  if (program == nullptr) return {YOKE_UNSUPPORTED, ""};

  const std::uint64_t blocks = divide_up(count * yoke_random_stride(&random), sizeof(yoke_block));
  const std::uint64_t per_group =
      std::max(kLeastBlocksInAGroup, divide_up(blocks, kMostRandomGroups));
  const std::array<std::uint64_t, 10> words = {
      destination.address == nullptr ? std::exchange(destination.offset, 0) : 0,
      count,
      per_group,
      random.seed,
      random.offset,
      random.a,
      random.b,
      random.c,
      static_cast<std::uint64_t>(random.distribution),
      static_cast<std::uint64_t>(random.type)};
  const YokePointer* const pointer = &destination;
  const YokeLaunch task{.struct_size = sizeof task,
                        .program = program,
                        .groups = static_cast<std::uint32_t>(divide_up(blocks, per_group)),
                        .pointer_count = 1,
                        .pointers = &pointer,
                        .parameters = words.data(),
                        .parameter_bytes = sizeof words};
  return driver.call(driver.tables().programs.launch, plugin_stream, &task);
}

}  // namespace yoke::detail
