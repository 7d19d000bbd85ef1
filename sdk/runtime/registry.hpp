// The loaded plugins, by name.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "runtime/contexts.hpp"

namespace yoke::detail {

// The methods implement the free functions of <yoke/hooks.hpp>.
class Registry {
 public:
  static Registry& instance();

  PluginContext& by_name(std::string_view name);
  PluginContext& load(const std::string& path);
  PluginContext& add(YokePluginEntry entry);
  std::vector<FoundPlugin> find_all();
  void shut_down();

 private:
  Registry();
  PluginContext* loaded(std::string_view name) const;
  PluginContext& open(const std::string& path);
  PluginContext& register_name(PluginContext& candidate);
  std::vector<FoundPlugin> open_all();

  std::mutex mutex_;
  // Every plugin whose tables are valid, even if its name was already taken.
  std::map<YokePluginEntry, std::unique_ptr<PluginContext>> opened_;
  std::map<std::string, PluginContext*, std::less<>> named_;
};

}  // namespace yoke::detail
