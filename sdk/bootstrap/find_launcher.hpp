// Telling which launcher this process joins through, also where launchers are nested.
#pragma once

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// Returns whether this process is one of several ranks that `yoke run` started.
bool is_under_yoke_run();

// Returns the launcher of a process that isn't under `yoke run`, or null for a world of one. Throws
// `unsupported` for a launcher that Yoke can't talk to. Such a launcher may serve only one join in
// the life of a process.
std::unique_ptr<Launcher> find_foreign_launcher(Seconds timeout);

}  // namespace yoke::detail
