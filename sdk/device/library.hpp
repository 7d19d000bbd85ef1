// Opening a plugin's file.
#pragma once

#include <yoke/plugin.h>

#include <string>

namespace yoke::detail {

// Opens the shared library at `path`, which is never unloaded, and returns its entry function.
// Throws `bad_plugin` with the file and the cause.
YokePluginEntry open_library(const std::string& path);

}  // namespace yoke::detail
