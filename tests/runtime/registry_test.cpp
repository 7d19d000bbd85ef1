#include <sys/stat.h>
#include <unistd.h>
#include <yoke/plugin.hpp>
#include <yoke/yoke.hpp>

#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;
namespace fs = std::filesystem;

namespace {

std::string fixture(const std::string& name) { return FIXTURES "/libyoke_" + name + ".so"; }

struct Folder {
  Folder() { fs::create_directory(path); }
  ~Folder() { fs::remove_all(path); }
  fs::path path = fs::temp_directory_path() / ("yoke-test-" + std::to_string(getpid()));
};

void require_refusal(const std::string& path, const std::string& cause) {
  require_error(ErrorCode::bad_plugin, {path, cause}, [&] { load_plugin(path); });
}

void require_round_trip(const std::string& where) {
  const Data data = random_elements(DType::u8, 1000, 1);
  REQUIRE(difference(DType::u8, data, Placed(where, data).read()) == "");
}

// Records the threads that call it, and how many at once.
template <std::uint32_t Flags>
struct Watcher {
  static constexpr const char* name = Flags == 0 ? "serial" : "bound";
  static constexpr std::uint32_t flags = Flags;
  static inline std::atomic<int> inside;
  static inline std::atomic<bool> overlapped;
  static inline std::set<std::thread::id> threads;

  static void visit() {
    if (++inside > 1) overlapped = true;
    threads.insert(std::this_thread::get_id());
    std::this_thread::yield();
    --inside;
  }
  static void count(std::int32_t* count) { *count = (visit(), 1); }
  static void describe(std::int32_t, YokeDeviceInfo*) { visit(); }
  static void allocate(std::int32_t, std::uint32_t, YokeMemory* memory) {
    memory->handle = (visit(), &inside);
  }
  static void release(std::int32_t, const YokeMemory*) { visit(); }
  static void copy(std::int32_t, const YokePointer*, const YokePointer*, std::uint64_t) { visit(); }

  static void call_from_many_threads() {
    const Device device = register_plugin(plugin::entry<Watcher>).device(0);
    std::vector<std::jthread> callers(4);
    for (auto& caller : callers) {
      caller = std::jthread([&] {
        const Buffer buffer = device.allocate(1);
        for (int i = 0; i < 300; ++i) yoke::copy(buffer.data(), &i, 1);
      });
    }
  }
};

}  // namespace

TEST_CASE("a device's name opens that plugin alone, from beside the library") {
  setenv("YOKE_PLUGIN_PATH", FIXTURES, 1);
  const int before = mappings(FIXTURES);
  const Device cpu = device("cpu");
  CHECK(cpu == device("cpu:0"));
  CHECK(cpu.name() == "cpu:0");
  CHECK(cpu.info().host_addressable);
  CHECK(mappings("yoke/libyoke_cpu.so") > 0);
  CHECK(mappings(FIXTURES) == before);
}

TEST_CASE("plugins from the search path, a path and the program work together",
          "[full under TSan]") {
  setenv("YOKE_PLUGIN_PATH", ":/no/such/folder::" FIXTURES "/", 1);
  setenv("YOKE_ALPHA_DEVICES", "3", 1);
  toy();
  const Hooks beta = load_plugin(fixture("beta"));
  CHECK(beta == hooks("beta"));
  CHECK(beta == load_plugin(FIXTURES "/./libyoke_beta.so"));
  CHECK(hooks("alpha").device_count() == 3);
  CHECK(hooks("toy").path().empty());

  const Data data = random_elements(DType::u8, 5 << 20, 1);
  const std::vector<std::string> memories = {"malloc", "cpu", "alpha:2", "beta", "toy:0", "toy:1"};
  for (const std::string& from : memories) {
    const Placed source(from, data, 1);
    for (const std::string& to : memories) {
      INFO(from << " to " << to);
      const Placed destination(to, Data(data.size()), 2);
      yoke::copy(destination.data(), source.data(), data.size());
      REQUIRE(difference(DType::u8, data, destination.read()) == "");
    }
  }
}

