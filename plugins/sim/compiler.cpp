#include "sim/compiler.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

namespace yoke::sim {
namespace {

constexpr const char* kOptions =
    "-std=gnu11 -O2 -ftree-vectorize -march=native -ffp-contract=off -fno-math-errno "
    "-fno-trapping-math -fwrapv -fno-strict-aliasing -fno-stack-protector -fPIC -Wno-psabi "
    "-Werror=implicit-function-declaration";

// A waiting program shares its processor with the programs that it waits for.
constexpr std::string_view kPrologue =
    "int sched_yield(void);\n#define YOKE_YIELD() sched_yield()\n#line 1\n";

// Under an emulator, the system's compiler is for another processor than this process's.
#if defined(__x86_64__)
constexpr const char* kProcessorMacro = "#define __x86_64__ ";
#elif defined(__aarch64__)
constexpr const char* kProcessorMacro = "#define __aarch64__ ";
#else
constexpr const char* kProcessorMacro = "#define ";
#endif

[[noreturn]] void system_failed(YokeStatus status, const std::string& what, int code) {
  throw plugin::Failure(status, what + ": " + std::generic_category().message(code));
}

// A private folder for one run of the compiler.
class Workspace {
 public:
  Workspace() {
    const char* parent = std::getenv("TMPDIR");
    path_ = std::string(parent != nullptr && access(parent, W_OK) == 0 ? parent : "/tmp") +
            "/yoke-sim-XXXXXX";
    if (mkdtemp(path_.data()) == nullptr) {
      system_failed(YOKE_UNAVAILABLE, "the C compiler needs a folder like " + path_, errno);
    }
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file(const char* name) const { return path_ + '/' + name; }

  // The result is empty if there is no such file.
  std::string contents(const char* name) const {
    std::ostringstream all;
    all << std::ifstream(file(name), std::ios::binary).rdbuf();
    return all.str();
  }

  // Compiles `text` as a file of that name, and returns what the compiler wrote. Throws its
  // messages as `on_failure`.
  std::string run(const std::string& command, const char* name, std::string_view text,
                  const std::string& options, YokeStatus on_failure = YOKE_INVALID_ARGUMENT) const {
    if (!(std::ofstream(file(name)) << text << std::flush)) {
      system_failed(YOKE_FAILED, "can't write " + file(name), errno);
    }
    std::vector<std::string> words = {command, file(name), "-o", file("result")};
    std::istringstream all(options);
    for (std::string word; all >> word;) words.push_back(word);
    const pid_t child = spawn(words);
    // If the program ignores SIGCHLD there is no status, and only the result shows success.
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    std::string result = contents("result");
    if (status == 0 && !result.empty()) return result;
    throw plugin::Failure(WIFSIGNALED(status) ? YOKE_FAILED : on_failure,
                          "the C compiler \"" + command + "\" failed: " + contents("messages"));
  }

 private:
  pid_t spawn(std::vector<std::string>& words) const {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const std::string messages = file("messages");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, messages.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    // The calling thread may be one of Yoke's, which block every signal.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    const int code =
        posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) {
      system_failed(code == ENOENT || code == EACCES ? YOKE_UNAVAILABLE : YOKE_FAILED,
                    "can't run the C compiler \"" + words[0] + "\" (YOKE_SIM_COMPILER)", code);
    }
    return child;
  }

  std::string path_;
};

// GCC 12's vectoriser fuses products into alternating additions and subtractions, as in a complex
// product, despite -ffp-contract=off.
bool has_unwanted_fusion(const std::string& assembly) {
  return std::ranges::any_of(
      std::array{"\tvfmaddsub", "\tvfmsubadd", "\tfcmla"},
      [&](const char* name) { return assembly.find(name) != std::string::npos; });
}

// dlopen answers a path that it has seen with the library that was there then, and descriptors'
// numbers are reused. So each load spells the path in its own way, with a count in binary.
std::string unique_path_to(int descriptor) {
  static std::atomic<std::uint64_t> loads{0};
  std::string path = "/proc/self/fd/";
  for (std::uint64_t bits = ++loads; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "./" : "//";
  return path + std::to_string(descriptor);
}

// A file in memory can be loaded even where the temporary folder is mounted with noexec.
Program load_program(std::string_view binary, const char* kernel) {
  const int descriptor = memfd_create("yoke-sim-program", MFD_CLOEXEC);
  if (descriptor < 0) system_failed(YOKE_FAILED, "memfd_create", errno);
  const bool written = write(descriptor, binary.data(), binary.size()) == std::ssize(binary);
  void* library = written ? dlopen(unique_path_to(descriptor).c_str(), RTLD_NOW) : nullptr;
  close(descriptor);
  if (!written) throw plugin::Failure(YOKE_FAILED, "can't write a program to a file in memory");
  if (library == nullptr) throw plugin::Failure(YOKE_INVALID_ARGUMENT, dlerror());
  Program program{{library, dlclose}, reinterpret_cast<Program::Kernel>(dlsym(library, kernel))};
  if (program.kernel == nullptr) {
    throw plugin::Failure(YOKE_INVALID_ARGUMENT,
                          "the source has no kernel \"" + std::string(kernel) + '"');
  }
  return program;
}

}  // namespace

// The predefined macros have the compiler's version, and each feature that -march=native found.
std::string Compiler::identity() {
  const std::lock_guard lock(mutex_);
  if (!identity_.empty()) return identity_;
  const std::string macros =
      Workspace().run(command_, "empty.c", "", std::string(kOptions) + " -E -dM", YOKE_UNAVAILABLE);
  constexpr std::string_view kVersion = "#define __VERSION__ ";
  const std::size_t found = macros.find(kVersion);
  if (found == std::string::npos || macros.find(kProcessorMacro) == std::string::npos) {
    throw plugin::Failure(YOKE_UNAVAILABLE,
                          '"' + command_ + "\" is not GCC or Clang for this processor");
  }
  const std::size_t start = found + kVersion.size();
  return identity_ =
             "C compiler " + macros.substr(start, macros.find('\n', start) - start) +
             ", features " +
             std::to_string(std::hash<std::string>()(macros + kOptions + std::string(kPrologue)));
}

Program Compiler::compile(const YokeSource& source) {
  if (source.binary != nullptr) {
    try {
      return load_program({static_cast<const char*>(source.binary), source.binary_bytes},
                          source.kernel);
    } catch (const plugin::Failure&) {  // NOLINT(bugprone-empty-catch): the source is compiled.
    }
  }
  identity();
  const std::string text = std::string(kPrologue) + source.text;
  std::string assembly = Workspace().run(command_, "kernel.c", text, std::string(kOptions) + " -S");
  if (has_unwanted_fusion(assembly)) {
    assembly = Workspace().run(command_, "kernel.c", text,
                               std::string(kOptions) + " -S -fno-tree-vectorize");
  }
  // The C library comes with libm, and leaving it out shortens the link.
  const std::string binary =
      Workspace().run(command_, "kernel.s", assembly, "-shared -nostdlib -lm -lgcc");
  Program program = load_program(binary, source.kernel);
  if (source.save != nullptr) source.save(source.context, binary.data(), binary.size());
  return program;
}

}  // namespace yoke::sim
