// The level_zero plugin beside a program's own use of Level Zero, and on shared engines.
#include <dlfcn.h>

#include <filesystem>
#include <future>

#include "level_zero_client.hpp"
#include "support/collectives.hpp"
#include "support/subject.hpp"

namespace yoke::test {
namespace {

int open_dma_bufs() {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    count +=
        std::filesystem::read_symlink(entry, closed).string().find("dma-buf") != std::string::npos;
  }
  return count;
}

}  // namespace

TEST_CASE("memory that a program got from Level Zero is recognised and usable", "[.level_zero]") {
  const Device second = device("level_zero:1");
  const Client client(second.native_context());
  char* foreign = client.allocate(1, 400);
  CHECK(second.hooks().device_from_pointer(foreign + 399) == second);
  CHECK(second.hooks().is_pinned(client.allocate_host(100) + 99));
  void* shared = nullptr;
  succeeds(zeMemAllocShared(client.context, &client.on_device, &client.on_host, 100, 1,
                            client.devices[0], &shared));
  CHECK(second.hooks().device_from_pointer(shared) == device("level_zero:0"));

  const float one = 1;
  second.default_stream().fill({foreign, 100, DType::f32}, &one);
  second.synchronize();
  float last = 0;
  yoke::copy(&last, foreign + 396, 4);
  CHECK(last == 1);
  require_error(ErrorCode::invalid_argument, {"only 400"},
                [&] { yoke::copy(&last, foreign + 397, 4); });
  succeeds(zeMemFree(client.context, foreign));
  CHECK(!second.hooks().device_from_pointer(foreign));
}

TEST_CASE("a program's Level Zero commands are in order with Yoke's", "[.level_zero]") {
  const Device own = device("level_zero");
  Client client(own.native_context());
  ze_command_list_handle_t users = client.list(0);
  for (const bool wrapped : {false, true}) {
    const Data data = noise(1000, wrapped ? 1 : 2);
    const Stream stream = wrapped ? own.wrap_stream(users) : own.create_stream();
    const Buffer first = holding(own.allocate_pinned(data.size()), data);
    const Buffer second = stream.allocate(data.size());
    const Buffer third = stream.allocate(data.size());
    const Buffer last = own.allocate_pinned(data.size());
    auto* list = static_cast<ze_command_list_handle_t>(stream.native_handle());
    ze_event_handle_t gate = client.hold(list);
    stream.copy(second.data(), first.data(), data.size());
    succeeds(Client::copy(list, third.data(), second.data(), data.size()));
    stream.copy(last.data(), third.data(), data.size());
    succeeds(zeEventHostSignal(gate));
    stream.synchronize();
    require_holds(last.data(), data);
  }
  succeeds(zeCommandListDestroy(users));
}

TEST_CASE("Level Zero averages on the device for any number of sources", "[.level_zero]") {
  const Stream stream = device("level_zero").create_stream();
  for (const DType type : {DType::f32, DType::bf16, DType::c64}) {
    for (const std::size_t count : {3, 6, 7}) {
      const Data input = random_elements(type, 1000, count);
      const Placed source("level_zero", input);
      const Placed result("level_zero", input);
      // The host can't compute without copies.
      setenv("STAND_IN_ZE_FAIL", "zeCommandListAppendMemoryCopy", 1);
      stream.reduce({result.data(), 1000, type},
                    std::vector(count, ConstView{source.data(), 1000, type}), Op::avg);
      CHECK_NOTHROW(stream.synchronize());
      unsetenv("STAND_IN_ZE_FAIL");
      const Data expected = reference_reduce(type, Op::avg, std::vector(count, input));
      CHECK(difference(type, expected, result.read()) == "");
    }
  }
}

TEST_CASE("a Level Zero device has its UUID, and its PCI address if known", "[.ze_address]") {
  const DeviceInfo& info = device("level_zero:1").info();
  CHECK(info.uuid == info.identity);
  CHECK(info.uuid != device("level_zero:0").info().uuid);
  const bool known = std::string(std::getenv("STAND_IN_ZE_WITHOUT")).empty();
  CHECK(info.pci_address == (known ? "0007:b1:03.1" : ""));
}

