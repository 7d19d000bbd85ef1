#include "cli/new/new.hpp"

#include <filesystem>

#include "base/fail.hpp"
#include "cli/new/samples.hpp"
#include "cli/output.hpp"
#include "cli/run/run.hpp"
#include "device/plugin.hpp"
#include "os/files.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;
using detail::fail;

constexpr const char* kProject = R"(cmake_minimum_required(VERSION 3.22)
project(yoke_{0} {1})

# The hint is the Yoke that wrote this project. CMAKE_PREFIX_PATH comes before it.
find_package(yoke REQUIRED HINTS {3})

add_library(yoke_{0} MODULE {2})
target_link_libraries(yoke_{0} PRIVATE yoke::hooks)
)";

constexpr const char* kSteps = R"(    cmake -S {0} -B {0}/build
    cmake --build {0}/build
    yoke conform {0}/build/libyoke_{1}.so
)";

constexpr const char* kReadme = R"(# {0}

A Yoke device plugin. Build it and have it judged:

{1}
Programs find it as `yoke::device("{0}")` once its folder is in `YOKE_PLUGIN_PATH`.
)";

std::string cmake_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (std::string_view("\\\"$;").find(letter) != std::string_view::npos) quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

void new_plugin(const std::string& name, const std::string& language) {
  if (!detail::is_plugin_name(name)) {
    fail(ErrorCode::invalid_argument, "\"{}\" can't name a plugin: use 1 to 63 of a-z, 0-9 and _",
         name);
  }
  std::error_code error;
  if (!fs::create_directory(name, error) && (error || !fs::is_empty(name))) {
    fail(ErrorCode::invalid_argument, "cannot make the folder {}: {}", name,
         error ? error.message() : "it exists and is not empty");
  }

  const bool in_c = language == "c";
  std::string source = in_c ? kSampleInC : kSampleInCpp;
  const std::string sample_name = in_c ? "\"minimal\"" : "\"minimal_cpp\"";
  source.replace(source.find(sample_name), sample_name.size(), '"' + name + '"');
  const std::string file = name + (in_c ? ".c" : ".cpp");
  const std::string prefix = fs::path(own_executable()).parent_path().parent_path();

  const auto write = [&](const std::string& path, const std::string& text) {
    detail::replace_file(name + '/' + path, text);
  };
  write(file, source);
  write("CMakeLists.txt",
        fmt::format(kProject, name, in_c ? "C" : "CXX", file, cmake_string(prefix)));
  write("README.md", fmt::format(kReadme, name, fmt::format(kSteps, ".", name)));
  write(".gitignore", "/build/\n");
  print(fmt::format("Wrote {}/{}. Build it and have it judged:\n\n{}", name, file,
                    fmt::format(kSteps, name, name)));
}

}  // namespace yoke::cli
