#include <fstream>
#include <list>

#include "conformance/copy_check.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

constexpr std::array<std::size_t, 10> kSizes = {1, 3, 100, 255, 256, 257, 4095, 4097, 100001, kMiB};
constexpr std::uint64_t kImpossible = std::uint64_t{1} << 56;

Copy blocking_copy(Probe& probe) {
  return [&](const YokePointer& to, const YokePointer& from, std::size_t bytes) {
    YOKE_MUST(probe, allocator.copy, &to, &from, bytes);
  };
}

void alignment(Probe& probe) {
  const std::size_t promised = probe.driver().info().alignment;
  std::list<Memory> live;
  for (std::size_t i = 0; i < 4 * kSizes.size(); ++i) {
    const void* address =
        live.emplace_back(probe, probe.size_that_fits(kSizes[i % kSizes.size()])).get()->address;
    probe.check(address_of(address) % promised == 0,
                fmt::format("addresses are multiples of {}, as describe says", promised),
                fmt::format("{} bytes were at {}", live.back().size(), address));
  }
}

void overlap(Probe& probe) {
  std::list<std::pair<Memory, Bytes>> live;
  const auto check = [&](const std::pair<Memory, Bytes>& entry) {
    probe.doing("reading an allocation of {} bytes after others were written", entry.first.size());
    probe.same_bytes("each allocation keeps its own bytes", entry.second, entry.first.read());
  };
  for (std::size_t i = 0; i < 6 * kSizes.size(); ++i) {
    const Bytes data = random_bytes(probe.size_that_fits(kSizes[i * 7 % kSizes.size()]), i);
    live.emplace_back(std::piecewise_construct, std::forward_as_tuple(probe, data),
                      std::tuple(data));
    if (i % 3 != 2) continue;
    const auto victim = std::next(live.begin(), static_cast<long>(i * 5 % live.size()));
    check(*victim);
    live.erase(victim);
  }
  std::ranges::for_each(live, check);
}

void flags(Probe& probe) {
  for (const std::uint32_t flags : {1U, 2U, 3U, 0x80000000U, 0xffffffffU}) {
    probe.doing("allocating with the flags {:#x}", flags);
    const Bytes data = random_bytes(1000, flags);
    probe.same_bytes("what was written is read back", data, Memory(probe, data, flags).read());
  }
}

void addressable(Probe& probe) {
  probe.needs(probe.driver().info().host_addressable, "memory that the host can address");
  const Bytes first = random_bytes(probe.size_that_fits(kMiB), 1);
  const Bytes second = random_bytes(first.size(), 2);
  const Memory memory(probe, first);
  probe.doing("reading and writing through the address, as host_addressable allows");
  auto* address = static_cast<std::byte*>(memory.get()->address);
  probe.same_bytes("the host reads what copy wrote", first, {address, first.size()});
  std::ranges::copy(second, address);
  probe.same_bytes("copy reads what the host wrote", second, memory.read());
}

std::uint64_t used_on_device(Probe& probe) {
  std::uint64_t used = 0;
  std::uint64_t total = 0;
  YOKE_MUST(probe, allocator.memory_use, &used, &total);
  probe.check(used <= total && total != 0, "no more is in use than there is",
              fmt::format("{} of {} bytes were", used, total));
  return used;
}

