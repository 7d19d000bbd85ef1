// Loading plugins, and the handle to each. Any thread may call anything here.
#pragma once

#include <yoke/device.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct YokeHost;
struct YokePlugin;

namespace yoke {

namespace detail {
class PluginContext;
}

// A handle to one loaded plugin. Cheap to copy, and valid until the process ends.
class YOKE_API Hooks {
 public:
  const std::string& name() const noexcept;
  const std::string& version() const noexcept;
  // The library's file. Empty for a plugin that was registered from inside the program.
  const std::string& path() const noexcept;

  // Creates no context. Throws `unavailable` when the machine has no driver.
  int device_count() const;
  Device device(int index) const;

  bool operator==(const Hooks&) const = default;

 private:
  friend struct detail::Access;
  explicit Hooks(detail::PluginContext& context) : context_(&context) {}
  detail::PluginContext* context_;
};

// The plugin of that name. If it isn't loaded yet, opens libyoke_NAME.so from YOKE_PLUGIN_PATH or
// from the folder `yoke` beside libyoke.
YOKE_API Hooks hooks(std::string_view name);

// Opens the library at `path`. Opening the same file again gives the same plugin. Throws
// `bad_plugin` with the file and the cause.
YOKE_API Hooks load_plugin(const std::string& path);

// Adds a plugin that is linked into the program. A name that is taken is `bad_plugin`.
YOKE_API Hooks register_plugin(const YokePlugin* (*entry)(const YokeHost*));

struct FoundPlugin {
  std::string path;
  std::optional<Hooks> hooks;  // Absent if the file failed to load.
  std::string error;           // Why it did.
};

// Opens every plugin on the search path. Returns all that are loaded, then the files that failed.
YOKE_API std::vector<FoundPlugin> find_plugins();

}  // namespace yoke
