#include <yoke/hooks.hpp>

#include "memory/pointer_info.hpp"
#include "memory/registration.hpp"
#include "runtime/registry.hpp"

namespace yoke {

using detail::Access;
using detail::Registry;

const std::string& Hooks::name() const noexcept { return context_->plugin.name(); }
const std::string& Hooks::version() const noexcept { return context_->plugin.version(); }
const std::string& Hooks::path() const noexcept { return context_->plugin.path(); }
int Hooks::device_count() const { return context_->count(); }
Device Hooks::device(int index) const { return Access::handle(context_->device(index)); }

void Hooks::init() const { context_->device(current_device()).driver.init(); }

bool Hooks::has_context(int index) const {
  const detail::Driver& driver = context_->device(index).driver;
  const auto hook = context_->plugin.lookup().has_context;
  std::uint32_t has = driver.initialised() ? 1 : 0;
  // Another user of the vendor's runtime may have made one.
  if (has == 0 && hook != nullptr) {
    context_->plugin.call(hook, index, &has).check(driver.name(), "asking for a context");
  }
  return has != 0;
}

int Hooks::current_device() const { return context_->current_device(); }

int Hooks::exchange_device(int index) const {
  const int previous = current_device();
  context_->set_current_device(device(index).index());
  return previous;
}

std::optional<Device> Hooks::device_from_pointer(const void* address) const {
  context_->count();
  const detail::Lookup found = detail::look_up(address);
  const detail::Driver* driver = found.info.driver;
  if (!found.in_buffer() || driver == nullptr || &driver->plugin() != &context_->plugin) return {};
  return device(driver->index());
}

bool Hooks::is_pinned(const void* address) const {
  context_->count();
  const detail::Lookup found = detail::look_up(address);
  const detail::Driver* driver =
      found.in_buffer() ? found.info.pinned_by : detail::Registration::find(address, 1);
  return driver != nullptr && &driver->plugin() == &context_->plugin;
}

Generator Hooks::default_generator(int index) const { return device(index).default_generator(); }
Generator Hooks::new_generator() const { return Generator(); }

DeviceGuard::DeviceGuard(const Device& device)
    : hooks_(device.hooks()), previous_(hooks_.exchange_device(device.index())) {}

DeviceGuard::~DeviceGuard() { Access::context(hooks_).set_current_device(previous_); }

Hooks hooks(std::string_view name) { return Access::handle(Registry::instance().by_name(name)); }

Hooks load_plugin(const std::string& path) {
  return Access::handle(Registry::instance().load(path));
}

Hooks register_plugin(YokePluginEntry entry) {
  return Access::handle(Registry::instance().add(entry));
}

std::vector<FoundPlugin> find_plugins() { return Registry::instance().find_all(); }

void shutdown() { Registry::instance().shut_down(); }

}  // namespace yoke
