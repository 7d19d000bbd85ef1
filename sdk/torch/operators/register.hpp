// Gives the device its kernels. Each of these is called once.
#pragma once

#include <torch/library.h>

#include <yoke/error.hpp>

namespace torch_yoke {

// `space` is "aten", or "_" for a fallback. The library lives as long as the process.
inline torch::Library& library_for(const char* space, c10::DispatchKey key) {
  return *new torch::Library(torch::Library::IMPL, space, key, __FILE__, __LINE__);
}

YOKE_API void register_tensors();
YOKE_API void register_copies();
YOKE_API void register_fallback();
YOKE_API void register_autocast();

}  // namespace torch_yoke
