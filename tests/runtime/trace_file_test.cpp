#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "os/files.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("a trace that reaches the limit on file size ends whole, and the program goes on") {
  const auto file = std::filesystem::temp_directory_path() / ("yoke-" + std::to_string(getpid()));
  require_in_child([&] {
    setenv("YOKE_TRACE", file.c_str(), 1);
    // Standard error may be a file too, which the limit would hit.
    close(STDERR_FILENO);
    const rlimit limit{4096, 4096};
    setrlimit(RLIMIT_FSIZE, &limit);
    const Buffer buffer = device("cpu").allocate(1);
    for (int round = 0; round < 1000; ++round) copy(buffer.data(), "x", 1);
    shutdown();
    return true;
  });
  CHECK(detail::read_text_file(file, 4096).ends_with("]}\n"));
  std::filesystem::remove(file);
}