TEST_CASE("a Level Zero list doesn't park while it is wrapped", "[.level_zero]") {
  const Device own = device("level_zero");
  const Stream stream = own.create_stream();
  // Unless the list is parked, asking for it waits until the late rank has come.
  const auto parks = [&](std::chrono::milliseconds timeout) {
    std::vector<Communicator> ranks = Communicator::for_threads({own, device("cpu")});
    auto asked = std::async(std::launch::async, [&] {
      ranks[0].barrier(stream);
      stream.native_handle();
    });
    const bool parked = asked.wait_for(timeout) == std::future_status::ready;
    ranks[1].barrier();
    asked.get();
    stream.synchronize();
    return parked;
  };
  CHECK(parks(std::chrono::minutes(2)));
  {
    const Stream wrapper = own.wrap_stream(stream.native_handle());
    CHECK(!parks(std::chrono::milliseconds(100)));
  }
  CHECK(parks(std::chrono::minutes(2)));
}

TEST_CASE("a collective on a Level Zero list that is being captured is refused", "[.ze_capture]") {
  const auto capture = reinterpret_cast<ze_result_t (*)(ze_command_list_handle_t, bool)>(
      dlsym(RTLD_DEFAULT, "stand_in_capture"));
  const Device own = device("level_zero");
  ze_command_list_handle_t list = Client(own.native_context()).list(0);
  const Stream stream = own.wrap_stream(list);
  Communicator world = Communicator::from_environment(own);
  CHECK(!stream.is_capturing());
  succeeds(capture(list, true));
  CHECK(stream.is_capturing());
  require_error(ErrorCode::failed_precondition, {"captur"}, [&] { world.barrier(stream); });
  succeeds(capture(list, false));
}

TEST_CASE("a stream of low priority that waits holds up no other", "[.level_zero]") {
  on_each_process({1}, [](int /*rank*/) {
    const Device own = device("level_zero");
    const Data data = noise(1000, 4);
    const Buffer source = holding(own.allocate(data.size()), data);
    const Buffer copy = own.allocate(data.size());
    const Stream waiting = own.create_stream(-1);
    const Stream working = own.create_stream(-1);
    const Gate gate(waiting);
    waiting.copy(source.data(), copy.data(), 1);
    working.copy(copy.data(), source.data(), data.size());
    working.synchronize();
    require_holds(copy.data(), data);
  });
}

TEST_CASE("streams that wait for another rank hold up no others on their engine", "[.level_zero]") {
  on_each_rank({2}, [](Communicator& side) {
    const Device own = device("level_zero");
    Communicator first = Communicator::from_environment(own);
    Communicator second = first.duplicate();
    const Data data = noise(1000, 3);
    const Buffer source = holding(own.allocate(data.size()), data);
    const Buffer target = own.allocate(data.size());
    // The stand-in has two engines to give away, so the last three share one.
    const std::array streams = {own.create_stream(), own.create_stream(), own.create_stream(),
                                own.create_stream(), own.create_stream()};
    const auto& [alone, idle, sharing, follower, bystander] = streams;

    if (side.rank() == 1) side.barrier();
    first.barrier(alone);
    second.barrier(sharing);
    follower.wait(alone.record());
    if (side.rank() == 0) {
      bystander.copy(target.data(), source.data(), data.size());
      bystander.synchronize();
      require_holds(target.data(), data);
      CHECK(!follower.ready());
      side.barrier();
    }
    own.synchronize();
  });
}

TEST_CASE("a lost Level Zero device fails its streams, and no others", "[.level_zero]") {
  on_each_process({1}, [](int /*rank*/) {
    setenv("STAND_IN_ZE_ABORT", "0", 1);
    const Device own = device("level_zero");
    Client client(own.native_context());
    const Stream stream = own.create_stream();
    auto* list = static_cast<ze_command_list_handle_t>(stream.native_handle());
    ze_event_handle_t gate = client.hold(list);
    char* memory = client.allocate(0, 1);
    succeeds(Client::copy(list, memory, "1", 1));
    succeeds(zeMemFree(client.context, memory));
    succeeds(zeEventHostSignal(gate));
    require_error(ErrorCode::device_failed, {"ZE_RESULT_ERROR_DEVICE_LOST"},
                  [&] { stream.synchronize(); });
    const Data data = noise(100, 1);
    require_holds(holding(device("level_zero:1").allocate(100), data).data(), data);
  });
}

TEST_CASE("dma-bufs are opened for a collective, and closed with their memory", "[.level_zero]") {
  on_each_process({2}, [](int rank) {
    const Device own = hooks("level_zero").device(rank);
    Communicator world = Communicator::from_environment(own);
    require_all_reduce(world, DType::f32, Op::sum, 1 << 20, {own.name()});
    CHECK(open_dma_bufs() >= 2);
    world.barrier();
    own.empty_cache();
    world.barrier();
    CHECK(open_dma_bufs() == 0);
  });
}

}  // namespace yoke::test
