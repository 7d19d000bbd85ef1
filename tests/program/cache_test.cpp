#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <yoke/plugin.hpp>

#include <filesystem>
#include <fstream>
#include <thread>

#include "support/memory.hpp"
#include "support/ranks.hpp"

using namespace yoke;
using namespace yoke::test;
namespace fs = std::filesystem;

namespace {

// A plugin whose binary for a source is that source. Device 1 has another compiler than device 0,
// device 2 has none, and device 3 describes no dialect.
struct Echo {
  static constexpr const char* name = "echo";
  static constexpr std::uint32_t flags = YOKE_PLUGIN_THREAD_SAFE;
  static inline std::atomic<int> compiles, releases;
  static inline std::atomic<bool> binaries_fail;

  static void count(std::int32_t* count) { *count = 4; }
  static void describe(std::int32_t device, YokeDeviceInfo* info) {
    plugin::set_text(info->name, "Echo");
    plugin::set_text(info->identity, "echo-" + std::to_string(device));
    info->dialect = device == 3 ? 0 : YOKE_DIALECT_OPENCL;
    info->largest_group = 8;
  }
  static YokeStatus allocate(std::int32_t /*device*/, std::uint32_t /*flags*/,
                             YokeMemory* /*memory*/) {
    return YOKE_OUT_OF_MEMORY;
  }
  static void release(std::int32_t /*device*/, const YokeMemory* /*memory*/) {}
  static void copy(std::int32_t /*device*/, const YokePointer* /*destination*/,
                   const YokePointer* /*source*/, std::uint64_t /*bytes*/) {}

  static void compile(std::int32_t /*device*/, const YokeSource* source, YokeProgram* program) {
    const std::string_view text = source->text;
    if (source->binary == nullptr) {
      ++compiles;
      if (source->save != nullptr) source->save(source->context, text.data(), text.size());
    } else {
      if (text != std::string_view(static_cast<const char*>(source->binary), source->binary_bytes))
        std::abort();
      if (binaries_fail) throw plugin::Failure(YOKE_FAILED, "the driver chokes on it");
    }
    *program = reinterpret_cast<YokeProgram>(&releases);
  }
  static void launch(std::int32_t /*device*/, YokeStream /*stream*/, const YokeLaunch* /*task*/) {}
  static void release_program(std::int32_t /*device*/, YokeProgram /*program*/) { ++releases; }
  static void identify_compiler(std::int32_t device, char* text, std::size_t size) {
    if (device == 2) throw plugin::Failure(YOKE_UNAVAILABLE, "libecho is missing");
    std::snprintf(text, size, "echo %d", device);
  }
};

Device echo(int index = 0) {
  static const Hooks registered = register_plugin(plugin::entry<Echo>);
  return registered.device(index);
}

// Returns whether the plugin had to compile it.
bool is_compiled(const std::string& source, const std::string& kernel = "k",
                 std::uint32_t group_size = 1, int index = 0) {
  const int before = Echo::compiles;
  const Program program(echo(index), source, kernel, group_size);
  return Echo::compiles != before;
}

// An empty cache, in place of the one that the tests share.
class OwnCache {
 public:
  OwnCache() {
    std::string pattern = fs::temp_directory_path() / "yoke-cache-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    root = pattern;
    folder = root / "cache/programs";
    for (const char* name : {"YOKE_CACHE_DIR", "YOKE_CACHE_SIZE", "XDG_CACHE_HOME", "HOME"}) {
      const char* value = std::getenv(name);
      saved_.emplace_back(name, value != nullptr ? value : "");
      unsetenv(name);
    }
    setenv("YOKE_CACHE_DIR", folder.parent_path().c_str(), 1);
  }
  OwnCache(const OwnCache&) = delete;
  OwnCache& operator=(const OwnCache&) = delete;
  ~OwnCache() {
    for (const auto& [name, value] : saved_) setenv(name, value.c_str(), 1);
    std::error_code ignored;
    fs::remove_all(root, ignored);
  }

