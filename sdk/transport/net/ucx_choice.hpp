// Choosing between the machine's UCX and the one that the portable wheel brings.
#pragma once

#include <string>
#include <vector>

namespace yoke::detail {

// The machine's RDMA ports, as UCX names them: for example "mlx5_0:1".
std::vector<std::string> rdma_ports();

// Returns the handle of libucp, and leaves the program's signal handlers as they are. Throws
// `unavailable` if there is no UCX.
void* load_ucx();

}  // namespace yoke::detail