TEST_CASE("a file that can't be a plugin gives an error with the file and the cause") {
  require_refusal("/no/such/libyoke_x.so", "No such file");
  require_refusal(fixture("no_entry"), "yoke_plugin_entry");
  require_refusal(fixture("no_release"), "no release hook");
  require_refusal(fixture("other_major"), "version 2.0");
  require_refusal(fixture("refuses"), "needs a newer host");
  require_refusal(fixture("partial_table"), "no export_memory hook");
  require_refusal(fixture("partial_programs"), "no compile hook");
  require_refusal(fixture("undefined_symbol"), "vendor_device_count");
  require_refusal(fixture("missing_dependency"), "libvendor_runtime.so");

  const Folder folder;
  require_refusal(folder.path, "not a shared library");
  const std::string file = folder.path / "libyoke_x.so";
  std::ofstream(file) << std::string(200, 'x');
  require_refusal(file, "not a shared library");
  fs::copy_file(fixture("alpha"), file, fs::copy_options::overwrite_existing);
  fs::resize_file(file, 5000);
  require_refusal(file, "truncated");
  std::fstream(file).seekp(18).put(2);
  require_refusal(file, "another kind of processor");
  fs::remove(file);
  mkfifo(file.c_str(), 0600);
  require_refusal(file, "not a shared library");
}

TEST_CASE("a repeated name is refused with both files, and the first plugin stays") {
  const Folder folder;
  const std::string twin = folder.path / "libyoke_twin.so";
  fs::copy_file(fixture("alpha"), twin);
  const Hooks first = load_plugin(fixture("alpha"));
  require_error(ErrorCode::bad_plugin, {twin, "libyoke_alpha.so", "already taken"},
                [&] { load_plugin(twin); });
  CHECK(hooks("alpha") == first);
}

TEST_CASE("plugins with shorter and longer structs than the host's work") {
  for (const std::string name : {"older", "newer"}) {
    load_plugin(fixture(name));
    require_round_trip(name);
  }
}

TEST_CASE("bad plugins don't stop the others") {
  setenv("YOKE_PLUGIN_PATH", FIXTURES, 1);
  const auto found = find_plugins();
  CHECK(std::ranges::count_if(found, [](auto& plugin) { return !plugin.hooks; }) == 8);
  require_round_trip("alpha");
  require_round_trip("cpu");
  require_error(ErrorCode::bad_plugin, {"no release hook"}, [] { device("no_release"); });
  require_error(ErrorCode::unavailable, {"no \"driver\""}, [] { device("no_driver"); });
}

TEST_CASE("a wrong device name says what is wrong") {
  require_error(ErrorCode::invalid_argument, {"\"cuba\"", "cpu", "YOKE_PLUGIN_PATH"},
                [] { device("cuba"); });
  require_error(ErrorCode::invalid_argument, {"cpu:1", "1 device"}, [] { device("cpu:1"); });
  for (const char* name : {"", ":0", "cpu:", "cpu:x", "cpu:-1", "cpu:0:0", "cpu:4294967296"}) {
    require_error(ErrorCode::invalid_argument, {name}, [&] { device(name); });
  }
}

TEST_CASE("a device is initialised once, by its first use") {
  ToyControls& controls = toy();
  const Device device = yoke::device("toy:1");
  CHECK(device.info().identity == "toy-1");
  CHECK(controls.inits == 0);
  {
    std::vector<std::jthread> users(4);
    for (auto& user : users) user = std::jthread([&] { device.allocate(1); });
  }
  CHECK(controls.inits == 1);
}

TEST_CASE("hooks are called one at a time, and on one thread if the plugin asks") {
  Watcher<0>::call_from_many_threads();
  CHECK(!Watcher<0>::overlapped);
  using Bound = Watcher<YOKE_PLUGIN_ONE_THREAD>;
  Bound::call_from_many_threads();
  CHECK(Bound::threads.size() == 1);
  require_error(ErrorCode::bad_plugin, {"serial", "already registered"},
                [] { register_plugin(plugin::entry<Watcher<0>>); });
}

TEST_CASE("a forked child may use a fork-safe plugin until its parent has") {
  const Device cpu = device("cpu");
  const Device alpha = load_plugin(fixture("alpha")).device(0);
  require_in_child([&] {
    return cpu.allocate(1).data() != nullptr &&
           throws(ErrorCode::failed_precondition, [&] { alpha.allocate(1); });
  });

  Buffer buffer = cpu.allocate(4 << 20);
  *static_cast<int*>(buffer.data()) = 42;
  require_in_child([&] {
    buffer = {};
    return throws(ErrorCode::failed_precondition, [&] { cpu.empty_cache(); }) &&
           throws(ErrorCode::failed_precondition, [&] { cpu.allocate(1); });
  });
  CHECK(*static_cast<int*>(buffer.data()) == 42);
}

TEST_CASE("a buffer may be freed by a static destructor") {
  static Buffer made_before_the_library_was_used;
  made_before_the_library_was_used = device("cpu").allocate(100);
  CHECK(made_before_the_library_was_used.size() == 100);
}
