#include <unistd.h>

#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("the host can't touch sim's memory") {
  const Buffer buffer = device("sim").allocate(100);
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  CHECK(write(ends[1], buffer.data(), 1) == -1);
  CHECK(errno == EFAULT);
}

TEST_CASE("sim has the devices and memory that it is given") {
  setenv("YOKE_SIM_DEVICES", "5", 1);
  setenv("YOKE_SIM_MEMORY", " 16 MiB\r", 1);
  const Device last = device("sim:4");
  CHECK(last.memory_use().total == 16 << 20);
  last.allocate(12 << 20);
  const Buffer kept = last.allocate(14 << 20);
  require_error(ErrorCode::out_of_memory, {"sim:4", "asked for 4.0 MiB", "14.0 MiB in use"},
                [&] { last.allocate(4 << 20); });
  CHECK(device("sim:3").allocate(14 << 20).size() == 14 << 20);
}

TEST_CASE("a bad setting of sim's is named") {
  for (const auto& [name, value] : {std::pair{"YOKE_SIM_DISABLE", "stream"},
                                    {"YOKE_SIM_DEVICES", "-1"},
                                    {"YOKE_SIM_MEMORY", "lots"},
                                    {"YOKE_SIM_FAULT", "copy:0"},
                                    {"YOKE_SIM_THREADS", "many"}}) {
    setenv(name, value, 1);
    require_error(ErrorCode::bad_plugin, {name, value}, [] { device("sim"); });
    unsetenv(name);
  }
}

TEST_CASE("a failure on the device shows at the next wait, and at every later one") {
  setenv("YOKE_SIM_FAULT", "work:2", 1);
  const Stream stream = device("sim").create_stream();
  const Stream downstream = device("cpu").create_stream();
  const Buffer buffer = stream.allocate(100);
  stream.fill({buffer.data(), 100, DType::u8}, "x");
  const Event before = stream.record();
  stream.fill({buffer.data(), 100, DType::u8}, "y");
  bool called = false;
  stream.call([&] { called = true; });
  downstream.wait(stream.record());
  before.synchronize();
  for (int wait = 0; wait < 2; ++wait) {
    require_error(ErrorCode::device_failed, {"sim:0", "injected"}, [&] { stream.synchronize(); });
  }
  require_error(ErrorCode::device_failed, {"sim:0"}, [&] { downstream.synchronize(); });
  CHECK(!called);
  device("sim").create_stream().synchronize();
}

TEST_CASE(
    "each injected fault is an error or is worked around, and none is a hang or a wrong result") {
  const std::vector<std::pair<std::string, bool>> faults = {
      {"init", true},           {"init_device", true},  {"allocate", false},
      {"release", false},       {"copy", true},         {"allocate_pinned", false},
      {"create_stream", true},  {"copy_async", true},   {"create_event", true},
      {"record_event", true},   {"fill", true},         {"enable_peer", false},
      {"create_signal", false}, {"wait_signal", false}, {"work", true}};
  for (const auto& [fault, is_error] : faults) {
    INFO(fault);
    setenv("YOKE_SIM_FAULT", fault.c_str(), 1);
    require_in_child([is_error = is_error] {
      Data result;
      const bool failed = throws(ErrorCode::device_failed, [&] {
        const Stream stream = device("sim").create_stream();
        const Buffer first = stream.allocate(100);
        const Buffer second = device("sim:1").allocate(100);
        const Buffer pinned = device("sim").allocate_pinned(100);
        stream.fill({first.data(), 100, DType::u8}, "x");
        stream.copy(second.data(), "y", 1);
        stream.copy(pinned.data(), first.data(), 100);
        stream.copy(second.data(), first.data(), 100);
        stream.synchronize();
        result = read(second.data(), 100);
      });
      if (!failed) device("sim").empty_cache();
      return failed == is_error && (failed || result == Data(100, std::byte{'x'}));
    });
  }
}

TEST_CASE("a plugin's kernels and generator are used, with streams and without") {
  for (const char* disabled : {"", "streams"}) {
    for (const char* hook : {"fill", "reduce", "fill_random"}) {
      INFO(hook << " without \"" << disabled << '"');
      setenv("YOKE_SIM_DISABLE", disabled, 1);
      setenv("YOKE_SIM_FAULT", hook, 1);
      require_in_child([] {
        const Stream stream = device("sim").create_stream();
        const Buffer buffer = stream.allocate(4);
        const View view{buffer.data(), 1, DType::f32};
        return throws(ErrorCode::device_failed, [&] {
          stream.fill(view, "abc");
          stream.convert(view, view, 2);
          Generator().uniform(view, 0, 1, stream);
          stream.synchronize();
        });
      });
    }
  }
}

TEST_CASE("with signals, a default doesn't keep later work from the vendor's stream") {
  const Stream stream = device("sim").create_stream();
  const Buffer buffer = stream.allocate(4);
  const Gate kernel(stream.native_handle());
  stream.copy(buffer.data(), "abc", 4);
  // This would deadlock if it waited for the kernel, which is waiting for this thread.
  CHECK(stream.native_handle() != nullptr);
  kernel.open();
  stream.synchronize();
  require_holds(buffer.data(), read("abc", 4));
}
