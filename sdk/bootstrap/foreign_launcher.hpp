// Telling from the environment which launcher other than `yoke run` started this process.
#pragma once

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// Null if none did. Throws `unsupported` if one did that Yoke cannot ask. A process can count on
// only one such launcher in its life.
std::unique_ptr<Launcher> find_foreign_launcher(Seconds timeout);

}  // namespace yoke::detail
