// `yoke new`
#pragma once

#include <string>

namespace yoke::cli {

// Writes a plugin project into the folder `name`, which is new or empty. `language` is c or c++.
void new_plugin(const std::string& name, const std::string& language);

}  // namespace yoke::cli
