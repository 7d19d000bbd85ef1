#include <yoke/hooks.hpp>

#include "runtime/registry.hpp"

namespace yoke {

using detail::Access;
using detail::Registry;

const std::string& Hooks::name() const noexcept { return context_->plugin.name(); }
const std::string& Hooks::version() const noexcept { return context_->plugin.version(); }
const std::string& Hooks::path() const noexcept { return context_->plugin.path(); }
int Hooks::device_count() const { return context_->plugin.count(); }
Device Hooks::device(int index) const { return Access::handle(context_->device(index)); }

Hooks hooks(std::string_view name) { return Access::handle(Registry::instance().by_name(name)); }

Hooks load_plugin(const std::string& path) {
  return Access::handle(Registry::instance().load(path));
}

Hooks register_plugin(YokePluginEntry entry) {
  return Access::handle(Registry::instance().add(entry));
}

std::vector<FoundPlugin> find_plugins() { return Registry::instance().find_all(); }

}  // namespace yoke
