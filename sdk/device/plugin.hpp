// One plugin: its checked description, and the only way in to its hooks.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <type_traits>

#include "base/fork.hpp"
#include "base/thread.hpp"
#include "device/host_services.hpp"
#include "device/tables.hpp"

namespace yoke::detail {

class Plugin {
 public:
  // Calls `entry`, agrees on a version and checks the tables; calls no hook. `path` is empty for a
  // plugin inside the program. Throws `bad_plugin`.
  Plugin(YokePluginEntry entry, std::string path);

  const std::string& name() const { return name_; }
  const std::string& version() const { return version_; }
  const std::string& path() const { return path_; }
  // `plugin "acme" (./libyoke_acme.so)`, to begin a message with.
  std::string label() const;
  const YokePlugin& header() const { return header_; }
  const YokeLookupHooks& lookup() const { return lookup_; }
  const Tables& tables() const { return *tables_; }

  // Initialises the plugin the first time. A failure repeats on every call.
  int count();

  void mark_used() { used_.set(); }
  // Whether this process is a forked child that must leave the plugin alone.
  bool lost_to_fork() const {
    return used_.inherited() ||
           (counted_.inherited() && (header_.flags & YOKE_PLUGIN_FORK_SAFE_COUNT) == 0);
  }
  // Throws if so. Call it before taking any lock, which a thread of the parent may have held.
  void check_fork() const {
    if (lost_to_fork()) fail_forked();
  }

  // Calls a hook in the way that the plugin's flags ask for.
  template <class... Parameters>
  Outcome call(YokeStatus (*hook)(void*, Parameters...),
               std::type_identity_t<Parameters>... arguments) {
    Outcome outcome;
    const auto invoke = [&] {
      outcome.status = hook(header_.state, arguments...);
      outcome.message = take_hook_message();
    };
    dispatch(std::cref(invoke));
    return outcome;
  }

 private:
  void negotiate(YokePluginEntry entry);
  void dispatch(const std::function<void()>& invoke);
  [[noreturn]] void fail_forked() const;

  std::string name_;
  std::string version_;
  std::string path_;
  YokePlugin header_{};
  YokeLookupHooks lookup_{};
  std::optional<Tables> tables_;

  std::mutex count_mutex_;
  std::optional<Outcome> count_outcome_;
  std::int32_t count_ = 0;
  ProcessMark counted_;
  ProcessMark used_;

  std::mutex call_mutex_;
  ResidentThread* thread_ = nullptr;
  ProcessMark thread_started_;
};

}  // namespace yoke::detail
