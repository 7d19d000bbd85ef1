#include <fcntl.h>
#include <unistd.h>

#include "support/ranks.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

struct Offer {
  pid_t process;
  int descriptor;
  std::size_t bytes;
  std::array<char, 1024> handle;
};

int read_from(const void* address) {
  int value = 0;
  copy(&value, address, sizeof value);
  return value;
}

void write_to(void* address, int value) { copy(address, &value, sizeof value); }

void export_and_free(Communicator& world, const Device& on) {
  Buffer buffer = on.allocate(400);
  int* const address = static_cast<int*>(buffer.data()) + 7;
  write_to(address, 1);
  const MemoryExport exported = export_memory(address).value_or(MemoryExport{});
  require_error(ErrorCode::invalid_argument, {"itself"},
                [&] { import_memory(on, exported.handle, exported.descriptor); });
  Offer offer{getpid(), exported.descriptor, exported.handle.size(), {}};
  exported.handle.copy(offer.handle.data(), offer.handle.size());
  world.broadcast({&offer, sizeof offer, DType::u8}, 0);
  world.barrier();
  REQUIRE(read_from(address) == 2);
  buffer = {};
  const Buffer next = on.allocate(400);
  write_to(static_cast<int*>(next.data()) + 7, 3);
  world.barrier();
  world.barrier();
}

void import_twice(Communicator& world, const Device& on, const Device& other) {
  Offer offer{};
  world.broadcast({&offer, sizeof offer, DType::u8}, 0);
  const std::string_view handle(offer.handle.data(), offer.bytes);
  const std::string path =
      "/proc/" + std::to_string(offer.process) + "/fd/" + std::to_string(offer.descriptor);
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  require_error(ErrorCode::invalid_argument, {"no such handle"},
                [&] { import_memory(on, handle.substr(1), descriptor); });
  require_error(ErrorCode::invalid_argument, {"the plugin " + on.hooks().name()},
                [&] { import_memory(other, handle, descriptor); });
  auto first = import_memory(on, handle, descriptor);
  auto second = import_memory(on, handle, descriptor);
  close(descriptor);
  REQUIRE(first == second);
  REQUIRE(read_from(first.get()) == 1);
  first = nullptr;
  write_to(second.get(), 2);
  world.barrier();
  world.barrier();
  REQUIRE(read_from(second.get()) == 2);
  second = nullptr;
  world.barrier();
}

}  // namespace

TEST_CASE("an importer writes to a buffer, which its export keeps from being reused") {
  on_each_rank({2}, [](Communicator& world) {
    const std::array devices = {device("cpu"), device("sim")};
    for (const std::size_t index : {0, 1}) {
      if (world.rank() == 0) {
        export_and_free(world, devices.at(index));
      } else {
        import_twice(world, devices.at(index), devices.at(1 - index));
      }
    }
  });
}

TEST_CASE("memory that can't be shared has no export") {
  const int on_host = 0;
  REQUIRE_FALSE(export_memory(&on_host));
  setenv("YOKE_SIM_DISABLE", "sharing", 1);
  REQUIRE_FALSE(can_share_memory(device("sim")));
  REQUIRE_FALSE(export_memory(device("sim").allocate(8).data()));
}