  std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

  fs::path root;
  fs::path folder;

 private:
  std::vector<std::pair<const char*, std::string>> saved_;
};

}  // namespace

TEST_CASE("a cached program serves only the same source, kernel, group size and compiler") {
  const OwnCache cache;
  for (const bool is_first : {true, false}) {
    CHECK(is_compiled("ab", "c") == is_first);
    CHECK(is_compiled("ax", "c") == is_first);
    CHECK(is_compiled("ab", "x") == is_first);
    CHECK(is_compiled("ab", "c", 2) == is_first);
    CHECK(is_compiled("ab", "c", 1, 1) == is_first);
  }
  CHECK(cache.files().size() == 5);
}

TEST_CASE("a damaged entry of the cache is compiled again and replaced") {
  const OwnCache cache;
  is_compiled("another source");
  const fs::path other = cache.root / "other";
  fs::rename(cache.files().at(0), other);
  is_compiled("the source");
  const fs::path entry = cache.files().at(0);
  const std::vector<std::function<void()>> damages = {
      [&] { fs::resize_file(entry, 0); },
      [&] { fs::resize_file(entry, fs::file_size(entry) - 1); },
      [&] { fs::resize_file(entry, std::uintmax_t{1} << 32); },
      [&] { std::fstream(entry).seekp(-1, std::ios::end) << '!'; },
      [&] { fs::rename(other, entry); },
      [&] { fs::remove(entry), mkfifo(entry.c_str(), 0600); },
      [&] { fs::remove_all(cache.root); }};
  for (const auto& damage : damages) {
    damage();
    CHECK(is_compiled("the source"));
    CHECK(!is_compiled("the source"));
  }
}

TEST_CASE("a cached binary on which the plugin fails is compiled from its source") {
  const OwnCache cache;
  is_compiled("source");
  Echo::binaries_fail = true;
  CHECK(is_compiled("source"));
  Echo::binaries_fail = false;
  CHECK(!is_compiled("source"));
}

