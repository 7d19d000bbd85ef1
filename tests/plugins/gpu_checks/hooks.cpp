// What only a direct caller of the hooks can see.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <yoke/plugin.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <string>
#include <thread>

#include "checks.hpp"

namespace checks {
namespace {

constexpr std::uint64_t kHookBytes = 2 << 20;

std::string message;
const YokePlugin* loaded = nullptr;

#define TRY_ON(device, table, hook, ...) \
  loaded->tables->table->hook(loaded->state, device, __VA_ARGS__)
#define MUST(table, hook, ...) REQUIRE(TRY_ON(0, table, hook, __VA_ARGS__) == YOKE_OK)

void start() {
  static const YokeHost host = {
      sizeof host,
      YOKE_ABI_MAJOR,
      YOKE_ABI_MINOR,
      [](YokeLogLevel, const char*, const char* text) { require(false, text, __FILE__, __LINE__); },
      [](YokeStatus status, const char* text) { return message = text, status; },
      [](const char*, const char* key) {
        return std::string_view(key) == "signals" ? "1" : nullptr;
      }};
  void* library = dlopen(PLUGIN_LIBRARY, RTLD_NOW);
  REQUIRE(library != nullptr);
  loaded = reinterpret_cast<YokePluginEntry>(dlsym(library, "yoke_plugin_entry"))(&host);
  REQUIRE(loaded->lookup->init(loaded->state) == YOKE_OK);
  REQUIRE(loaded->lookup->init_device(loaded->state, 0) == YOKE_OK);
}

YokeMemory allocate() {
  YokeMemory memory{sizeof memory, kHookBytes, nullptr, nullptr};
  MUST(allocator, allocate, YOKE_ALLOCATE_SHAREABLE, &memory);
  return memory;
}

YokePointer at(const YokeMemory& memory) {
  return {sizeof(YokePointer), memory.address, memory.handle, 0, 1};
}

char first_byte(const YokeMemory& memory) {
  char byte = 0;
  const YokePointer to = {sizeof to, &byte, nullptr, 0, 0};
  const YokePointer from = at(memory);
  MUST(allocator, copy, &to, &from, 1);
  return byte;
}

bool is_allocated(const YokeMemory& memory) {
  YokePointerInfo info{};
  info.struct_size = sizeof info;
  return loaded->lookup->locate(loaded->state, memory.address, &info) == YOKE_OK;
}

void synchronize() { REQUIRE(loaded->lookup->synchronize(loaded->state, 0) == YOKE_OK); }

YokeSignal park_a_stream() {
  YokeStream stream = nullptr;
  YokeSignal signal = nullptr;
  MUST(streams, create_stream, 0, &stream);
  MUST(signals, create_signal, &signal);
  MUST(signals, wait_signal, stream, signal, 1);
  return signal;
}

// Two processes take turns. Each fails if the other has ended.
void pass(int socket) { REQUIRE(write(socket, ".", 1) == 1); }
void await(int socket) {
  char turn = 0;
  REQUIRE(read(socket, &turn, 1) == 1);
}

void import_while_parked(int socket) {
  start();
  YokeShare share{};
  REQUIRE(read(socket, &share, sizeof share) == sizeof share);
  const std::string file =
      "/proc/" + std::to_string(getppid()) + "/fd/" + std::to_string(share.descriptor);
  share.descriptor = open(file.c_str(), O_RDWR);
  const YokeMemory own = allocate();

  YokeSignal signal = park_a_stream();
  YokeMemory imported{sizeof imported, kHookBytes, nullptr, nullptr};
  MUST(sharing, import_memory, &share, &imported);
  const std::array pointers = {at(own), at(imported)};
  const std::array sources = {&pointers[1], &pointers[1]};
  const YokeReduction sum = {sizeof sum, pointers.data(), sources.data(), 2,        1,
                             1001,       YOKE_U8,         YOKE_U8,        YOKE_SUM, 1};
  MUST(kernels, reduce, nullptr, &sum);
  REQUIRE(first_byte(imported) == 7 && first_byte(own) == 14);
  MUST(sharing, unimport_memory, &imported);
  pass(socket);

  await(socket);
  MUST(signals, release_signal, signal, 1);
  synchronize();
  REQUIRE(!is_allocated(imported));
  pass(socket);
}

CHECK_THAT(parked_importer_goes_on_and_the_exporter_frees_after_its_close) {
  std::array<int, 2> ends{};
  REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) == 0);
  const pid_t importer = fork();
  close(ends[importer == 0 ? 0 : 1]);
  if (importer == 0) {
    alarm(30);
    import_while_parked(ends[1]);
    _exit(0);
  }
  start();
  const YokeMemory memory = allocate();
  const YokePointer all = at(memory);
  YokeShare share{sizeof share, -1, {}};
  MUST(kernels, fill, nullptr, &all, "\7", 1, kHookBytes);
  MUST(sharing, export_memory, &memory, &share);
  REQUIRE(write(ends[0], &share, sizeof share) == sizeof share);

