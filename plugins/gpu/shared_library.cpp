#include "gpu/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "gpu/runtime.hpp"

namespace yoke::gpu {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> entries_of(const char* list, char separator) {
  std::vector<std::string> entries;
  std::istringstream text(list != nullptr ? list : "");
  for (std::string entry; std::getline(text, entry, separator);) {
    if (!entry.empty()) entries.push_back(entry);
  }
  return entries;
}

fs::path file_that_holds(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fname : "";
}

std::vector<std::string> usual_folders() {
  // pip puts each of NVIDIA's wheels in site-packages/nvidia/NAME/lib. This plugin may be in
  // site-packages/torch_yoke/lib/yoke, and PyTorch may have loaded one of those wheels.
  std::vector<fs::path> wheels = {
      file_that_holds(reinterpret_cast<void*>(&usual_folders)).parent_path() / "../../../nvidia"};
  const auto note = [](dl_phdr_info* loaded, std::size_t, void* found) {
    const fs::path root = fs::path(loaded->dlpi_name).parent_path().parent_path().parent_path();
    if (root.filename() != "nvidia") return 0;
    static_cast<std::vector<fs::path>*>(found)->push_back(root);
    return 1;
  };
  dl_iterate_phdr(note, &wheels);

  std::vector<std::string> folders = {
      file_that_holds(reinterpret_cast<void*>(&GPU(GetDeviceCount))).parent_path()};
  for (const fs::path& root : wheels) {
    std::error_code ignored;
    for (const auto& wheel : fs::directory_iterator(root, ignored)) {
      folders.push_back(wheel.path() / "lib");
    }
  }
  const char* const chosen = std::getenv(vendor::kToolkitVariable);
  for (const char* toolkit : {chosen, vendor::kToolkit}) {
    if (toolkit == nullptr) continue;
    for (const char* folder : {"lib64", "lib"}) folders.push_back(fs::path(toolkit) / folder);
  }
  return folders;
}

}  // namespace

SharedLibrary::SharedLibrary(const plugin::Host& host, const std::string& name,
                             const std::vector<std::string>& files, const char* mark) {
  if (std::ranges::count(entries_of(host.setting("disable"), ','), name) != 0) {
    throw plugin::Failure(YOKE_UNAVAILABLE, "the setting DISABLE turns off " + name);
  }
  std::string reason;
  const auto opens = [&](const fs::path& folder, int flags = 0) {
    return std::ranges::any_of(files, [&](const std::string& file) {
      handle_ = dlopen((folder / file).c_str(), RTLD_NOW | RTLD_LOCAL | flags);
      if (handle_ != nullptr && dlsym(handle_, mark) != nullptr) return true;
      const char* error = dlerror();
      if (error != nullptr && flags == 0 && folder.empty() && file == files.front()) reason = error;
      return false;
    });
  };
  const bool found = std::ranges::any_of(entries_of(host.setting("library_path"), ':'), opens) ||
                     opens("", RTLD_NOLOAD) || opens("") ||
                     std::ranges::any_of(usual_folders(), opens);
  if (!found) {
    throw plugin::Failure(YOKE_UNAVAILABLE, "there is no " + name + " (" + reason +
                                                "); the setting LIBRARY_PATH can name its folder");
  }
  path_ = file_that_holds(dlsym(handle_, mark));
  host.log(YOKE_LOG_DEBUG, name + " is " + path_);
}

void* SharedLibrary::symbol(const std::string& name) const {
  void* found = dlsym(handle_, name.c_str());
  if (found == nullptr) throw plugin::Failure(YOKE_UNAVAILABLE, path_ + " has no " + name);
  return found;
}

void check_disabled_libraries(const plugin::Host& host) {
  for (const std::string& name : entries_of(host.setting("disable"), ',')) {
    if (std::ranges::count(entries_of(vendor::kLibraries, ','), name) != 0) continue;
    throw plugin::Failure(YOKE_INVALID_ARGUMENT, "its setting DISABLE has \"" + name +
                                                     "\", which is none of " + vendor::kLibraries);
  }
}

}  // namespace yoke::gpu
