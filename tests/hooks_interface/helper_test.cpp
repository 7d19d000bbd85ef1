#include <yoke/plugin.hpp>

#include "support/catch.hpp"

using namespace yoke;

namespace {

std::string last_message;

const YokeHost kHost = {sizeof(YokeHost),
                        YOKE_ABI_MAJOR,
                        YOKE_ABI_MINOR,
                        nullptr,
                        [](YokeStatus status, const char* message) {
                          last_message = message;
                          return status;
                        },
                        [](const char* plugin, const char* /*key*/) { return plugin; }};

struct Thrower {
  static constexpr const char* name = "thrower";
  static constexpr std::uint32_t flags = YOKE_PLUGIN_ONE_THREAD;

  explicit Thrower(plugin::Host host) : setting(host.setting("key")) {}
  void count(std::int32_t* count) const { *count = static_cast<std::int32_t>(setting.size()); }
  static YokeStatus synchronize(std::int32_t device) {
    if (device == 1) throw plugin::Failure(YOKE_DEVICE_LOST, "fell off the bus");
    if (device == 2) throw std::bad_alloc();
    if (device == 3) throw std::logic_error("a bug");
    if (device == 4) throw 4;
    return YOKE_NOT_READY;
  }
  std::string setting;
};

struct ThrowsInConstructor {
  static constexpr const char* name = "stillborn";
  ThrowsInConstructor() { throw std::runtime_error("bad setting"); }
};

}  // namespace

TEST_CASE("the C++ helper makes hooks of a class's methods and statuses of its exceptions") {
  const YokePlugin& made = *plugin::entry<Thrower>(&kHost);
  CHECK(made.flags == YOKE_PLUGIN_ONE_THREAD);
  CHECK(made.lookup->describe == nullptr);
  CHECK(made.tables->streams == nullptr);
  std::int32_t count = 0;
  CHECK(made.lookup->count(made.state, &count) == YOKE_OK);
  CHECK(count == 7);
  CHECK(made.lookup->synchronize(made.state, 0) == YOKE_NOT_READY);
  CHECK(made.lookup->synchronize(made.state, 1) == YOKE_DEVICE_LOST);
  CHECK(last_message == "fell off the bus");
  CHECK(made.lookup->synchronize(made.state, 2) == YOKE_OUT_OF_MEMORY);
  CHECK(made.lookup->synchronize(made.state, 3) == YOKE_FAILED);
  CHECK(last_message == "a bug");
  CHECK(made.lookup->synchronize(made.state, 4) == YOKE_FAILED);
}

TEST_CASE("a plugin class whose constructor throws refuses to load, with the reason") {
  CHECK(plugin::entry<ThrowsInConstructor>(&kHost) == nullptr);
  CHECK(last_message == "bad setting");
}
