#include "common/links.hpp"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <yoke/element.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <filesystem>
#include <random>
#include <string>
#include <system_error>
#include <vector>

namespace yoke::plugin {
namespace {

constexpr std::uint64_t kRingBytes = 128 << 10;

std::string file_name(std::uint64_t token) { return "yoke-links-" + std::to_string(token); }

// The file is reached through its maker's descriptor, which works across network namespaces.
int open_links(const Links::Id& id) {
  const std::string path =
      "/proc/" + std::to_string(id.process) + "/fd/" + std::to_string(id.descriptor);
  std::error_code ignored;
  if (std::filesystem::read_symlink(path, ignored).string().find(file_name(id.token)) ==
      std::string::npos) {
    throw std::runtime_error("rank 0 has gone, or is on another machine");
  }
  return open(path.c_str(), O_RDWR | O_CLOEXEC);
}

yoke_value load_element(const std::byte* from, YokeType type) {
  yoke_value value{};
  std::memcpy(&value, from, yoke_size_of(type));
  return yoke_accumulator(type, value);
}

}  // namespace

struct alignas(64) Links::Member {
  std::atomic<std::uint32_t> doorbell;
  std::atomic<std::uint32_t> stage;
};

struct alignas(64) Links::Ring {
  std::atomic<std::uint64_t> written;
  std::atomic<std::uint64_t> read;
  std::byte bytes[kRingBytes];
};

Links::Id Links::make_id() {
  std::random_device random;
  const std::uint64_t token = std::uint64_t{random()} << 32 | random();
  const int descriptor = memfd_create(file_name(token).c_str(), MFD_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "making the links");
  return {getpid(), descriptor, token};
}

Links::Links(const Id& id, int rank, int ranks)
    : rank_(rank), ranks_(ranks), size_(ranks * (sizeof(Member) + ranks * sizeof(Ring))) {
  const int file = rank == 0 && id.process == getpid() ? id.descriptor : open_links(id);
  void* mapping = MAP_FAILED;
  if (file >= 0 && ftruncate(file, static_cast<off_t>(size_)) == 0) {
    mapping = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  if (mapping == MAP_FAILED) {
    const int cause = errno;
    if (file >= 0) close(file);
    throw std::system_error(cause, std::generic_category(), "mapping the links");
  }
  descriptor_ = file;
  mapping_ = static_cast<std::byte*>(mapping);
}

Links::~Links() {
  munmap(mapping_, size_);
  close(descriptor_);
}

Links::Member& Links::member(int rank) const { return reinterpret_cast<Member*>(mapping_)[rank]; }

Links::Ring& Links::ring(int from, int to) const {
  return reinterpret_cast<Ring*>(mapping_ + ranks_ * sizeof(Member))[from * ranks_ + to];
}

void Links::wake(int rank) const {
  ++member(rank).doorbell;
  syscall(SYS_futex, &member(rank).doorbell, FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
}

void Links::sleep(std::uint32_t seen) const {
  syscall(SYS_futex, &member(rank_).doorbell, FUTEX_WAIT, seen, nullptr, nullptr, 0);
}

void Links::reach(std::uint32_t stage) { member(rank_).stage = stage; }

bool Links::has_reached(int rank, std::uint32_t stage) const { return member(rank).stage >= stage; }

bool Links::all_reached(std::uint32_t stage) const {
  return std::all_of(&member(0), &member(ranks_),
                     [&](const Member& other) { return other.stage >= stage; });
}

void Links::abort() {
  aborted_ = true;
  wake(rank_);
}

void Links::wait_for_abort() const {
  for (;;) {
    const std::uint32_t seen = member(rank_).doorbell;
    if (aborted_) return;
    sleep(seen);
  }
}

// Returns whether any bytes moved.
bool Links::advance(Transfer& transfer, bool sends) {
  if (transfer.bytes == 0) return false;
  Ring& link = sends ? ring(rank_, transfer.peer) : ring(transfer.peer, rank_);
  std::atomic<std::uint64_t>& position = sends ? link.written : link.read;
  const std::uint64_t held = link.written - link.read;
  const std::uint64_t at = position % kRingBytes;
  const std::uint64_t bytes =
      std::min({transfer.bytes, sends ? kRingBytes - held : held, kRingBytes - at});
  if (bytes == 0) return false;
  std::memcpy(sends ? link.bytes + at : transfer.data, sends ? transfer.data : link.bytes + at,
              bytes);
  position += bytes;
  transfer.data += bytes;
  transfer.bytes -= bytes;
  wake(transfer.peer);
  return true;
}

void Links::exchange(std::span<Transfer> sends, std::span<Transfer> receives) {
  const auto is_done = [](const Transfer& transfer) { return transfer.bytes == 0; };
  for (;;) {
    const std::uint32_t seen = member(rank_).doorbell;
    if (aborted_) return;
    bool moved = false;
    for (Transfer& transfer : sends) moved |= advance(transfer, true);
    for (Transfer& transfer : receives) moved |= advance(transfer, false);
    if (std::ranges::all_of(sends, is_done) && std::ranges::all_of(receives, is_done)) return;
    if (!moved) sleep(seen);
  }
}

void Links::all_gather(std::byte* input, std::byte* output, std::uint64_t bytes) {
  std::vector<Transfer> sends;
  std::vector<Transfer> receives;
  for (int peer = 0; peer < ranks_; ++peer) {
    sends.push_back({peer, input, bytes});
    receives.push_back({peer, output + peer * bytes, bytes});
  }
  exchange(sends, receives);
}

void Links::broadcast(std::byte* input, std::byte* output, std::uint64_t bytes, int root) {
  std::vector<Transfer> sends;
  for (int peer = 0; rank_ == root && peer < ranks_; ++peer) sends.push_back({peer, input, bytes});
  Transfer receive{root, output, bytes};
  exchange(sends, {&receive, 1});
}

void Links::reduce(std::byte* input, std::byte* output, std::uint64_t count, YokeType type,
                   YokeOp op, bool scatters) {
  const std::uint64_t size = yoke_size_of(type);
  const std::uint64_t total = count * size;
  std::vector<std::byte> pieces(ranks_ * std::min(total, kRingBytes));
  for (std::uint64_t done = 0; done < total; done += kRingBytes) {
    const std::uint64_t bytes = std::min(total - done, kRingBytes);
    std::vector<Transfer> sends;
    std::vector<Transfer> receives;
    for (int peer = 0; peer < ranks_; ++peer) {
      sends.push_back({peer, input + (scatters ? peer * total : 0) + done, bytes});
      receives.push_back({peer, &pieces[peer * bytes], bytes});
    }
    exchange(sends, receives);
    if (aborted_) return;
    for (std::uint64_t at = 0; at < bytes; at += size) {
      std::byte* const result = output + done + at;
      std::memcpy(result, &pieces[(ranks_ - 1) * bytes + at], size);
      for (int peer = ranks_ - 2; peer >= 0; --peer) {
        const yoke_value next = load_element(&pieces[peer * bytes + at], type);
        const yoke_value value =
            yoke_element(type, yoke_combine(type, op, load_element(result, type), next));
        std::memcpy(result, &value, size);
      }
    }
  }
}

}  // namespace yoke::plugin