void release(Probe& probe) {
  const auto mapped = [] {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * page_size();
  };
  std::size_t bytes = probe.size_that_fits(1024 * kMiB);
  for (YokeMemory memory{sizeof memory, bytes, nullptr, nullptr};; memory.bytes = bytes /= 2) {
    if (bytes > 1 && YOKE_TRY(probe, allocator.allocate, 0, &memory).status == YOKE_OUT_OF_MEMORY)
      continue;
    if (memory.address != nullptr || memory.handle != nullptr)
      YOKE_MUST(probe, allocator.release, &memory);
    break;
  }
  // The allocations add up to more than any device has, unless allocating is slow. On a device that
  // overcommits, a leak shows in the process's address space instead.
  const std::size_t before = mapped();
  std::size_t round = 0;
  const auto deadline = std::chrono::steady_clock::now() + Seconds(5);
  for (; round < 400 && (round < 8 || std::chrono::steady_clock::now() < deadline); ++round) {
    probe.doing("allocating {} after {} such allocations were released", format_bytes(bytes),
                round);
    const Memory memory(probe, bytes);
  }
  probe.check(mapped() < before + round * bytes / 2 + 256 * kMiB, "released memory is given back",
              "the process has grown by " + format_bytes(mapped() - before));
}

void use(Probe& probe) {
  probe.needs(probe.tables().allocator.memory_use != nullptr, "memory_use hook");
  const std::size_t bytes = probe.size_that_fits(64 * kMiB);
  std::string seen;
  // Others may be using the device too.
  for (int attempt = 0; attempt < 5; ++attempt) {
    const std::uint64_t before = used_on_device(probe);
    const Memory memory(probe, Bytes(bytes));
    const std::uint64_t after = used_on_device(probe);
    if (after >= before + bytes / 2) return;
    seen = fmt::format("it went from {} to {}", before, after);
  }
  probe.fail(fmt::format("the bytes in use rise with an allocation of {}", bytes), seen);
}

Outcome allocate_too_much(Probe& probe) {
  probe.doing("allocating {}", format_bytes(kImpossible));
  YokeMemory memory{sizeof memory, kImpossible + kMiB, nullptr, nullptr};
  return YOKE_TRY(probe, allocator.allocate, 0, &memory);
}

void out_of_memory(Probe& probe) {
  const Bytes data = random_bytes(1000, 1);
  const Memory earlier(probe, data);
  const Outcome outcome = allocate_too_much(probe);
  probe.check(outcome.status == YOKE_OUT_OF_MEMORY, "YOKE_OUT_OF_MEMORY",
              "it returned: " + outcome.text());
  probe.doing("using the device after it was out of memory");
  probe.same_bytes("earlier memory is kept", data, earlier.read());
  probe.same_bytes("new memory works", data, Memory(probe, data).read());
}

void reason(Probe& probe) {
  const Outcome outcome = allocate_too_much(probe);
  probe.check(!outcome.ok() && !outcome.message.empty(),
              "a failure, with a message for YokeHost.fail", "it returned only: " + outcome.text());
}

void exact(Probe& probe) {
  Bytes host(kCopySizes.back() + kCopyMargin);
  check_copies(probe, host, kCopySizes, blocking_copy(probe));
}

void empty(Probe& probe) {
  Bytes host(kCopyMargin);
  check_copies(probe, host, std::array<std::size_t, 1>{0}, blocking_copy(probe));
}

void blocking(Probe& probe) {
  const Bytes data = random_bytes(probe.size_that_fits(8 * kMiB), 1);
  const Memory memory(probe, data.size());
  const Pinned pinned(probe, data.size());
  Bytes pageable(data.size());
  const Copy copy = blocking_copy(probe);
  for (int attempt = 0; attempt < 2 * Delay::kAttempts; ++attempt) {
    const std::span<std::byte> host = attempt % 2 == 0 ? pinned.bytes() : pageable;
    probe.doing("copying {} {} bytes", data.size(), attempt % 2 == 0 ? "pinned" : "pageable");
    std::ranges::copy(data, host.begin());
    copy(memory.at(), host_pointer(host.data()), data.size());
    host.back() = ~data.back();
    copy(host_pointer(host.data()), memory.at(), data.size());
    // The last byte is checked first, since a copy that is still running reaches it last.
    probe.check(host.back() == data.back(), "copy is done with both ranges when it returns",
                "its last byte was still to be read or written");
    probe.same_bytes("the bytes have arrived when copy returns", data, host);
  }
}

