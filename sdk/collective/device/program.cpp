#include "collective/device/program.hpp"

#include "base/immortal.hpp"
#include "program/source.hpp"

extern "C" const unsigned char yoke_collective_source[];
extern "C" const std::size_t yoke_collective_source_size;

namespace yoke::detail {
namespace {

struct LoadedPrograms {
  std::mutex mutex;
  std::mutex compiling;
  // The key has the number of windows.
  std::map<std::pair<const DeviceContext*, std::size_t>, YokeProgram> programs;

  CollectiveProgram find(const DeviceContext& device, std::size_t ranks) {
    const std::lock_guard lock(mutex);
    const auto found = programs.lower_bound({&device, ranks});
    if (found == programs.end() || found->first.first != &device) return {};
    return {found->second, found->first.second};
  }
};

YokeProgram compile_collectives(DeviceContext& device, std::size_t windows) {
  const YokeDeviceInfo& info = device.driver.description();
  // An OpenCL kernel may have to use smaller groups than its device's limit.
  const std::uint32_t wanted = info.dialect == YOKE_DIALECT_OPENCL ? 256 : 512;
  const std::uint32_t group_size =
      info.runs_on_host != 0 ? 1 : std::min(info.largest_group, wanted);
  std::string parameters;
  std::string list;
  for (std::size_t index = 0; index < windows; ++index) {
    parameters += fmt::format("GLOBAL char* window{}, ", index);
    list += info.dialect == YOKE_DIALECT_C ? fmt::format("pointers[{}], ", 3 + index)
                                           : fmt::format("window{}, ", index);
  }
  const std::string source =
      fmt::format("#define WINDOW_PARAMETERS {}\n#define WINDOW_LIST {}\n", parameters, list) +
      source_for(device.driver, group_size, {yoke_collective_source, yoke_collective_source_size});
  return device.compiler.compile(source, "run_collective", group_size);
}

}  // namespace

bool has_collective_program(const DeviceContext& device, std::size_t ranks) {
  return immortal<LoadedPrograms>().find(device, ranks).program != nullptr;
}

CollectiveProgram collective_program(DeviceContext& device, std::size_t ranks) {
  auto& loaded = immortal<LoadedPrograms>();
  if (const CollectiveProgram known = loaded.find(device, ranks); known.program != nullptr)
    return known;
  const std::lock_guard compiling(loaded.compiling);
  if (const CollectiveProgram known = loaded.find(device, ranks); known.program != nullptr)
    return known;
  // Each pointer adds to the cost of a launch.
  const std::size_t windows = std::bit_ceil(std::max<std::size_t>(ranks, 2));
  YokeProgram program = compile_collectives(device, windows);
  const std::lock_guard lock(loaded.mutex);
  loaded.programs[{&device, windows}] = program;
  return {program, windows};
}

}  // namespace yoke::detail
