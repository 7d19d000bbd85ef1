// Joining through a key-value store.
#pragma once

#include <yoke/store.hpp>

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// The launcher uses `store` until `finish` or `abandon` has returned, and releases it then.
std::unique_ptr<Launcher> store_launcher(std::shared_ptr<KeyValueStore> store, int rank, int size,
                                         Seconds timeout);

}  // namespace yoke::detail
