// An all_reduce, or a short reduce, between two hosts of one rank each.
#pragma once

#include "collective/net/spec.hpp"

namespace yoke::detail {

bool suits_pair(const CollectiveSpec& flow, const Topology& topology);

// As run_flow.
bool run_pair(Fabric& fabric, const SignatureAllReduce::Claim& claim, const CollectiveSpec& flow,
              Buffers& buffers);

}  // namespace yoke::detail
