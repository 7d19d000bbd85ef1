#include "runtime/registry.hpp"

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "device/library.hpp"
#include "os/fork.hpp"
#include "runtime/search_path.hpp"

namespace yoke::detail {

Registry::Registry() {
  lock_during_forks([] { return &instance().mutex_; });
}

Registry& Registry::instance() {
  static auto* const registry = new Registry;
  return *registry;
}

PluginContext* Registry::loaded(std::string_view name) const {
  const auto entry = named_.find(name);
  return entry != named_.end() ? entry->second : nullptr;
}

PluginContext& Registry::open(const std::string& path) {
  const YokePluginEntry entry = open_library(path);
  auto& context = opened_[entry];
  if (!context) context = std::make_unique<PluginContext>(entry, path);
  return *context;
}

PluginContext& Registry::register_name(PluginContext& candidate) {
  const Plugin& plugin = candidate.plugin;
  const auto [holder, added] = named_.emplace(plugin.name(), &candidate);
  if (holder->second != &candidate) {
    fail(ErrorCode::bad_plugin, "{}: its name is already taken by {}", plugin.label(),
         holder->second->plugin.label());
  }
  if (added) log(Level::info, "loaded {}, version {}", plugin.label(), plugin.version());
  return candidate;
}

PluginContext& Registry::load(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return register_name(open(path));
}

PluginContext& Registry::add(YokePluginEntry entry) {
  if (entry == nullptr) fail(ErrorCode::invalid_argument, "register_plugin: the entry is null");
  const std::lock_guard lock(mutex_);
  auto& context = opened_[entry];
  if (!context) context = std::make_unique<PluginContext>(entry, "");
  if (loaded(context->plugin.name()) == context.get()) {
    fail(ErrorCode::bad_plugin, "{} is already registered", context->plugin.label());
  }
  return register_name(*context);
}

PluginContext& Registry::by_name(std::string_view name) {
  const std::lock_guard lock(mutex_);
  if (PluginContext* known = loaded(name)) return *known;

  std::optional<Error> first_failure;
  for (const std::string& path : plugin_files()) {
    if (!is_named_for(path, name)) continue;
    try {
      PluginContext& candidate = open(path);
      if (candidate.plugin.name() == name) return register_name(candidate);
      fail(ErrorCode::bad_plugin, "{}: its file is named for \"{}\", but it isn't",
           candidate.plugin.label(), name);
    } catch (const Error& error) {
      log(Level::warning, "{}", error.what());
      if (!first_failure) first_failure = error;
    }
  }
  if (first_failure) throw Error(*first_failure);

  // A file with another name may hold the plugin. If none does, the error can list the plugins that
  // exist.
  open_all();
  if (PluginContext* known = loaded(name)) return *known;
  std::vector<std::string> names;
  names.reserve(named_.size());
  for (const auto& entry : named_) names.push_back(entry.first);
  const std::vector<std::string> folders = search_path();
  fail(
      ErrorCode::invalid_argument,
      "there is no plugin \"{0}\": found {1}, and no libyoke_{0}.so in {2}; install it with "
      "pip, add its folder to YOKE_PLUGIN_PATH, or call yoke::load_plugin or yoke::register_plugin",
      name, names.empty() ? "none" : format_list(names),
      folders.empty() ? "any folder" : format_list(folders));
}

// Opens every file on the search path, and returns those that failed. If two plugins have the same
// name, the one whose file is named for it wins, as in `by_name`.
std::vector<FoundPlugin> Registry::open_all() {
  std::vector<FoundPlugin> failures;
  const auto attempt = [&](const std::string& path, const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      log(Level::warning, "{}", error.what());
      failures.push_back({path, std::nullopt, error.what()});
    }
  };
  std::vector<PluginContext*> misnamed;
  for (const std::string& path : plugin_files()) {
    attempt(path, [&] {
      PluginContext& candidate = open(path);
      if (is_named_for(path, candidate.plugin.name())) {
        register_name(candidate);
      } else {
        misnamed.push_back(&candidate);
      }
    });
  }
  for (PluginContext* candidate : misnamed) {
    attempt(candidate->plugin.path(), [&] { register_name(*candidate); });
  }
  return failures;
}

void Registry::shut_down() {
  std::unique_lock lock(mutex_);
  const auto all = named_;
  // Callbacks that are still to run may look up and use any plugin, so the lock is released, and
  // all plugins are drained before any is shut down.
  lock.unlock();
  for (const auto& [name, context] : all) context->drain();
  std::optional<Error> first_failure;
  for (const auto& [name, context] : all) {
    try {
      context->plugin.shut_down();
    } catch (const Error& error) {
      if (!first_failure) first_failure = error;
    }
  }
  if (first_failure) throw Error(*first_failure);
}

std::vector<FoundPlugin> Registry::find_all() {
  const std::lock_guard lock(mutex_);
  const std::vector<FoundPlugin> failures = open_all();
  std::vector<FoundPlugin> all;
  all.reserve(named_.size());
  for (const auto& [name, context] : named_) {
    all.push_back({context->plugin.path(), Access::handle(*context), ""});
  }
  all.insert(all.end(), failures.begin(), failures.end());
  return all;
}

}  // namespace yoke::detail
