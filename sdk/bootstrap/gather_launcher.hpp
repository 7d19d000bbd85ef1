// Joining through an all-gather of equal blocks, such as MPI's.
#pragma once

#include <functional>

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

using GatherFunction = std::function<void(const void* mine, void* all, std::size_t bytes)>;

// The launcher may call `gather` until `finish` or `abandon` has returned.
std::unique_ptr<Launcher> gather_launcher(GatherFunction gather, int rank, int size);

}  // namespace yoke::detail
