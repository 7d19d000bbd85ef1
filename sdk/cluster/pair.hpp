// An all_reduce, or a short reduce, between two hosts of one rank each.
#pragma once

#include "cluster/flow.hpp"

namespace yoke::detail {

bool suits_pair(const Flow& flow, const Topology& topology);

// As run_flow.
bool run_pair(Fabric& fabric, const Tally::Claim& claim, const Flow& flow, Buffers& buffers);

}  // namespace yoke::detail
