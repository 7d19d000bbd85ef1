// Where plugin files are looked for.
#pragma once

#include <string>
#include <vector>

namespace yoke::detail {

// The entries of YOKE_PLUGIN_PATH, then the folder `yoke` beside this library.
std::vector<std::string> search_path();

// Each libyoke_*.so in each folder of the search path, in order. An entry that is no folder stands
// for itself, so that a wrong one is reported.
std::vector<std::string> plugin_files();

// Whether `path` ends in libyoke_<name>.so.
bool is_named_for(const std::string& path, std::string_view name);

}  // namespace yoke::detail
