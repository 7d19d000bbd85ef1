#include "program/binary_cache.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/numbers.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace yoke::detail {
namespace {

// An entry's name is the digest of its key. It holds the digest of that name and the binary, and
// then the binary.
constexpr std::size_t kDigestLength = 64;

// Returns BLAKE2b-256 in hexadecimal digits. Each part's length is hashed too.
std::string digest_of(std::initializer_list<std::string_view> parts) {
  if (sodium_init() < 0) fail(ErrorCode::system, "libsodium cannot start");
  std::array<unsigned char, kDigestLength / 2> digest{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (const std::string_view part : parts) {
    const std::uint64_t length = part.size();
    crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(&length),
                              sizeof length);
    crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(part.data()), length);
  }
  crypto_generichash_final(&state, digest.data(), digest.size());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

// Returns nothing if the cache is turned off, or has no place.
std::optional<std::string> cache_root() {
  if (auto chosen = read_setting("YOKE_CACHE_DIR")) {
    return lower_case(*chosen) == "off" ? std::nullopt : chosen;
  }
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "/yoke"}, std::pair{"HOME", "/.cache/yoke"}}) {
    const std::string base = read_setting(variable).value_or("");
    if (!base.starts_with('/')) continue;
    // Under sudo, folders of root's in a user's home would lock that user out.
    struct stat status {};
    if (geteuid() == 0 && stat(base.c_str(), &status) == 0 && status.st_uid != 0) break;
    return base + below;
  }
  return std::nullopt;
}

// The cache holds code that gets run, so nobody but this user and root may be able to write it.
bool is_trusted(const struct stat& status) {
  return (status.st_uid == geteuid() || status.st_uid == 0) &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void log_cache_failure(const char* action, const std::string& path) {
  log(Level::info, "cannot {} the cache of programs in {}: {}", action, path,
      std::generic_category().message(errno));
}

Descriptor open_cache_folder(const std::string& path) {
  for (std::size_t end = 0; end != std::string::npos && access(path.c_str(), F_OK) != 0;) {
    end = path.find('/', end + 1);
    mkdir(path.substr(0, end).c_str(), 0700);
  }
  Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (!folder || fstat(folder.get(), &status) != 0) {
    log_cache_failure("open", path);
    return {};
  }
  if (is_trusted(status)) return folder;
  log(Level::warning, "the cache of programs in {} is not used, since another user can write it",
      path);
  return {};
}

std::uint64_t bytes_on_disk(std::uint64_t size) { return round_up(size + 1, 4 * kKiB); }

}  // namespace

std::uint64_t cache_limit() {
  const std::string text = read_setting("YOKE_CACHE_SIZE").value_or("1G");
  if (const auto bytes = parse_bytes(text)) return *bytes;
  fail(ErrorCode::invalid_argument, "YOKE_CACHE_SIZE is \"{}\", but must be a size, such as 500M",
       text);
}

CacheEntry::CacheEntry(std::initializer_list<std::string_view> key) : limit_(cache_limit()) {
  const std::optional<std::string> root = cache_root();
  if (!root || limit_ == 0) return;
  path_ = *root + "/programs";
  folder_ = open_cache_folder(path_);
  name_ = digest_of(key);
}

std::string CacheEntry::load() const {
  if (!folder_) return {};
  const Descriptor file(
      openat(folder_.get(), name_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) return {};
  std::string bytes;
  if (S_ISREG(status.st_mode) && is_trusted(status) &&
      static_cast<std::uint64_t>(status.st_size) <= limit_) {
    bytes.resize(static_cast<std::size_t>(status.st_size));
    const ssize_t count = read(file.get(), bytes.data(), bytes.size());
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  if (bytes.size() <= kDigestLength ||
      !bytes.starts_with(digest_of({name_, std::string_view(bytes).substr(kDigestLength)}))) {
    log(Level::info, "{}/{} is damaged, or another user can write it", path_, name_);
    return {};
  }
  // The time of the last change stands for the last use, since few file systems keep that.
  futimens(file.get(), nullptr);
  return bytes.substr(kDigestLength);
}

void CacheEntry::store(std::string_view binary) const {
  const std::uint64_t size = kDigestLength + binary.size();
  // Writing past the process's limit on the size of a file would end it with a signal.
  rlimit largest{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &largest);
  if (!folder_ || bytes_on_disk(size) > limit_ || size > largest.rlim_cur) return;

  // Ranks on other hosts may share the folder, so a process ID would not be unique. The digest
  // reveals a file that a crash has left incomplete, so no fsync is needed.
  const std::string draft =
      fmt::format("{}.{:08x}{:08x}", name_, randombytes_random(), randombytes_random());
  const int folder = folder_.get();
  const Descriptor file(
      openat(folder, draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file || write_all(file.get(), digest_of({name_, binary})) != 0 ||
      write_all(file.get(), binary) != 0 ||
      renameat(folder, draft.c_str(), folder, name_.c_str()) != 0) {
    log_cache_failure("write", path_);
    unlinkat(folder, draft.c_str(), 0);
    return;
  }

  // Listing a full folder is slow, so a process does it at its first entry, and then whenever it
  // has added a sixteenth of the limit.
  static std::atomic<std::uint64_t> added{UINT64_MAX / 2};
  if ((added += bytes_on_disk(size)) <= limit_ / 16) return;
  added = 0;
  evict();
}

void CacheEntry::remove() const {
  if (folder_) unlinkat(folder_.get(), name_.c_str(), 0);
}

// Removes the least recently used entries and abandoned drafts, and leaves room for what this
// process may add before it looks again.
void CacheEntry::evict() const {
  struct File {
    std::pair<std::int64_t, std::int64_t> used;
    std::uint64_t bytes;
    std::string name;
  };
  const auto close_listing = [](DIR* listing) { closedir(listing); };
  const std::unique_ptr<DIR, decltype(close_listing)> listing(opendir(path_.c_str()));
  if (!listing) return;
  std::vector<File> files;
  std::uint64_t total = 0;
  while (const dirent* found = readdir(listing.get())) {
    const std::string name = found->d_name;
    struct stat status {};
    if (name.substr(0, name.find('.')).size() != kDigestLength ||
        name.find_first_not_of("0123456789abcdef.") != std::string::npos ||
        fstatat(folder_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      continue;
    }
    const std::uint64_t bytes = bytes_on_disk(static_cast<std::uint64_t>(status.st_size));
    total += bytes;
    if (name != name_)
      files.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, bytes, name});
  }
  std::ranges::sort(files, {}, &File::used);
  for (const File& file : files) {
    if (total <= limit_ - limit_ / 16) return;
    unlinkat(folder_.get(), file.name.c_str(), 0);
    total -= file.bytes;
  }
}

}  // namespace yoke::detail
