#include "support/file_store.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <fstream>

#include "base/format.hpp"
#include "os/handles.hpp"
#include "support/catch.hpp"

namespace yoke::test {

FileStore::FileStore(const std::filesystem::path& folder, const std::string& name)
    : folder_(folder / name) {
  std::filesystem::create_directory(folder_);
}

std::filesystem::path FileStore::file_of(const std::string& key) const {
  std::string name = "key-";
  for (const unsigned char letter : key) {
    name += std::isalnum(letter) != 0 ? std::string(1, letter) : fmt::format("%{:02x}", letter);
  }
  return folder_ / name;
}

void FileStore::set(const std::string& key, const std::string& value) {
  // A reader must never see half a value.
  const auto draft = folder_ / fmt::format("draft-{}", gettid());
  ENSURE(std::ofstream(draft) << value << std::flush);
  std::filesystem::rename(draft, file_of(key));
}

std::optional<std::string> FileStore::get(const std::string& key, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  detail::Descriptor changes;
  while (true) {
    if (std::ifstream file{file_of(key)}) return std::string(std::istreambuf_iterator(file), {});
    const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
    if (waited.count() >= seconds) return std::nullopt;
    if (!changes) {
      changes = detail::Descriptor(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
      ENSURE(inotify_add_watch(changes.get(), folder_.c_str(), IN_MOVED_TO) >= 0);
      continue;  // The key may have come before the watch began.
    }
    pollfd watched{changes.get(), POLLIN, 0};
    poll(&watched, 1, static_cast<int>(std::ceil(1000 * std::min(seconds - waited.count(), 60.0))));
    for (std::array<char, 4096> events{};
         ::read(changes.get(), events.data(), events.size()) > 0;) {
    }
  }
}

}  // namespace yoke::test