TEST_CASE("the cache is private, and nothing that another user can write is loaded") {
  const OwnCache cache;
  const mode_t mask = umask(0);
  is_compiled("source");
  umask(mask);
  const fs::path entry = cache.files().at(0);
  CHECK(fs::status(cache.folder).permissions() == fs::perms::owner_all);
  CHECK(fs::status(entry).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  for (const fs::path& path : {entry, cache.folder}) {
    for (const fs::perms write : {fs::perms::group_write, fs::perms::others_write}) {
      fs::permissions(path, write, fs::perm_options::add);
      CHECK(is_compiled("source"));
      fs::permissions(path, write, fs::perm_options::remove);
      CHECK(!is_compiled("source"));
    }
    // Only root can give a file away.
    if (chown(path.c_str(), geteuid() + 1, getegid()) == 0) CHECK(is_compiled("source"));
  }
}

TEST_CASE("the cache is where its setting, XDG_CACHE_HOME or HOME says, or is off") {
  const OwnCache cache;
  setenv("HOME", cache.root.c_str(), 1);
  setenv("YOKE_CACHE_DIR", "off", 1);
  CHECK((is_compiled("source") && is_compiled("source")));
  CHECK((fs::is_empty(cache.root) && !fs::exists("off")));
  unsetenv("YOKE_CACHE_DIR");
  is_compiled("source");
  CHECK(!fs::is_empty(cache.root / ".cache/yoke/programs"));
  setenv("XDG_CACHE_HOME", (cache.root / "a/b").c_str(), 1);
  is_compiled("source");
  CHECK(!fs::is_empty(cache.root / "a/b/yoke/programs"));
}

TEST_CASE("a cache that has no place, or can't be written, costs only time") {
  const OwnCache cache;
  is_compiled("kept");
  fs::permissions(cache.folder, fs::perms::owner_write, fs::perm_options::remove);
  CHECK((is_compiled("new") && !is_compiled("kept")));
  fs::permissions(cache.folder, fs::perms::owner_all);

  const std::size_t entries = cache.files().size();
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{10, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &full);
  const bool compiled_twice = is_compiled("no room") && is_compiled("no room");
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK((compiled_twice && cache.files().size() == entries));

  setenv("YOKE_CACHE_DIR", (cache.files().at(0) / "below a file").c_str(), 1);
  CHECK((is_compiled("kept") && is_compiled("kept")));
  unsetenv("YOKE_CACHE_DIR");
  CHECK((is_compiled("kept") && is_compiled("kept")));
}

TEST_CASE("a full cache drops the programs that were used longest ago, and no other files") {
  const OwnCache cache;
  setenv("YOKE_CACHE_SIZE", "500K", 1);
  const auto source = [](char letter) { return std::string(100'000, letter); };
  is_compiled("small");
  std::ofstream(cache.folder / "notes") << "mine";
  for (const char letter : {'a', 'b', 'c', 'd', 'a', 'e'}) {
    for (const fs::path& file : cache.files()) {
      fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    }
    is_compiled(source(letter));
  }
  CHECK(cache.files().size() == 5);
  CHECK(fs::exists(cache.folder / "notes"));
  for (const char letter : {'a', 'c', 'd', 'e'}) CHECK(!is_compiled(source(letter)));
  CHECK(is_compiled(source('b')));

  setenv("YOKE_CACHE_SIZE", "plenty", 1);
  require_error(ErrorCode::invalid_argument, {"YOKE_CACHE_SIZE", "plenty"},
                [] { is_compiled("source"); });
}

TEST_CASE("threads that race for the same entries each get a whole binary") {
  const OwnCache cache;
  const Device device = echo();
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (char letter = 'a'; letter < 'k'; ++letter) {
          const Program program(device, std::string(200'000, letter), "k", 1);
        }
      });
    }
  }
  CHECK(cache.files().size() == 10);
  CHECK(!is_compiled(std::string(200'000, 'a')));
}

TEST_CASE("the log says whether a program was compiled or loaded") {
  setenv("YOKE_LOG", "debug", 1);
  on_each_process({1}, [](int /*rank*/) {
    const OwnCache cache;
    const int saved = dup(STDERR_FILENO);
    const int file = memfd_create("log", 0);
    dup2(file, STDERR_FILENO);
    is_compiled("source", "sum");
    is_compiled("source", "sum");
    dup2(saved, STDERR_FILENO);
    std::ifstream lines("/proc/self/fd/" + std::to_string(file));
    const std::string text(std::istreambuf_iterator<char>(lines), {});
    const std::size_t loaded = text.find("echo:0: program \"sum\" loaded from the cache in ");
    REQUIRE(loaded != std::string::npos);
    REQUIRE(text.find("echo:0: program \"sum\" compiled in ") < loaded);
  });
  unsetenv("YOKE_LOG");
}

TEST_CASE("a missing compiler and a bad description are told apart") {
  CHECK(!compiler_of(echo(2)));
  require_error(ErrorCode::unsupported, {"echo:2", "libecho is missing"},
                [] { is_compiled("source", "k", 1, 2); });
  require_error(ErrorCode::bad_plugin, {"echo:3", "dialect 0"}, [] { compiler_of(echo(3)); });
  for (const std::uint32_t size : {0, 9}) {
    require_error(ErrorCode::invalid_argument, {"group size", "1 to 8"},
                  [&] { is_compiled("source", "k", size); });
  }
}

TEST_CASE("a destroyed program goes back to its plugin, once every stream has passed it") {
  const OwnCache cache;
  const Stream stream = echo().create_stream();
  echo().synchronize();
  const int before = Echo::releases;
  std::atomic<bool> open = false;
  stream.call([&] { open.wait(false); });
  for (int i = 0; i < 3; ++i) is_compiled("source");
  CHECK(Echo::releases == before);
  open = true;
  open.notify_all();
  echo().synchronize();
  CHECK(Echo::releases == before + 3);
}
