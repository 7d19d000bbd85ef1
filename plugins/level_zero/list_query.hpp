// Asks a command list for its state. The calls are newer than the oldest supported loader, so they
// are looked up at run time.
#pragma once

#include <yoke/plugin.h>

#include "level_zero/api.hpp"

namespace yoke::level_zero {

// Whether both the loader and that driver are of version 1.17 or later, where lists can be
// captured.
bool can_query_lists(ze_driver_handle_t driver);
// The list must be an immediate one, of a driver for which `can_query_lists` holds.
YokeStreamState query_list(ze_command_list_handle_t list);

}  // namespace yoke::level_zero
