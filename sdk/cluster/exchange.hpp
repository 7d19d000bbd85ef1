// A long all_to_all across hosts.
#pragma once

#include "cluster/flow.hpp"

namespace yoke::detail {

// `longest` is the length of the longest parcel of any rank's.
void run_exchange(Fabric& fabric, const Flow& flow, std::size_t longest, Buffers& buffers);

}  // namespace yoke::detail
