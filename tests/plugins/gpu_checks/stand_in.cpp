// The stand-ins refuse what the real runtimes refuse.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "checks.hpp"

namespace checks {
namespace {

constexpr std::size_t kProbeBytes = 4096;

CHECK_THAT(stand_in_device_memory_faults_on_the_host) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    _exit(*reinterpret_cast<volatile char*>(native_memory(kProbeBytes)));
  }
  const int status = status_of(child);
  REQUIRE(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

CHECK_THAT(stand_in_work_waits_its_turn) {
  NativeStream stream = native_stream();
  std::byte* host = native_pinned(2);
  std::byte* device = native_memory(1);
  NativeEvent event = native_event();
  Gate gate(stream);
  host[0] = host[1] = std::byte{1};
  SUCCEEDS(MemcpyAsync, device, host, 1, API(MemcpyDefault), stream);
  SUCCEEDS(MemcpyAsync, host + 1, device, 1, API(MemcpyDefault), stream);
  SUCCEEDS(EventRecord, event, stream);
  GIVES(ErrorNotReady, EventQuery, event);
  host[0] = std::byte{2};
  gate.open();
  SUCCEEDS(EventSynchronize, event);
  REQUIRE(host[1] == std::byte{2});
}

CHECK_THAT(stand_in_default_stream_waits_for_blocking_streams_alone) {
  for (const unsigned flags : {API(StreamNonBlocking), API(StreamDefault)}) {
    NativeStream stream = native_stream(flags);
    NativeEvent event = native_event();
    Gate gate(stream);
    SUCCEEDS(EventRecord, event, nullptr);
    if (flags == API(StreamNonBlocking)) {
      SUCCEEDS(EventSynchronize, event);
    } else {
      for (int look = 0; look < 20000; ++look) GIVES(ErrorNotReady, EventQuery, event);
    }
    gate.open();
    SUCCEEDS(DeviceSynchronize, );
  }
}

CHECK_THAT(stand_in_freeing_waits_for_the_device) {
  constexpr std::size_t kLong = 16 << 20;
  NativeStream stream = native_stream();
  std::byte* busy = native_memory(2 * kLong);
  std::byte* other = native_memory(kProbeBytes);
  SUCCEEDS(MemcpyAsync, busy, busy + kLong, kLong, API(MemcpyDefault), stream);
  SUCCEEDS(Free, other);
  SUCCEEDS(StreamQuery, stream);
}

CHECK_THAT(stand_in_launch_blocks_while_its_queue_is_full) {
  NativeStream stream = native_stream();
  std::byte* memory = native_memory(2);
  std::atomic<int> launched{0};
  Gate gate(stream);
  std::thread launcher([&] {
    for (; launched < 2000; ++launched) {
      SUCCEEDS(MemcpyAsync, memory, memory + 1, 1, API(MemcpyDefault), stream);
    }
  });
  while (launched < 1000) std::this_thread::yield();
  NativeStream other = native_stream();
  for (int turn = 0; turn < 100; ++turn) {
    SUCCEEDS(MemcpyAsync, memory, memory + 1, 1, API(MemcpyDefault), other);
    SUCCEEDS(StreamSynchronize, other);
  }
  REQUIRE(launched < 1100);
  gate.open();
  launcher.join();
}

CHECK_THAT(stand_in_global_capture_forbids_unsafe_calls_in_every_thread) {
  NativeStream stream = native_stream();
  NativeEvent event = native_event();
  void* memory = nullptr;
  for (auto theirs : {API(StreamCaptureModeGlobal), API(StreamCaptureModeThreadLocal)}) {
    for (auto mine : {API(StreamCaptureModeGlobal), API(StreamCaptureModeRelaxed)}) {
      const bool forbidden = theirs == API(StreamCaptureModeGlobal) && mine == theirs;
      const auto expected = forbidden ? API(ErrorStreamCaptureUnsupported) : API(Success);
      SUCCEEDS(StreamBeginCapture, stream, theirs);
      std::thread([&] {
        SUCCEEDS(ThreadExchangeStreamCaptureMode, &mine);
        REQUIRE(API(Malloc)(&memory, 1) == expected && API(EventQuery)(event) == expected);
      }).join();
      REQUIRE(ends_well(stream) != forbidden);
    }
  }
}

CHECK_THAT(stand_in_capture_is_invalidated_by_questions_about_it_in_any_mode) {
  NativeStream stream = native_stream(API(StreamDefault));
  NativeEvent event = native_event();
  const std::function<void()> questions[] = {
      [&] { GIVES(ErrorStreamCaptureUnsupported, StreamQuery, stream); },
      [&] { GIVES(ErrorStreamCaptureUnsupported, DeviceSynchronize, ); },
      [&] { GIVES(ErrorCapturedEvent, EventQuery, event); },
      [&] { GIVES(ErrorStreamCaptureImplicit, EventRecord, native_event(), nullptr); }};
  for (const auto& ask : questions) {
    SUCCEEDS(StreamBeginCapture, stream, API(StreamCaptureModeRelaxed));
    SUCCEEDS(EventRecord, event, stream);
    ask();
    REQUIRE(!ends_well(stream));
  }
}

CHECK_THAT(stand_in_graph_replays_its_copies_across_a_fork_and_a_join) {
  NativeStream origin = native_stream();
  NativeStream branch = native_stream();
  NativeEvent event = native_event();
  std::byte* host = native_pinned(2);
  std::byte* device = native_memory(2);
  host[0] = host[1] = std::byte{0};
  SUCCEEDS(StreamBeginCapture, origin, API(StreamCaptureModeGlobal));
  SUCCEEDS(MemcpyAsync, device, host, 1, API(MemcpyDefault), origin);
  SUCCEEDS(EventRecord, event, origin);
  SUCCEEDS(StreamWaitEvent, branch, event, 0);
  SUCCEEDS(MemcpyAsync, device + 1, device, 1, API(MemcpyDefault), branch);
  SUCCEEDS(EventRecord, event, branch);
  SUCCEEDS(StreamWaitEvent, origin, event, 0);
  SUCCEEDS(MemcpyAsync, host + 1, device + 1, 1, API(MemcpyDefault), origin);
  auto* graph = end_and_instantiate(origin);
  for (unsigned char replay = 1; replay < 100; ++replay) {
    NativeStream stream = replay % 2 == 0 ? origin : branch;
    host[0] = std::byte{replay};
    SUCCEEDS(GraphLaunch, graph, stream);
    SUCCEEDS(StreamSynchronize, stream);
    REQUIRE(host[1] == host[0]);
  }

  Gate gate(origin);
  host[0] = std::byte{200};
  SUCCEEDS(GraphLaunch, graph, origin);
  SUCCEEDS(GraphLaunch, graph, branch);
  SUCCEEDS(GraphExecDestroy, graph);
  for (int look = 0; look < 2000; ++look) GIVES(ErrorNotReady, StreamQuery, branch);
  gate.open();
  SUCCEEDS(StreamSynchronize, branch);
  REQUIRE(host[1] == host[0]);
}

CHECK_THAT(stand_in_capture_has_no_loose_ends) {
  NativeStream origin = native_stream();
  NativeStream branch = native_stream();
  NativeEvent event = native_event();
  std::byte* device = native_memory(2);
  API(Graph_t) graph = nullptr;
  SUCCEEDS(StreamBeginCapture, origin, API(StreamCaptureModeGlobal));
  SUCCEEDS(EventRecord, event, origin);
  SUCCEEDS(StreamWaitEvent, branch, event, 0);
  SUCCEEDS(MemcpyAsync, device + 1, device, 1, API(MemcpyDefault), branch);
  GIVES(ErrorStreamCaptureUnjoined, StreamEndCapture, origin, &graph);

  SUCCEEDS(EventRecord, event, branch);
  SUCCEEDS(StreamBeginCapture, origin, API(StreamCaptureModeGlobal));
  REQUIRE(API(StreamWaitEvent)(origin, event, 0) ==
          EITHER(cudaErrorStreamCaptureIsolation, hipSuccess));
  REQUIRE(ends_well(origin) == EITHER(false, true));
}

CHECK_THAT(stand_in_refuses_another_devices_event) {
  NativeEvent event = native_event();
  SUCCEEDS(SetDevice, 1);
  GIVES(ErrorInvalidResourceHandle, EventRecord, event, native_stream());
  GIVES(ErrorInvalidDevice, SetDevice, 2);
}

CHECK_THAT(stand_in_refuses_calls_from_a_callback) {
  NativeStream stream = native_stream();
  auto code = API(Success);
  const auto callback = [](NativeStream own, API(Error_t), void* result) {
    *static_cast<API(Error_t)*>(result) = API(StreamQuery)(own);
  };
  SUCCEEDS(StreamAddCallback, stream, callback, &code, 0);
  SUCCEEDS(StreamSynchronize, stream);
  REQUIRE(code == EITHER(cudaErrorNotPermitted, hipErrorUnknown));
}

CHECK_THAT(stand_in_refuses_bad_handles_and_ranges) {
  NativeStream stream = native_stream();
  NativeEvent untimed = native_event(API(EventDisableTiming));
  std::byte* memory = native_memory(kProbeBytes);
  float milliseconds = 0;
  SUCCEEDS(EventRecord, untimed, stream);
  GIVES(ErrorInvalidResourceHandle, EventElapsedTime, &milliseconds, untimed, untimed);
  GIVES(ErrorInvalidValue, MemcpyAsync, memory + 1, native_pinned(kProbeBytes), kProbeBytes,
        API(MemcpyDefault), stream);
  GIVES(ErrorInvalidValue, Free, memory + 256);
  GIVES(ErrorHostMemoryAlreadyRegistered, HostRegister, native_pinned(kProbeBytes), kProbeBytes, 0);
  GIVES(ErrorHostMemoryNotRegistered, HostUnregister, &milliseconds);
  SUCCEEDS(StreamDestroy, stream);
  SUCCEEDS(EventDestroy, untimed);
  GIVES(ErrorInvalidResourceHandle, StreamSynchronize, stream);
  GIVES(ErrorInvalidResourceHandle, EventQuery, untimed);
  GIVES(ErrorInvalidResourceHandle, GetLastError, );
  SUCCEEDS(GetLastError, );
}

CHECK_THAT(stand_in_shares_only_whole_allocations_with_other_processes) {
  std::byte* memory = native_memory(kProbeBytes);
  API(IpcMemHandle_t) handle{};
  void* opened = nullptr;
  GIVES(ErrorInvalidValue, IpcGetMemHandle, &handle, memory + 256);
  SUCCEEDS(IpcGetMemHandle, &handle, memory);
  REQUIRE(API(IpcOpenMemHandle)(&opened, handle, API(IpcMemLazyEnablePeerAccess)) ==
          EITHER(cudaErrorDeviceUninitialized, hipErrorInvalidContext));
}

CHECK_THAT(stand_in_is_broken_after_a_fork) {
  int count = 0;
  SUCCEEDS(GetDeviceCount, &count);
  const pid_t child = fork();
  if (child == 0) _exit(API(SetDevice)(0) == API(ErrorInitializationError) ? 0 : 1);
  REQUIRE(status_of(child) == 0);
}

}  // namespace
}  // namespace checks
