// YOKE_VALIDATE: checks each call on its way into a plugin.
#pragma once

#include <yoke/plugin.h>

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "device/tables.hpp"

namespace yoke::detail {

// Returns whether YOKE_VALIDATE is on.
bool validation_wanted();

// Each plugin has one Validator. It follows the life of every allocation, stream, event, signal,
// program and communicator, and throws `invalid_argument` in place of a call that the hooks
// interface forbids.
class Validator {
 public:
  static inline std::atomic<bool> any_exists{false};
  Validator() { any_exists = true; }

  // Describes a call. `hook` is the address of the hook's field in `tables`, since two hooks may be
  // the same function.
  struct Call {
    const std::string& device_name;
    const Tables& tables;
    std::int32_t device;
    const void* hook;
    bool plugin_locates;
  };

  template <class... Arguments>
  void before(const Call& call, Arguments... arguments) {
    const std::lock_guard lock(mutex_);
    check_all(call, arguments...);
  }

  // Call this only if the hook has succeeded.
  template <class... Arguments>
  void after(const Call& call, Arguments... arguments) {
    const std::lock_guard lock(mutex_);
    (note(call, arguments), ...);
  }
  void after(const Call& call, const YokeRanks* ranks, YokeCommunicator* communicator);

 private:
  struct Record {
    std::int32_t device;
    std::uint64_t bytes;
  };
  // An allocation's handle and address.
  using Key = std::pair<void*, std::uintptr_t>;

  template <class... Arguments>
  void check_all(const Call& call, Arguments... arguments) {
    (check(call, arguments), ...);
  }
  void check_all(const Call& call, const YokePointer* destination, const YokePointer* source,
                 std::uint64_t bytes);
  void check_all(const Call& call, YokeStream stream, const YokePointer* destination,
                 const YokePointer* source, std::uint64_t bytes);
  void check_all(const Call& call, YokeStream stream, const YokePointer* destination,
                 const void* pattern, std::uint32_t pattern_bytes, std::uint64_t count);
  void check_all(const Call& call, YokeCommunicator communicator, YokeStream stream,
                 const YokeCollective* task);

  template <class Other>
  void check(const Call& /*call*/, Other /*argument*/) {}
  void check(const Call& call, YokeStream stream);
  void check(const Call& call, YokeEvent event);
  void check(const Call& call, YokeSignal signal);
  void check(const Call& call, const YokeMemory* memory);
  void check(const Call& call, const YokeReduction* task);
  void check(const Call& call, const YokeRandomFill* task);
  void check(const Call& call, const YokeStridedCopy* task);
  void check(const Call& call, YokeProgram program);
  void check(const Call& call, const YokeLaunch* task);
  void check(const Call& call, const YokeMatmul* task);
  void check(const Call& call, const YokeConvolution* task);
  void check(const Call& call, YokeCommunicator communicator);
  void check_object(const Call& call, const char* kind, const void* object, const void* destroyer);
  void check_range(const Call& call, const char* role, const YokePointer& pointer,
                   std::uint64_t bytes, bool host_allowed);

  template <class Other>
  void note(const Call& /*call*/, Other /*argument*/) {}
  void note(const Call& call, YokeStream* stream) {
    objects_.insert({"stream", call.device, *stream});
  }
  void note(const Call& call, YokeEvent* event) { objects_.insert({"event", call.device, *event}); }
  void note(const Call& call, YokeSignal* signal) {
    objects_.insert({"signal", call.device, *signal});
  }
  void note(const Call& call, YokeProgram* program) {
    objects_.insert({"program", call.device, *program});
  }
  void note(const Call& call, YokeMemory* memory);
  void note(const Call& call, std::int32_t peer);

  std::mutex mutex_;
  std::multimap<Key, Record> allocations_;
  std::multiset<std::tuple<std::string_view, std::int32_t, const void*>> objects_;
  std::set<std::pair<std::int32_t, std::int32_t>> peers_;
  std::map<YokeCommunicator, std::uint64_t> rank_counts_;
};

}  // namespace yoke::detail
