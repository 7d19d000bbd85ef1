// What sim's compiler and library do beyond the conformance rules.
#include <yoke/program.hpp>

#include <unistd.h>

#include <cmath>
#include <csignal>
#include <filesystem>

#include "support/subject.hpp"

namespace yoke::test {
namespace {

// Compiles statements on `float* x`, runs them as one group, and returns what became of `values`.
std::vector<float> run_in_c(const std::string& statements, std::vector<float> values) {
  const Stream stream = device("sim").create_stream();
  const Program program(stream.device(),
                        "void run(char* const* p, const void* words, unsigned long long group) {\n"
                        "float* x = (float*)(p[0] + *(const long*)words);\n" +
                            statements + "\n}",
                        "run", 1);
  const Buffer buffer = stream.allocate(4 * values.size());
  stream.copy(buffer.data(), values.data(), buffer.size());
  program.launch(stream, 1, std::array<const void*, 1>{buffer.data()}, {});
  stream.copy(values.data(), buffer.data(), buffer.size());
  stream.synchronize();
  return values;
}

}  // namespace

TEST_CASE("sim's programs each keep their own code, and leave no file or descriptor behind") {
  std::string folder = std::filesystem::temp_directory_path() / "yoke-programs-XXXXXX";
  setenv("TMPDIR", mkdtemp(folder.data()), 1);
  setenv("YOKE_CACHE_DIR", "off", 1);
  const Program alive(device("sim"), "void run(void) {}", "run", 1);
  REQUIRE(run_in_c("*x = 1;", {0})[0] == 1);
  const int descriptors = open_descriptors();
  for (int i = 2; i < 5; ++i) REQUIRE(run_in_c("*x = " + std::to_string(i) + ";", {0})[0] == i);
  require_error(ErrorCode::invalid_argument, {"no_such_name"},
                [] { run_in_c("no_such_name();", {0}); });
  CHECK(open_descriptors() == descriptors);
  CHECK(rmdir(folder.c_str()) == 0);
}

TEST_CASE("sim compiles in a program that ignores SIGCHLD") {
  setenv("YOKE_CACHE_DIR", "off", 1);
  std::signal(SIGCHLD, SIG_IGN);
  CHECK(run_in_c("*x += 1;", {1})[0] == 2);
  require_error(ErrorCode::invalid_argument, {"no_such_name"},
                [] { run_in_c("*x = no_such_name;", {0}); });
}

TEST_CASE("sim's kernels may have large arrays, and call the C library") {
  CHECK(run_in_c("float all[65536]; __builtin_memset(all, 0, (unsigned long)x[0]);"
                 "all[(int)x[1]] += 27; *x = __builtin_cbrtf(all[(int)x[2]]);",
                 {262144, 65535, 65535})[0] == 3);
}

TEST_CASE("sim fuses no product in a loop that adds and subtracts by turns") {
  setenv("YOKE_CACHE_DIR", "off", 1);
  // The square of this needs more bits than an f32 has, so a fused result is not 0.
  const float root = 1 + std::ldexp(1.0F, -20);
  std::vector<float> values(192, root);
  for (int i = 0; i < 64; ++i) values[128 + i] = (i % 2 == 0 ? root : -root) * root;
  values = run_in_c(
      "for (int i = 0; i < 64; i += 2) { x[i] = x[i] * x[64 + i] - x[128 + i];"
      "x[i + 1] = x[i + 1] * x[65 + i] + x[129 + i]; }",
      values);
  values.resize(64);
  CHECK(values == std::vector<float>(64));
}

TEST_CASE("sim has no compiler if its setting names none, or turns programs off") {
  for (const auto& [name, value] : {std::pair{"YOKE_SIM_COMPILER", "/no/such/cc"},
                                    {"YOKE_SIM_COMPILER", "true"},
                                    {"YOKE_SIM_COMPILER", "cc -O2"},
                                    {"YOKE_SIM_DISABLE", "programs"}}) {
    INFO(value);
    setenv(name, value, 1);
    require_in_child([] { return !compiler_of(device("sim")); });
    unsetenv(name);
  }
  CHECK(compiler_of(device("sim")).value().dialect == Dialect::c);
}

TEST_CASE("sim's library sums in an order of its own, and declines some tasks") {
  // Returns the sum of the first `depth` of these, or -1 if the library declines.
  const auto sum_of = [](std::uint64_t depth, DType type) {
    const Stream stream = device("sim").create_stream();
    std::array<float, 5> values = {1, 0x1p30F, -0x1p30F, 1, -1};
    const Buffer buffer = stream.allocate(sizeof values);
    const auto* all = static_cast<const float*>(buffer.data());
    stream.copy(buffer.data(), values.data(), sizeof values);
    const bool taken = try_library(stream, Matmul{.result = {all + 4, 0, 1, 1},
                                                  .left = {all, 0, 3, 1},
                                                  .right = {all + 3},
                                                  .depth = depth,
                                                  .type = type});
    stream.copy(values.data(), buffer.data(), sizeof values);
    stream.synchronize();
    ENSURE(taken == (values[4] != -1));
    return values[4];
  };
  setenv("YOKE_SIM_DISABLE", "library", 1);
  require_in_child([&] { return sum_of(3, DType::f32) == -1; });
  unsetenv("YOKE_SIM_DISABLE");
  // From left to right, the 1 would be lost.
  CHECK(sum_of(3, DType::f32) == 1);
  CHECK(sum_of(1, DType::f32) == -1);
  CHECK(sum_of(3, DType::f16) == -1);
}

}  // namespace yoke::test
