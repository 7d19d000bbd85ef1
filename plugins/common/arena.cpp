#include "common/arena.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <yoke/plugin.hpp>

#include <cerrno>
#include <system_error>
#include <utility>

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
  const std::lock_guard lock(mutex_);
  if (file_ < 0) {
    file_ = memfd_create(label_, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file_ < 0) return {};
    fcntl(file_, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL);
  }
  const std::uint64_t end = end_ + spaced(bytes);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  if (end > limit.rlim_cur || ftruncate(file_, static_cast<off_t>(end)) != 0) return {};
  // The file has grown, and can't shrink, whether or not the mapping succeeds.
  const std::uint64_t offset = std::exchange(end_, end);
  return {map(bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_, offset), offset};
}

void Arena::release(const Range& range, std::uint64_t bytes) const {
  munmap(range.address, bytes);
  fallocate(file_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(range.offset),
            static_cast<off_t>(spaced(bytes)));
}

}  // namespace yoke::plugin
