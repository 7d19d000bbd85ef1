// The device under test. CTest runs the tests tagged [device] once for each of several set-ups.
#pragma once

#include <unistd.h>

#include <yoke/yoke.hpp>

#include <atomic>
#include <cstdlib>

#include "sim/runtime.h"
#include "support/catch.hpp"
#include "support/memory.hpp"

namespace yoke::test {

inline Device subject() {
  const char* name = std::getenv("TEST_DEVICE");
  return device(name != nullptr ? name : "sim");
}

inline const SimRuntime& sim_runtime() {
  return *static_cast<const SimRuntime*>(device("sim").extension("sim.runtime"));
}

// Holds a stream in a callback, or a native stream of sim's in a kernel, until it is opened or
// destroyed.
class Gate {
 public:
  explicit Gate(void* native) {
    const auto hold = [](void* copy) {
      const std::unique_ptr<Flag> is_open(static_cast<Flag*>(copy));
      (*is_open)->wait(false);
    };
    sim_runtime().launch(native, hold, new Flag(open_));
  }
  explicit Gate(const Stream& stream) {
    stream.call([is_open = open_] { is_open->wait(false); });
  }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() { open(); }

  void open() const {
    *open_ = true;
    open_->notify_all();
  }

 private:
  using Flag = std::shared_ptr<std::atomic<bool>>;
  Flag open_ = std::make_shared<std::atomic<bool>>(false);
};

inline Data read(const void* memory, std::size_t bytes) {
  Data data(bytes);
  yoke::copy(data.data(), memory, bytes);
  return data;
}

inline Data noise(std::size_t bytes, std::uint64_t seed) {
  return random_elements(DType::u8, bytes, seed);
}

inline Buffer holding(Buffer buffer, const Data& data) {
  yoke::copy(buffer.data(), data.data(), data.size());
  return buffer;
}

inline void require_holds(const void* memory, const Data& data) {
  const std::string wrong = difference(DType::u8, data, read(memory, data.size()));
  // Catch counts only its own assertions, which only the main thread may make.
  if (gettid() == getpid()) REQUIRE(wrong == "");
  ensure(wrong.empty(), "require_holds: " + wrong, __FILE__, __LINE__);
}

}  // namespace yoke::test
