// One device's programs: compiling them, through the disk cache, and giving them back.
#pragma once

#include <list>

#include "device/stream_impl.hpp"

namespace yoke::detail {

// Any thread may call any method.
class Compiler {
 public:
  explicit Compiler(Driver& driver) : driver_(driver) {}

  // Returns false if the plugin has no program hooks, or this machine lacks its compiler. Throws
  // `bad_plugin` if the device's description doesn't suit the hooks.
  bool is_available();

  // The caller owns the program, until it calls `retire`.
  YokeProgram compile(const std::string& source, const std::string& kernel,
                      std::uint32_t group_size);

  // Takes back a program that may still have pending launches. It calls no hook, so it is safe in a
  // callback and at exit.
  void retire(YokeProgram program) noexcept;
  // Releases the retired programs that no stream can be using, and waits for none. Since launches
  // aren't tracked, a program stays until all of `streams` have passed a later event.
  using Streams = std::function<std::vector<std::shared_ptr<StreamImpl>>()>;
  void release_retired(const Streams& streams);

 private:
  struct Batch {
    std::vector<YokeProgram> programs;
    std::vector<std::shared_ptr<EventImpl>> events;
  };

  Outcome probe();

  Driver& driver_;

  std::mutex probe_mutex_;
  std::optional<Outcome> probed_;
  std::string identity_;  // Empty if the plugin keeps no binaries.

  std::mutex retired_mutex_;
  std::vector<YokeProgram> retired_;
  std::list<Batch> batches_;
};

}  // namespace yoke::detail
