// A program whose standard input, output and error are closed.
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "os/handles.hpp"
#include "support/collectives.hpp"
#include "support/hosts.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Runs `action` with all three closed, and requires that they act so afterwards too.
void with_standard_streams_closed(const std::function<void()>& action) {
  std::array<detail::Descriptor, 3> saved;
  for (int number = 0; number < 3; ++number) saved[number] = detail::Descriptor::duplicate(number);
  std::string taken;
  {
    const auto restore = [](std::array<detail::Descriptor, 3>* all) {
      for (int number = 0; number < 3; ++number) dup2((*all)[number].get(), number);
    };
    const std::unique_ptr<decltype(saved), decltype(restore)> restorer(&saved, restore);
    for (int number = 0; number < 3; ++number) close(number);
    action();
    for (int number = 0; number < 3; ++number) {
      const int flags = fcntl(number, F_GETFL);
      if (flags < 0 || ((flags & O_PATH) != 0 && fcntl(number, F_GETFD) == FD_CLOEXEC)) continue;
      taken += std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(number));
    }
  }
  ensure(taken.empty(), "a standard number went to " + taken, __FILE__, __LINE__);
}

bool standard_error_is_reserved() { return fcntl(STDERR_FILENO, F_GETFD) >= 0; }

}  // namespace

TEST_CASE("printing to a closed standard stream fails, and reaches no buffer") {
  for (const char* name : {"cpu", "sim"}) {
    device(name).hooks().init();
    with_standard_streams_closed([&] {
      const Buffer buffer = holding(device(name).allocate(100), Data(100));
      for (int number = 0; number < 3; ++number) ENSURE(write(number, "text", 4) < 0);
      ENSURE(read(buffer.data(), 100) == Data(100));
    });
  }
}

TEST_CASE("nothing that a job opens or receives takes the number of a closed standard stream",
          "[over UCX]") {
  on_each_process({2}, [](int rank) {
    const auto file = std::filesystem::temp_directory_path() / ("yoke-" + std::to_string(getpid()));
    setenv("YOKE_TRACE", file.c_str(), 1);
    const Device sim = device("sim");
    std::optional<Communicator> world;
    with_standard_streams_closed([&] { world = join("120", "sim"); });
    std::filesystem::remove(file);
    const Buffer buffer = holding(sim.allocate(1 << 20), Data(1 << 20, std::byte(rank + 1)));
    world->barrier();
    with_standard_streams_closed([&] {
      world->all_reduce({buffer.data(), buffer.size(), DType::u8}, Op::sum);
      world->duplicate().barrier();
    });
    world->barrier();
    require_holds(buffer.data(), Data(1 << 20, std::byte{3}));
  });
}

TEST_CASE("a stream that is closed after the join is kept from a connection that opens later") {
  on_each_rank({.ranks = 4, .hosts = {0, 0, 1, 1}}, [](Communicator& world) {
    if (world.rank() == 3) {
      with_standard_streams_closed([&] {
        wait_until(standard_error_is_reserved);
        leave_note("closed", "yes");
        world.recv({}, 1);
      });
    } else if (world.rank() == 1) {
      await_note("closed");
      world.send({}, 3);
    }
    world.barrier();
  });
}
