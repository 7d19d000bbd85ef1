#include "common/arena.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <yoke/plugin.hpp>

#include <cerrno>
#include <system_error>

namespace yoke::plugin {
namespace {

// A multiple of every page size. Ranges start and end on it, so a hole frees whole pages.
constexpr std::uint64_t kSpacing = std::uint64_t{2} << 20;

std::uint64_t spaced(std::uint64_t bytes) { return (bytes + kSpacing - 1) / kSpacing * kSpacing; }

}  // namespace

void* map(std::uint64_t bytes, int protection, int flags, int file, std::uint64_t offset) {
  void* address = mmap(nullptr, bytes, protection, flags, file, static_cast<off_t>(offset));
  if (address != MAP_FAILED) return address;
  const int number = errno;
  throw Failure(number == ENOMEM ? YOKE_OUT_OF_MEMORY : YOKE_FAILED,
                "mmap: " + std::generic_category().message(number));
}

Arena::Range Arena::allocate(std::uint64_t bytes) {
  const std::uint64_t size = spaced(bytes);
  const std::lock_guard lock(mutex_);
  const auto gap = gaps_by_size_.lower_bound({size, 0});
  const bool on_top = gap == gaps_by_size_.end();
  if (on_top && !grow_to(top_ + size)) return {};
  const std::uint64_t offset = on_top ? top_ : gap->second;
  void* address = map(bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_, offset);
  if (on_top) {
    top_ += size;
  } else {
    add_gap(offset + size, remove_gap(offset));
  }
  return {address, offset};
}

bool Arena::grow_to(std::uint64_t length) {
  if (length <= length_) return true;
  if (file_ < 0) {
    file_ = memfd_create(label_, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file_ < 0) return false;
    fcntl(file_, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL);
  }
  // Passing this limit would raise SIGXFSZ.
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  if (length > limit.rlim_cur || ftruncate(file_, static_cast<off_t>(length)) != 0) return false;
  length_ = length;
  return true;
}

void Arena::release(const Range& range, std::uint64_t bytes) {
  munmap(range.address, bytes);
  recycle(range.offset, bytes);
}

void Arena::recycle(std::uint64_t offset, std::uint64_t bytes) {
  std::uint64_t end = offset + spaced(bytes);
  if (!punch(offset, end - offset)) return;
  const std::lock_guard lock(mutex_);
  if (gaps_.contains(end)) end = remove_gap(end);
  const auto above = gaps_.lower_bound(offset);
  if (above != gaps_.begin() && std::prev(above)->second == offset) {
    offset = std::prev(above)->first;
    remove_gap(offset);
  }
  if (end == top_) {
    top_ = offset;
  } else {
    add_gap(offset, end);
  }
}

bool Arena::punch(std::uint64_t offset, std::uint64_t bytes) const {
  return fallocate(file_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset),
                   static_cast<off_t>(bytes)) == 0;
}

void Arena::abandon() {
  if (file_ >= 0) close(file_);
  file_ = -1;
  length_ = top_ = 0;
  gaps_.clear();
  gaps_by_size_.clear();
}

void Arena::add_gap(std::uint64_t begin, std::uint64_t end) {
  if (begin == end) return;
  gaps_.emplace(begin, end);
  gaps_by_size_.emplace(end - begin, begin);
}

std::uint64_t Arena::remove_gap(std::uint64_t begin) {
  const std::uint64_t end = gaps_.extract(begin).mapped();
  gaps_by_size_.erase({end - begin, begin});
  return end;
}

}  // namespace yoke::plugin
