// A long all_to_all across hosts.
#pragma once

#include "collective/net/spec.hpp"

namespace yoke::detail {

// `longest` is the length of the longest parcel of any rank's.
void run_exchange(Fabric& fabric, const CollectiveSpec& flow, std::size_t longest,
                  Buffers& buffers);

}  // namespace yoke::detail
