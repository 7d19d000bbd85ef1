// The host backend for ranks on several hosts.
#pragma once

#include "collective/backend.hpp"

namespace yoke::detail {

std::size_t net_backend_shared_bytes(GroupShape shape);
std::unique_ptr<CollectiveBackend> make_net_backend(CollectiveContext& context);

}  // namespace yoke::detail
