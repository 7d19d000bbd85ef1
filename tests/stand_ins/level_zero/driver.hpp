// A Level Zero driver with no hardware, written from the specification. It offers immediate command
// lists, events, memory and SPIR-V modules, and takes every freedom that the specification gives.
//
//   STAND_IN_ZE_ENGINES   how many compute engines each device has (4)
//   STAND_IN_ZE_WITHOUT   any of f64, subnormals, dma_buf, peers, copy_engine, pci, capture and
//                         source, with commas
//   STAND_IN_ZE_KEEP      1 keeps freed memory, and describes it as before
//   STAND_IN_ZE_FAIL      a function that returns ZE_RESULT_ERROR_DEVICE_REQUIRES_RESET
//   STAND_IN_ZE_ABORT     1 ends the process at a misuse, whose result a destructor might ignore
#pragma once

#include <level_zero/ze_ddi.h>

#include <string_view>
#include <type_traits>

#include "engine/engine.hpp"

namespace stand_in::level_zero {

struct Error {
  ze_result_t result;
  const char* detail;
};

inline void require(bool condition, ze_result_t result, const char* detail) {
  if (!condition) throw Error{result, detail};
}

inline void require(bool condition, const char* detail) {
  require(condition, ZE_RESULT_ERROR_INVALID_ARGUMENT, detail);
}

template <class Struct>
void require_type(const Struct* value, ze_structure_type_t type) {
  require(value != nullptr, ZE_RESULT_ERROR_INVALID_NULL_POINTER, "a null structure");
  require(value->stype == type, "a structure has the wrong stype");
}

bool has(std::string_view feature);
// Throws ZE_RESULT_ERROR_DEVICE_LOST once work on the device has failed.
void require_alive(int device);

// ---- Handles ----

// Marks an object whose functions must not be called from two threads at once.
class Exclusive {
 public:
  explicit Exclusive(std::mutex& mutex) : lock_(mutex, std::try_to_lock) {
    require(lock_.owns_lock(), "two threads use one object at once");
  }

 private:
  std::unique_lock<std::mutex> lock_;
};

// `kind` tells the types apart. No handle is ever given out twice.
void* add_object(const void* kind, std::shared_ptr<void> object);
std::shared_ptr<void> find_object(const void* kind, const void* handle, bool remove);

template <class Object>
struct Handles {
  using Handle = typename Object::Handle;

  static Handle add(std::shared_ptr<Object> object) {
    return static_cast<Handle>(add_object(&kind, std::move(object)));
  }
  static std::shared_ptr<Object> get(Handle handle) {
    return std::static_pointer_cast<Object>(find_object(&kind, handle, false));
  }
  static void remove(Handle handle) { find_object(&kind, handle, true); }

  static inline char kind;
};

struct Device {
  using Handle = ze_device_handle_t;
  int index = 0;
  Handle handle = nullptr;
  // The engines are listed by group: first those that only copy, if there are any, and then those
  // that compute too.
  std::vector<std::vector<std::shared_ptr<Stream>>> engines;

  bool computes(std::uint32_t group) const { return group + 1 == engines.size(); }
};

struct Context {
  using Handle = ze_context_handle_t;
};

const std::vector<std::shared_ptr<Device>>& devices();

// The devices' clock is as narrow as Intel's, and wraps around soon after the driver starts.
constexpr std::uint64_t kCyclesPerSecond = 19'200'000;
constexpr std::uint32_t kTimestampBits = 36;
constexpr std::uint32_t kLargestGroup = 128;

// ---- Entry points ----

ze_result_t guarded(const char* name, const std::function<ze_result_t()>& body);

// Puts `function`, which returns nothing or a result, in the table as ze<group><entry>.
#define STAND_IN_ENTRY(group, entry, function)                          \
  table->pfn##entry = [](auto... arguments) {                           \
    return guarded("ze" #group #entry, [&] {                            \
      if constexpr (std::is_void_v<decltype(function(arguments...))>) { \
        function(arguments...);                                         \
        return ZE_RESULT_SUCCESS;                                       \
      } else {                                                          \
        return function(arguments...);                                  \
      }                                                                 \
    });                                                                 \
  }

// Begins the function through which the loader gets one table.
#define STAND_IN_TABLE(group, type)                                                          \
  static void fill(type* table);                                                             \
  extern "C" __attribute__((visibility("default"))) ze_result_t zeGet##group##ProcAddrTable( \
      ze_api_version_t /*version*/, type* table) {                                           \
    fill(table);                                                                             \
    return ZE_RESULT_SUCCESS;                                                                \
  }                                                                                          \
  static void fill(type* table)

}  // namespace stand_in::level_zero
