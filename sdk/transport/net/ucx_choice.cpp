#include "transport/net/ucx_choice.hpp"

#include <dlfcn.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "transport/net/net_driver.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kUcxLibraryVariable = "YOKE_UCX_LIBRARY";
constexpr const char* kMachinesUcx = "libucp.so.0";
// The wheel's copy has names of its own, so that nothing else in the process gets it by accident.
constexpr const char* kWheelsUcx = "libucp.yoke.so.0";

// Loading UCX installs handlers for these, which are the program's business.
void* load_keeping_signals(const char* name) {
  constexpr std::array kSignals = {SIGILL, SIGSEGV, SIGBUS, SIGFPE, SIGHUP};
  std::array<struct sigaction, kSignals.size()> actions{};
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], nullptr, &actions[i]);
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  sigaltstack(&stack, nullptr);
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &actions[i], nullptr);
  return library;
}

// A second UCX would bind to the symbols of the first, if those are global, and both would patch
// mmap. So Yoke shares the one that the program has.
void* programs_ucx() {
  Dl_info holder{};
  const void* symbol = dlsym(RTLD_DEFAULT, "ucp_init_version");
  const bool is_global = symbol != nullptr && dladdr(symbol, &holder) != 0;
  return dlopen(is_global ? holder.dli_fname : kMachinesUcx, RTLD_NOW | RTLD_NOLOAD);
}

void warn_of_unused_rdma(const std::string& cause) {
  static std::once_flag warned;
  std::call_once(warned, [&] {
    std::fprintf(stderr,
                 "yoke: using TCP although this machine has RDMA ports, since those need the "
                 "machine's own UCX (%s). Install it, name it in %s, or choose an interface with "
                 "%s.\n",
                 cause.c_str(), kUcxLibraryVariable, kInterfaceVariable);
  });
}

}  // namespace

std::vector<std::string> rdma_ports() {
  namespace fs = std::filesystem;
  std::vector<std::string> ports;
  std::error_code absent;
  for (const fs::path& adapter : fs::directory_iterator("/sys/class/infiniband", absent)) {
    for (const fs::path& port : fs::directory_iterator(adapter / "ports", absent)) {
      ports.push_back(adapter.filename().string() + ":" + port.filename().string());
    }
  }
  return ports;
}

void* load_ucx() {
  if (const auto chosen = read_setting(kUcxLibraryVariable)) {
    if (void* library = load_keeping_signals(chosen->c_str())) return library;
    fail(ErrorCode::unavailable, "{} names a UCX that cannot be loaded: {}", kUcxLibraryVariable,
         dlerror());
  }
  if (void* library = programs_ucx()) return library;
  // UCX's RDMA transports are built for the machine's rdma-core, so the wheel has none.
  const bool has_rdma = !rdma_ports().empty();
  if (!has_rdma) {
    if (void* library = load_keeping_signals(kWheelsUcx)) return library;
  }
  if (void* library = load_keeping_signals(kMachinesUcx)) return library;
  const std::string cause = dlerror();
  void* library = has_rdma ? load_keeping_signals(kWheelsUcx) : nullptr;
  if (library == nullptr)
    fail(ErrorCode::unavailable, "ranks on several hosts need UCX: {}", cause);
  if (!device_setting()) warn_of_unused_rdma(cause);
  return library;
}

}  // namespace yoke::detail
