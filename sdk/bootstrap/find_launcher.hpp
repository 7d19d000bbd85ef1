// Telling which launcher this process joins through, also where launchers are nested.
#pragma once

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// Whether it is `yoke run`, with several ranks.
bool is_under_yoke_run();

// For any other case. Null for a world of one. Throws `unsupported` for a launcher that Yoke cannot
// ask. A process can count on only one such launcher in its life.
std::unique_ptr<Launcher> find_foreign_launcher(Seconds timeout);

}  // namespace yoke::detail
