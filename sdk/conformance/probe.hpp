// A rule's hold on the plugin: its hooks, with no default in between, and ways to give a verdict.
#pragma once

#include <functional>

#include "base/fail.hpp"
#include "base/format.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "conformance/notebook.hpp"
#include "device/driver.hpp"
#include "os/socket.hpp"

// Calls a hook of the device's tables, such as streams.flush, and gives its Outcome.
#define YOKE_TRY(probe, hook, ...) \
  (probe).call(#hook, (probe).tables().hook __VA_OPT__(, ) __VA_ARGS__)
// The same, and fails the rule unless the hook succeeds.
#define YOKE_MUST(probe, hook, ...) \
  (probe).succeed(#hook, YOKE_TRY(probe, hook __VA_OPT__(, ) __VA_ARGS__))

namespace yoke::conformance {

using detail::Bytes;
using detail::kKiB;
using detail::kMiB;
using detail::Outcome;

// " while ...; the last hook called was ...", as far as that is known.
std::string whereabouts(const Notebook& notebook);

// Bytes that differ from seed to seed and don't repeat.
Bytes noise(std::size_t bytes, std::uint64_t seed);

class Probe {
 public:
  Probe(Notebook& notebook, std::string path, int device)
      : notebook_(notebook), path_(std::move(path)), device_(device) {}

  Notebook& notebook() const { return notebook_; }
  const std::string& path() const { return path_; }
  int device() const { return device_; }

  // Each loads what it needs the first time. None creates a context.
  detail::Plugin& plugin();
  // Makes `host` the one that the plugin will be loaded into.
  static void pose_as(const YokeHost* host);
  detail::Driver& driver() { return driver(device_); }
  detail::Driver& driver(int device);
  const detail::Tables& tables() { return driver().tables(); }
  const YokeLookupHooks& lookup() { return plugin().lookup(); }
  // Makes another device the one that is probed.
  void turn_to(int device) { device_ = device; }

  template <class Hook, class... Arguments>
  Outcome call(const char* name, const Hook& hook, Arguments... arguments) {
    detail::Driver& on = driver();
    notebook_.last_hook = "init_device";
    on.init();
    notebook_.last_hook = name;
    return on.call(hook, arguments...);
  }
  // For a hook that needs no context.
  template <class Hook, class... Arguments>
  Outcome call_plugin(const char* name, const Hook& hook, Arguments... arguments) {
    plugin().count();
    notebook_.last_hook = name;
    return plugin().call(hook, arguments...);
  }

  // `bytes`, or less on a device that has little memory.
  std::size_t affordable(std::size_t bytes);

  // Says what the rule is about to try, for the report of a failure.
  template <class... Values>
  void doing(fmt::format_string<Values...> format, Values&&... values) {
    detail::store_text(notebook_.doing, fmt::format(format, std::forward<Values>(values)...));
  }

  // These end the process. It cleans nothing up, since a faulty plugin might hang in that.
  [[noreturn]] void conclude(Verdict verdict, std::string_view expected, std::string_view happened);
  [[noreturn]] void fail(std::string_view expected, std::string_view happened);
  [[noreturn]] void skip(std::string_view reason) { conclude(Verdict::skipped, "", reason); }
  [[noreturn]] void use_default(std::string_view reason) {
    conclude(Verdict::default_used, "", reason);
  }
  // Passes if the process gets through exit().
  [[noreturn]] void exit_normally();

  void needs(bool offered, std::string_view what) {
    if (!offered) use_default(fmt::format("the plugin has no {}", what));
  }
  void needs_streams() { needs(tables().has_streams(), "streams"); }
  void needs_signals() { needs(tables().has_signals(), "signals"); }
  // For a rule about streams that takes a signal to try.
  void needs_parking() {
    needs_streams();
    if (!tables().has_signals()) skip("the plugin has no signals to hold a stream back with");
  }

  void check(bool holds, std::string_view expected, std::string_view happened) {
    if (!holds) fail(expected, happened);
  }
  void succeed(const char* hook, const Outcome& outcome);
  void same_bytes(std::string_view expected, std::span<const std::byte> wanted,
                  std::span<const std::byte> found);

  // Turns what `body` throws into a failure.
  void run(const std::function<void()>& body);
  // Runs `body` in a forked child. `finish` waits for it, and fails the rule if it crashed.
  pid_t fork(const std::function<void()>& body);
  void finish(pid_t child);
  void in_threads(int count, const std::function<void(int)>& body);

 private:
  void write_verdict(Verdict verdict, std::string_view expected, std::string_view happened);

  Notebook& notebook_;
  std::string path_;
  int device_;
  std::unique_ptr<detail::Plugin> plugin_;
  std::map<int, std::unique_ptr<detail::Driver>> drivers_;
};

}  // namespace yoke::conformance