  await(ends[0]);
  MUST(sharing, unexport_memory, &memory, &share);
  MUST(allocator, release, &memory);
  REQUIRE(is_allocated(memory));
  pass(ends[0]);

  await(ends[0]);
  synchronize();
  REQUIRE(!is_allocated(memory));
  REQUIRE(status_of(importer) == 0);
}

CHECK_THAT(parked_stream_holds_up_no_hook) {
  start();
  YokeSignal signal = park_a_stream();
  const YokeMemory memory = allocate();
  const YokePointer all = at(memory);
  const YokeRandomFill random = {sizeof random,       &all,     1001, 1, 0,
                                 YOKE_RANDOM_UNIFORM, YOKE_F32, 0,    0, 0};
  MUST(generator, fill_random, nullptr, &random);
  MUST(kernels, fill, nullptr, &all, "\3", 1, kHookBytes);
  REQUIRE(first_byte(memory) == 3);

  YokeStream stream = nullptr;
  YokeEvent event = nullptr;
  YokeSignal second = nullptr;
  void* pinned = nullptr;
  MUST(streams, create_stream, 0, &stream);
  MUST(streams, create_event, 0, &event);
  MUST(signals, create_signal, &second);
  MUST(allocator, allocate_pinned, kHookBytes, &pinned);
  MUST(streams, destroy_stream, stream);
  MUST(streams, destroy_event, event);
  MUST(signals, destroy_signal, second);
  MUST(allocator, release_pinned, pinned, kHookBytes);
  MUST(allocator, release, &memory);

  MUST(signals, release_signal, signal, 1);
  synchronize();
  REQUIRE(!is_allocated(memory));
}

CHECK_THAT(parked_event_answers_while_another_thread_waits_for_it) {
  start();
  YokeStream stream = nullptr;
  YokeSignal signal = nullptr;
  YokeEvent event = nullptr;
  MUST(streams, create_stream, 0, &stream);
  MUST(streams, create_event, 0, &event);
  MUST(signals, create_signal, &signal);
  MUST(signals, wait_signal, stream, signal, 1);
  MUST(streams, record_event, event, stream);
  std::atomic<bool> begun{false};
  std::thread waiter([&] {
    begun = true;
    MUST(streams, synchronize_event, event);
  });
  for (int asked = 0; asked < 10'000; asked += begun ? 1 : 0) {
    REQUIRE(TRY_ON(0, streams, query_event, event) == YOKE_NOT_READY);
    std::this_thread::yield();
  }
  MUST(signals, release_signal, signal, 1);
  waiter.join();
}

CHECK_THAT(errors_of_a_kernel_lose_its_device_alone) {
  start();
  REQUIRE(loaded->lookup->init_device(loaded->state, 1) == YOKE_OK);
  const YokeMemory memory = allocate();
  const YokePointer foreign = at(memory);
  REQUIRE(TRY_ON(1, kernels, fill, nullptr, &foreign, "\1", 1, kHookBytes) == YOKE_DEVICE_LOST);
  REQUIRE(message.find("ErrorIllegalAddress: an illegal memory access") != std::string::npos);
  YokeMemory more{sizeof more, kHookBytes, nullptr, nullptr};
  REQUIRE(TRY_ON(1, allocator, allocate, 0, &more) == YOKE_DEVICE_LOST);
  MUST(kernels, fill, nullptr, &foreign, "\1", 1, kHookBytes);
}

CHECK_THAT(unknown_tasks_are_declined) {
  start();
  const YokeMemory memory = allocate();
  const YokePointer all = at(memory);
  const YokePointer* source = &all;
  constexpr std::size_t kSize = sizeof(YokeReduction);
  for (const YokeReduction& task :
       {YokeReduction{kSize, &all, &source, 1, 1, 9, YOKE_C128 + 1, YOKE_C128 + 1, 0, 1},
        YokeReduction{kSize, &all, &source, 1, 1, 9, YOKE_U8, YOKE_U8, YOKE_BIT_XOR + 1, 1},
        YokeReduction{kSize, &all, &source, 1, 1, 9, YOKE_F64, YOKE_F32, 0, 1}}) {
    REQUIRE(TRY_ON(0, kernels, reduce, nullptr, &task) == YOKE_UNSUPPORTED);
  }
  REQUIRE(TRY_ON(0, kernels, fill, nullptr, &all, "abc", 3, 9) == YOKE_UNSUPPORTED);
}

}  // namespace
}  // namespace checks
