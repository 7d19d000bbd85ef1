#include "cpu/shared_heap.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>

#include "cpu/pinned_pages.hpp"

namespace yoke::cpu {
namespace {

constexpr int kReadWrite = PROT_READ | PROT_WRITE;
constexpr int kAnonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
// This is MADV_POPULATE_WRITE, which Linux has had since 5.14 and older headers lack.
constexpr int kPopulateWrite = 23;
// While a range becomes private, this much of it is in memory twice.
constexpr std::uint64_t kPiece = std::uint64_t{8} << 20;

}  // namespace

SharedHeap& SharedHeap::instance() {
  static auto* const heap = new SharedHeap;
  return *heap;
}

SharedHeap::SharedHeap() {
  pthread_atfork([] { instance().before_fork(); }, [] { instance().in_parent(); },
                 [] { instance().in_child(); });
}

void* SharedHeap::allocate(std::uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto [address, offset] = arena_.allocate(bytes);
  if (address != nullptr) ranges_[address] = {offset, bytes};
  return address;
}

void SharedHeap::release(void* address, std::uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  munmap(address, bytes);
  if (const auto range = ranges_.extract(address)) arena_.recycle(range.mapped().offset, bytes);
}

std::optional<std::uint64_t> SharedHeap::begin_export(void* address) {
  const std::lock_guard lock(mutex_);
  const auto range = ranges_.find(address);
  if (range == ranges_.end()) return std::nullopt;
  range->second.exported = true;
  return range->second.offset;
}

void SharedHeap::end_export(void* address) {
  const std::lock_guard lock(mutex_);
  if (const auto range = ranges_.find(address); range != ranges_.end()) {
    range->second.exported = false;
  }
}

void SharedHeap::before_fork() noexcept {
  mutex_.lock();
  if (ranges_.empty()) return;
  const std::vector<Extent> all_data = find_data();
  // Finding this out reads /proc, so it waits until a range could become private.
  std::optional<bool> has_pinned_pages;
  for (auto entry = ranges_.begin(); entry != ranges_.end();) {
    const auto& [address, range] = *entry;
    const std::uint64_t end = range.offset + range.bytes;
    std::vector<Extent> data;
    std::uint64_t touched = 0;
    for (auto extent = std::ranges::upper_bound(all_data, range.offset, {}, &Extent::end);
         extent != all_data.end() && extent->begin < end; ++extent) {
      data.push_back({std::max(extent->begin, range.offset), std::min(extent->end, end)});
      touched += data.back().end - data.back().begin;
    }
    const bool dense = touched > range.bytes / 2;
    const bool is_candidate = dense && !range.exported;
    if (is_candidate && !has_pinned_pages.has_value()) has_pinned_pages = may_have_pinned_pages();
    if (is_candidate && has_pinned_pages == false && make_private(address, range)) {
      entry = ranges_.erase(entry);
      continue;
    }
    snapshots_.push_back({address, range.bytes, copy_data(range, data, dense)});
    ++entry;
  }
}

void SharedHeap::in_parent() noexcept {
  for (const Snapshot& snapshot : snapshots_) {
    if (snapshot.copy != MAP_FAILED) munmap(snapshot.copy, snapshot.bytes);
  }
  snapshots_.clear();
  mutex_.unlock();
}

void SharedHeap::in_child() noexcept {
  for (const auto& [address, bytes, copy] : snapshots_) {
    if (copy != MAP_FAILED &&
        mremap(copy, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, address) != MAP_FAILED) {
      continue;
    }
    // A fork can't be failed from here, and a child that only goes on to exec is unharmed by this.
    constexpr std::string_view kNotice =
        "yoke: no memory to copy a cpu buffer for a forked child, which faults if it uses it\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kNotice.data(), kNotice.size());
    mprotect(address, bytes, PROT_NONE);
  }
  snapshots_.clear();
  ranges_.clear();
  arena_.abandon();
  mutex_.unlock();
}

// Returns the file's data extents in ascending order. If the system can't tell, all of the file
// counts as data.
std::vector<SharedHeap::Extent> SharedHeap::find_data() const {
  std::vector<Extent> data;
  for (off_t end = 0;;) {
    const off_t begin = lseek(descriptor(), end, SEEK_DATA);
    if (begin < 0 && errno == ENXIO) return data;
    end = begin < 0 ? -1 : lseek(descriptor(), begin, SEEK_HOLE);
    if (end < 0) return {{0, UINT64_MAX}};
    data.push_back({static_cast<std::uint64_t>(begin), static_cast<std::uint64_t>(end)});
  }
}

// Other threads may be writing meanwhile, and lose nothing: the first step swaps the mapping for a
// private one of the same pages, and the kernel then copies each page as if it had been written to.
bool SharedHeap::make_private(void* address, const Range& range) {
  if (madvise(address, 1, kPopulateWrite) != 0 ||
      mmap(address, range.bytes, kReadWrite, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, descriptor(),
           static_cast<off_t>(range.offset)) == MAP_FAILED) {
    return false;
  }
  for (std::uint64_t at = 0; at < range.bytes; at += kPiece) {
    const std::uint64_t bytes = std::min(kPiece, range.bytes - at);
    // The rest is private all the same, but needs its part of the file for good.
    if (madvise(static_cast<char*>(address) + at, bytes, kPopulateWrite) != 0) return true;
    arena_.punch(range.offset + at, bytes);
  }
  arena_.recycle(range.offset, range.bytes);
  return true;
}

void* SharedHeap::copy_data(const Range& range, const std::vector<Extent>& data, bool dense) const {
  void* copy = mmap(nullptr, range.bytes, kReadWrite, kAnonymous, -1, 0);
  if (copy == MAP_FAILED) return copy;
  if (dense) madvise(copy, range.bytes, MADV_HUGEPAGE);
  for (auto [at, end] : data) {
    while (at < end) {
      const ssize_t bytes = pread(descriptor(), static_cast<char*>(copy) + (at - range.offset),
                                  end - at, static_cast<off_t>(at));
      if (bytes < 0 && errno == EINTR) continue;
      if (bytes <= 0) {
        munmap(copy, range.bytes);
        return MAP_FAILED;
      }
      at += static_cast<std::uint64_t>(bytes);
    }
  }
  return copy;
}

}  // namespace yoke::cpu
