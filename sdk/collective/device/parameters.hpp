// An operation in the form that the kernel takes, and back again to explain a mismatch.
#pragma once

#include "collective/device/layout.hpp"
#include "collective/signature.hpp"
#include "transport/tuning.hpp"

namespace yoke::detail {

// Leaves the pointers, the ranks and the groups to the launch.
kernel::Parameters parameters_of(const Operation& call, Signature signature, int rank, int ranks,
                                 Algorithm forced);
void set_reduction(kernel::Parameters& parameters, const Reduction& reduction);

Signature signature_in(const kernel::Call& call, std::uint64_t sequence);
// `calls` has each rank's, and they don't fit together.
Error explain_mismatch(std::span<const kernel::Call> calls, std::uint64_t sequence,
                       const std::string& communicator);

}  // namespace yoke::detail
