// A rule's access to the plugin. It calls the hooks with no default in between, and records the
// verdict.
#pragma once

#include <functional>

#include "base/fail.hpp"
#include "base/format.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "conformance/shared_result.hpp"
#include "device/driver.hpp"
#include "os/socket.hpp"

// Calls a hook of the device's tables, such as streams.flush, and gives its Outcome.
#define YOKE_TRY(probe, hook, ...) \
  (probe).call(#hook, (probe).tables().hook __VA_OPT__(, ) __VA_ARGS__)
// Calls a hook as YOKE_TRY does, and fails the rule unless it succeeds.
#define YOKE_MUST(probe, hook, ...) \
  (probe).succeed(#hook, YOKE_TRY(probe, hook __VA_OPT__(, ) __VA_ARGS__))

namespace yoke::conformance {

using detail::Bytes;
using detail::kKiB;
using detail::kMiB;
using detail::Outcome;

// Returns " while ...; the last hook called was ...", as far as that is known.
std::string describe_progress(const SharedResult& shared);

// Returns bytes that differ from seed to seed and don't repeat.
Bytes random_bytes(std::size_t bytes, std::uint64_t seed);

class Probe {
 public:
  Probe(SharedResult& shared, std::string path, int device)
      : shared_(shared), path_(std::move(path)), device_(device) {}

  SharedResult& shared() const { return shared_; }
  const std::string& path() const { return path_; }
  int device() const { return device_; }

  // These load the plugin and its drivers on first use. None creates a context.
  detail::Plugin& plugin();
  // Makes `host` the one that the plugin will be loaded into.
  static void override_host(const YokeHost* host);
  detail::Driver& driver() { return driver(device_); }
  detail::Driver& driver(int device);
  const detail::Tables& tables() { return driver().tables(); }
  const YokeLookupHooks& lookup() { return plugin().lookup(); }
  // Makes another device the one that is probed.
  void select_device(int device) { device_ = device; }

  template <class Hook, class... Arguments>
  Outcome call(const char* name, const Hook& hook, Arguments... arguments) {
    detail::Driver& on = driver();
    shared_.last_hook = "init_device";
    on.init();
    shared_.last_hook = name;
    return on.call(hook, arguments...);
  }
  // Calls a hook that needs no context.
  template <class Hook, class... Arguments>
  Outcome call_plugin(const char* name, const Hook& hook, Arguments... arguments) {
    plugin().count();
    shared_.last_hook = name;
    return plugin().call(hook, arguments...);
  }

  // Returns `bytes`, or less on a device that has little memory.
  std::size_t size_that_fits(std::size_t bytes);

  // Says what the rule is about to try, for the report of a failure.
  template <class... Values>
  void doing(fmt::format_string<Values...> format, Values&&... values) {
    detail::store_text(shared_.doing, fmt::format(format, std::forward<Values>(values)...));
  }

  // These end the process without cleaning up, since a faulty plugin might hang in that.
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
  // Skips a rule about streams unless the plugin has a signal with which to block one.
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

  SharedResult& shared_;
  std::string path_;
  int device_;
  std::unique_ptr<detail::Plugin> plugin_;
  std::map<int, std::unique_ptr<detail::Driver>> drivers_;
};

}  // namespace yoke::conformance
