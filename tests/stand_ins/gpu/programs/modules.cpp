#include "gpu/programs/modules.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "engine/groups.hpp"
#include "gpu/programs/entry.hpp"

namespace stand_in::gpu {
namespace {

struct ScratchFolder {
  std::string path = std::filesystem::temp_directory_path() / "stand-in-XXXXXX";

  ScratchFolder() {
    if (mkdtemp(path.data()) == nullptr) throw Refusal{Reason::out_of_memory, "no folder"};
  }
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  void write(const char* name, std::string_view bytes) const {
    std::ofstream(path + name, std::ios::binary) << bytes;
  }
  std::string read(const char* name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path + name, std::ios::binary).rdbuf();
    return bytes.str();
  }
};

using Library = std::shared_ptr<void>;

// A kernel's indices and shared memory are static variables of its library. So launches that run at
// the same time each take a loaded copy of their own.
class Module {
 public:
  Module(int device, std::string_view code) : device_(device), code_(code), idle_{load()} {}

  int device() const { return device_; }

  Library take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return load();
    }
    Library library = std::move(idle_.back());
    idle_.pop_back();
    return library;
  }

  void give_back(Library library) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(library));
  }

 private:
  Library load() const {
    const ScratchFolder folder;
    folder.write("/module.so", code_);
    void* library = dlopen((folder.path + "/module.so").c_str(), RTLD_NOW);
    if (library == nullptr) throw Error::invalid_image;
    return {library, dlclose};
  }

  int device_;
  std::string code_;
  std::mutex mutex_;
  std::vector<Library> idle_;
};

const Entry* entry_in(const Library& library, const std::string& kernel) {
  return static_cast<const Entry*>(dlsym(library.get(), ("stand_in_" + kernel).c_str()));
}

struct ModuleKernel {
  std::shared_ptr<Module> module;
  std::string name;
  Entry entry;
};

struct Modules {
  std::mutex mutex;
  std::map<void*, std::shared_ptr<Module>> loaded;
  std::map<void*, ModuleKernel> kernels;
  std::uintptr_t handles = 0;

  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void* next_handle() { return reinterpret_cast<void*>(++handles * 16); }

  template <class Object>
  Object get(const std::map<void*, Object>& objects, void* handle) {
    const std::lock_guard lock(mutex);
    if (!objects.contains(handle)) throw Refusal{Reason::invalid_handle, "no such handle"};
    return objects.at(handle);
  }
};

Modules& modules() {
  static auto* const instance = new Modules;
  return *instance;
}

}  // namespace

std::optional<std::string> build_module(const char* prefix, const char* library,
                                        const std::string& source, const std::string& target,
                                        const std::vector<std::string>& options, std::string& log) {
  const ScratchFolder folder;
  folder.write("/source", source);
  std::vector<const char*> words = {STAND_IN_PYTHON, "-IS",        STAND_IN_COMPILE,   prefix,
                                    library,         STAND_IN_CXX, folder.path.c_str()};
  for (const std::string& option : options) words.push_back(option.c_str());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 2, (folder.path + "/log").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  if (posix_spawn(&child, words[0], &actions, nullptr, const_cast<char**>(words.data()), environ) ==
      0) {
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  posix_spawn_file_actions_destroy(&actions);
  log = folder.read("/log");
  const std::string code = folder.read("/module.so");
  if (code.empty()) return std::nullopt;
  // The stamp changes with the shim, so that a binary from an older one is refused.
  return STAND_IN_STAMP " " + target + ' ' + std::to_string(code.size()) + ':' + code;
}

void* load_module(const void* binary, const std::function<bool(std::string_view)>& runs_target) {
  check_unsafe_call();
  const auto* text = static_cast<const char*>(binary);
  std::array<char, 64> target{};
  std::size_t bytes = 0;
  int start = 0;
  if (text == nullptr) throw Refusal{Reason::invalid_value, "no binary"};
  if (std::sscanf(text, STAND_IN_STAMP " %63s %zu:%n", target.data(), &bytes, &start) != 2) {
    throw Error::invalid_image;
  }
  if (!runs_target(target.data())) throw Error::no_kernel_image;
  const auto module = std::make_shared<Module>(context(), std::string_view(text + start, bytes));
  wait_inside_the_driver();
  const std::lock_guard lock(modules().mutex);
  return modules().loaded.emplace(modules().next_handle(), module).first->first;
}

void unload_module(void* module) {
  check_unsafe_call();
  const auto found = modules().get(modules().loaded, module);
  if (found->device() != context()) throw Error::invalid_context;
  wait_inside_the_driver();
  const std::lock_guard lock(modules().mutex);
  std::erase_if(modules().kernels, [&](const auto& it) { return it.second.module == found; });
  modules().loaded.erase(module);
}

void* module_kernel(void* module, const char* name) {
  const auto found = modules().get(modules().loaded, module);
  const Library library = found->take();
  const Entry* entry = entry_in(library, name);
  found->give_back(library);
  if (entry == nullptr) throw Error::not_found;
  const std::lock_guard lock(modules().mutex);
  const ModuleKernel kernel{found, name, *entry};
  return modules().kernels.emplace(modules().next_handle(), kernel).first->first;
}

void launch_module_kernel(void* kernel, Shape grid, Shape block, unsigned shared_bytes,
                          void* stream, void** arguments, void** extra) {
  if (grid.y * grid.z * block.y * block.z != 1 || shared_bytes != 0 || extra != nullptr) {
    throw Error::not_supported;
  }
  const ModuleKernel found = modules().get(modules().kernels, kernel);
  if (found.module->device() != context()) {
    throw Refusal{Reason::invalid_handle, "the kernel is not the current device's"};
  }
  std::vector<std::vector<std::byte>> values;
  for (unsigned i = 0; i < found.entry.argument_count; ++i) {
    if (arguments[i] == nullptr) throw Refusal{Reason::invalid_value, "too few arguments"};
    const auto* value = static_cast<const std::byte*>(arguments[i]);
    values.emplace_back(value, value + found.entry.arguments[i].bytes);
  }
  // Only the pointers themselves are checked, and not how far the kernel goes from them.
  enqueue_kernel(found.name, grid.x, block.x, stream, [=](const Reach& reach) {
    auto translated = values;
    std::vector<void*> given;
    for (unsigned i = 0; i < translated.size(); ++i) {
      auto** pointer = reinterpret_cast<void**>(given.emplace_back(translated[i].data()));
      if (found.entry.arguments[i].is_pointer && *pointer != nullptr) *pointer = reach(*pointer, 1);
    }
    const Library library = found.module->take();
    const Entry& entry = *entry_in(library, found.name);
    entry.begin_launch(grid.x, block.x, group_barrier, system_fence);
    run_groups({entry.begin_group, entry.run_item, given.data()}, grid.x, block.x);
    found.module->give_back(library);
  });
}

}  // namespace stand_in::gpu
