// Sets up NVRTC for a device.
#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

#include "gpu/programs.hpp"
#include "nvidia.hpp"

namespace yoke::gpu::vendor {

Compiler open_compiler(const plugin::Host& host, int device) {
  const Nvrtc nvrtc{SharedLibrary(host, "nvrtc", versions_of("libnvrtc.so"), "nvrtcVersion")};
  Compiler compiler{nvrtc.library, "nvrtc", "CUBIN", {}};
  // NVRTC opens this by its name alone, which doesn't find it in every wheel unless it is loaded.
  const std::string builtins = "libnvrtc-builtins.so." + compiler.version();
  dlopen(std::filesystem::path(nvrtc.library.path()).replace_filename(builtins).c_str(), RTLD_NOW);

  int count = 0;
  nvrtc.nvrtcGetNumSupportedArchs(&count);
  std::vector<int> known(static_cast<std::size_t>(count));
  nvrtc.nvrtcGetSupportedArchs(known.data());
  const int wanted = compute_capability(device);
  std::erase_if(known, [wanted](int capability) { return capability > wanted; });
  if (known.empty()) {
    throw plugin::Failure(YOKE_UNAVAILABLE, "NVRTC " + compiler.version() + " is too new for sm_" +
                                                std::to_string(wanted));
  }
  // A cubin runs on later devices of its major version, and also on a driver that is older than
  // NVRTC, which PTX doesn't. So PTX is only for a device of a later major version.
  const int nearest = std::ranges::max(known);
  const bool needs_ptx = nearest / 10 != wanted / 10;
  if (needs_ptx) compiler.product = "PTX";
  compiler.options = {(needs_ptx ? "-arch=compute_" : "-arch=sm_") + std::to_string(nearest),
                      "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true"};
  return compiler;
}

}  // namespace yoke::gpu::vendor
