// Checks that call a vendor's runtime themselves. They are compiled once for CUDA and once for HIP,
// and gpu_test.py runs each in a process of its own, on the stand-in.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <string_view>

#include "gpu/names.hpp"

namespace checks {

using NativeStream = API(Stream_t);
using NativeEvent = API(Event_t);

inline constexpr const char* kPlugin = EITHER("cuda", "hip");

bool add(const char* name, void (*check)());
// Ends the process with status 1 unless it holds.
void require(bool holds, const char* condition, const char* file, int line);

#define CHECK_THAT(name)                                               \
  void name();                                                         \
  [[maybe_unused]] const bool name##_added = checks::add(#name, name); \
  void name()
#define REQUIRE(...) checks::require(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define GIVES(code, function, ...) REQUIRE(API(function)(__VA_ARGS__) == API(code))
#define SUCCEEDS(function, ...) GIVES(Success, function, __VA_ARGS__)

inline std::byte* native_memory(std::size_t bytes) {
  void* address = nullptr;
  SUCCEEDS(Malloc, &address, bytes);
  return static_cast<std::byte*>(address);
}

inline std::byte* native_pinned(std::size_t bytes) {
  void* address = nullptr;
  REQUIRE(EITHER(cudaHostAlloc, hipHostMalloc)(&address, bytes, 0) == API(Success));
  return static_cast<std::byte*>(address);
}

inline NativeStream native_stream(unsigned flags = API(StreamNonBlocking)) {
  NativeStream stream = nullptr;
  SUCCEEDS(StreamCreateWithPriority, &stream, flags, 0);
  return stream;
}

// Holds a stream in a callback until it is opened.
class Gate {
 public:
  explicit Gate(NativeStream stream) {
    const auto hold = [](NativeStream, API(Error_t), void* gate) {
      static_cast<Gate*>(gate)->open_.wait(false);
    };
    SUCCEEDS(StreamAddCallback, stream, hold, this, 0);
  }
  void open() {
    open_ = true;
    open_.notify_all();
  }

 private:
  std::atomic<bool> open_{false};
};

inline NativeEvent native_event(unsigned flags = 0) {
  NativeEvent event = nullptr;
  SUCCEEDS(EventCreateWithFlags, &event, flags);
  return event;
}

// Ends the stream's capture, and returns whether that gave a graph.
inline bool ends_well(NativeStream stream) {
  API(Graph_t) graph = nullptr;
  const auto code = API(StreamEndCapture)(stream, &graph);
  REQUIRE(code == API(Success) || code == API(ErrorStreamCaptureInvalidated));
  return code == API(Success);
}

// Ends the stream's capture, and returns its graph ready to be launched.
inline API(GraphExec_t) end_and_instantiate(NativeStream stream) {
  API(Graph_t) graph = nullptr;
  API(GraphExec_t) executable = nullptr;
  SUCCEEDS(StreamEndCapture, stream, &graph);
  SUCCEEDS(GraphInstantiateWithFlags, &executable, graph, 0);
  SUCCEEDS(GraphDestroy, graph);
  return executable;
}

// Waits for a child, and returns its wait status.
int status_of(int child);

}  // namespace checks
