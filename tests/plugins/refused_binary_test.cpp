// Yoke's cache hands a plugin only intact binaries, so this calls the hooks itself.
#include <yoke/plugin.h>
#include <yoke/hooks.hpp>
#include <yoke/program.hpp>

#include <dlfcn.h>

#include "support/subject.hpp"

namespace yoke::test {

TEST_CASE("a plugin compiles the source only if it can't load the binary", "[refused_binary]") {
  const bool in_c = compiler_of(subject()).value().dialect == Dialect::c;
  // A plugin that is loaded already gives the same tables again, and keeps its first host.
  void* library = dlopen(subject().hooks().path().c_str(), RTLD_NOW | RTLD_NOLOAD);
  const YokePlugin* plugin =
      reinterpret_cast<decltype(&yoke_plugin_entry)>(dlsym(library, "yoke_plugin_entry"))(nullptr);
  const YokeProgramHooks& hooks = *plugin->tables->programs;

  const auto saved_with = [&](const std::string& binary) {
    std::string saved;
    const YokeSource source{
        .struct_size = sizeof source,
        .text = in_c ? "void run(void) {}" : "kernel void run(global char* p, ulong word) {}",
        .kernel = "run",
        .group_size = 1,
        .binary = binary.data(),
        .binary_bytes = binary.size(),
        .save =
            [](void* context, const void* bytes, std::uint64_t count) {
              static_cast<std::string*>(context)->assign(static_cast<const char*>(bytes), count);
            },
        .context = &saved};
    YokeProgram program = nullptr;
    REQUIRE(hooks.compile(plugin->state, 0, &source, &program) == YOKE_OK);
    REQUIRE(hooks.release_program(plugin->state, 0, program) == YOKE_OK);
    return saved;
  };
  const std::string binary = saved_with(std::string(1000, 'x'));
  REQUIRE(!binary.empty());
  CHECK(saved_with(binary).empty());
}

}  // namespace yoke::test
