// Long collectives across hosts, all_to_all aside.
#pragma once

#include "collective/net/spec.hpp"

namespace yoke::detail {

// The most that travels in one message. An owner holds one from every host at a time.
std::size_t longest_slice(const Topology& topology);

void run_pipeline(Fabric& fabric, const CollectiveSpec& flow, Buffers& buffers);

}  // namespace yoke::detail