void beside_streams(Probe& probe) {
  probe.needs_parking();
  const Bytes data = random_bytes(1000, 1);
  const Memory memory(probe, data.size());
  const Signal signal(probe);
  const Stream stream(probe);
  signal.park(stream, 1);
  stream.flush();
  probe.doing("copying while a stream waits for a signal");
  memory.write(data);
  probe.same_bytes("what was written is read back", data, memory.read());
  signal.release(1);
}

void pinned(Probe& probe) {
  probe.needs(probe.tables().allocator.allocate_pinned != nullptr, "pinned memory");
  std::list<std::span<std::byte>> live;
  for (const std::size_t bytes : kSizes) {
    void* address = nullptr;
    YOKE_MUST(probe, allocator.allocate_pinned, bytes, &address);
    probe.check(address != nullptr && address_of(address) % 64 == 0,
                "an address that is a multiple of 64",
                fmt::format("{} bytes were at {}", bytes, address));
    probe.doing("writing to {} pinned bytes", bytes);
    std::ranges::copy(random_bytes(bytes, bytes),
                      live.emplace_back(static_cast<std::byte*>(address), bytes).begin());
  }
  for (const auto& memory : live) {
    probe.same_bytes("each allocation keeps its own bytes",
                     random_bytes(memory.size(), memory.size()), memory);
  }
  check_copies(probe, live.back(), std::array<std::size_t, 2>{1, 65539}, blocking_copy(probe));
  for (const auto& memory : live)
    YOKE_MUST(probe, allocator.release_pinned, memory.data(), memory.size());
}

void registration(Probe& probe) {
  probe.needs(probe.tables().allocator.register_host != nullptr, "host registration");
  const Mapping pages = Mapping::anonymous(256 * kKiB);
  const std::span host(pages.data(), pages.size());
  for (const std::uint64_t round : {1, 2}) {
    probe.doing("registering the pages, time {}", round);
    const Bytes data = random_bytes(host.size(), round);
    std::ranges::copy(data, host.begin());
    YOKE_MUST(probe, allocator.register_host, host.data(), host.size());
    probe.same_bytes("registering keeps the contents", data, host);
    check_copies(probe, host, std::array<std::size_t, 1>{65539}, blocking_copy(probe));
    std::ranges::copy(data, host.begin());
    YOKE_MUST(probe, allocator.unregister_host, host.data(), host.size());
    probe.same_bytes("unregistering keeps the contents", data, host);
  }
}

constexpr Rule kMemoryRules[] = {
    {"memory.alignment", "Every address has the alignment that describe gives.", alignment},
    {"memory.overlap", "Live allocations have all their bytes, and share none.", overlap},
    {"memory.flags",
     "allocate takes the shareable and coherent flags, and ignores those that it doesn't know.",
     flags},
    {"memory.addressable", "If describe says so, the host can read and write through an address.",
     addressable},
    {"memory.release", "Released memory can be allocated again.", release},
    {"memory.use", "memory_use follows allocations, within the device's capacity.", use},
    {"errors.out_of_memory",
     "Too large an allocation gives YOKE_OUT_OF_MEMORY, and the device works on.", out_of_memory},
    {"errors.reason", "A hook that fails says why.", reason},
    {"copy.exact", "A copy moves exactly its bytes, in each direction, at any size and offset.",
     exact},
    {"copy.empty", "A copy of 0 bytes succeeds and writes nothing.", empty},
    {"copy.blocking", "When copy returns, the bytes have arrived and the source is free to change.",
     blocking},
    {"copy.beside_streams", "copy waits for no stream.", beside_streams},
    {"pinned.allocate", "Pinned memory is aligned host memory that the device copies to and from.",
     pinned},
    {"pinned.register",
     "Registered pages keep their contents, and can be registered again afterwards.", registration},
};

}  // namespace

std::span<const Rule> memory_rules() { return kMemoryRules; }

}  // namespace yoke::conformance
