// The vendor's compiler and libraries, which are opened when they are first needed.
#pragma once

#include <yoke/plugin.hpp>

#include <optional>
#include <vector>

namespace yoke::gpu {

class SharedLibrary {
 public:
  // Opens one of the `files` that has the function `mark`. It looks in the folders of the setting
  // LIBRARY_PATH, then among what the process has loaded, then where the dynamic linker does, and
  // last in pip's wheels and the toolkit. Throws YOKE_UNAVAILABLE if there is none, or if the
  // setting DISABLE has `name`. The library is never closed.
  SharedLibrary(const plugin::Host& host, const std::string& name,
                const std::vector<std::string>& files, const char* mark);

  // Throws YOKE_UNAVAILABLE if the library lacks it.
  template <class Signature>
  Signature* function(const std::string& name) const {
    return reinterpret_cast<Signature*>(symbol(name));
  }
  const std::string& path() const { return path_; }

 private:
  void* symbol(const std::string& name) const;

  void* handle_ = nullptr;
  std::string path_;
};

// Throws unless the setting DISABLE names only the vendor's libraries.
void check_disabled_libraries(const plugin::Host& host);

// Declares a function in a struct whose first member is `SharedLibrary library`. The build machine
// may lack the library's header, so an enum is an int here, and a handle is a void*.
#define GPU_FOREIGN(name, ...) \
  std::add_pointer_t<__VA_ARGS__> name = library.function<__VA_ARGS__>(#name)

// Returns such a struct, or logs why the library can't be had.
template <class Functions, class... Arguments>
std::optional<Functions> open_optional(const plugin::Host& host, const Arguments&... arguments) {
  try {
    return Functions{SharedLibrary(host, arguments...)};
  } catch (const plugin::Failure& failure) {
    host.log(YOKE_LOG_INFO, failure.what());
    return std::nullopt;
  }
}

}  // namespace yoke::gpu
