// What the opencl and level_zero plugins do with programs, beyond the conformance rules.
#include <yoke/program.hpp>

#include "support/subject.hpp"

namespace yoke::test {
namespace {

constexpr const char* kWordsAndHead =
    "struct Parameters { ulong offset; };\n"
    "kernel void count(global char* p, struct Parameters words)";
constexpr const char* kCountingBody = "{ ((global uint*)(p + words.offset))[get_group_id(0)]++; }";

void require_counts(const std::string& source) {
  const Stream stream = subject().create_stream();
  const Program program(subject(), source, "count", 1);
  std::array<std::uint32_t, 3> counts{};
  const Buffer buffer = stream.allocate(sizeof counts);
  copy(buffer.data(), counts.data(), sizeof counts);
  for (const std::uint32_t groups : {1, 2}) {
    program.launch(stream, groups, std::array<const void*, 1>{buffer.data()}, {});
  }
  stream.synchronize();
  copy(counts.data(), buffer.data(), sizeof counts);
  REQUIRE(counts == std::array<std::uint32_t, 3>{2, 1, 0});
}

}  // namespace

TEST_CASE("a kernel in OpenCL C runs once for each launch", "[.program_runs]") {
  // Yoke's own kernels begin with a macro like this one.
  require_counts(
      "struct Parameters { ulong offset; };\n"
      "#define BEGIN kernel void count(global char* p, struct Parameters words) {\n"
      "// count(a, b) follows\nint helper(void) { return 1; }\nBEGIN" +
      std::string(kCountingBody) + "}");
}

TEST_CASE("a kernel's body may come from a macro, beside a comment like it", "[.program_macro]") {
  require_counts(std::string("#define BODY ") + kCountingBody + "\n/* count() { */\n" +
                 kWordsAndHead + " BODY");
}

TEST_CASE("a bad source in OpenCL C fails with its line", "[.program_error]") {
  require_error(ErrorCode::invalid_argument, {":2:", "no_such_name"}, [] {
    const Program bad(subject(), std::string(kWordsAndHead) + "{ no_such_name; }", "count", 1);
  });
}

TEST_CASE("a device that can't run programs has no compiler", "[.no_compiler]") {
  REQUIRE(!compiler_of(subject()));
  require_error(ErrorCode::unsupported, {subject().name()}, [] {
    const Program none(subject(), std::string(kWordsAndHead) + kCountingBody, "count", 1);
  });
}

}  // namespace yoke::test
