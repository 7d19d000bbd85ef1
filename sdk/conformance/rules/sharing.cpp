#include <fcntl.h>

#include <list>
#include <thread>

#include "conformance/kernel_check.hpp"
#include "conformance/program_check.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

constexpr std::array<std::size_t, 3> kSharedSizes = {2 * kMiB, 300 * kKiB, 2 * kMiB};

// Returns false if the plugin declines.
bool export_memory(Probe& probe, const Memory& memory, YokeShare& share) {
  share = {sizeof share, -1, {}};
  const Outcome outcome = YOKE_TRY(probe, sharing.export_memory, memory.get(), &share);
  if (!outcome.declined()) probe.succeed("sharing.export_memory", outcome);
  return outcome.ok();
}

void exporting(Probe& probe) {
  probe.needs(probe.tables().has_sharing(), "sharing");
  for (std::uint64_t round = 0; round < 3; ++round) {
    const Bytes data = random_bytes(probe.size_that_fits(kSharedSizes[round]), round);
    const Memory memory(probe, data, YOKE_ALLOCATE_SHAREABLE);
    YokeShare share{};
    if (!export_memory(probe, memory, share)) probe.use_default("the plugin declined to export");
    probe.check(share.descriptor == -1 || fcntl(share.descriptor, F_GETFD) >= 0,
                "the descriptor is open, or -1", fmt::format("{} is not open", share.descriptor));
    probe.same_bytes("exporting keeps the contents", data, memory.read());
    YOKE_MUST(probe, sharing.unexport_memory, memory.get(), &share);
    probe.same_bytes("so does ending the export", data, memory.read());
  }
}

// Connects the exporter and the importer, which take turns. If the other process has ended, its
// verdict stands.
class Connection {
 public:
  Connection(Probe& probe, Socket socket, pid_t other)
      : probe_(probe), socket_(std::move(socket)), other_(other) {}

  void send(std::span<const std::byte> bytes = bytes_of('.'), int descriptor = -1) const {
    socket_.send(bytes, descriptor);
  }
  Message receive() const {
    Deadline deadline(Seconds(1e9));
    Message message = socket_.receive(deadline);
    if (message.status == Message::Status::received) return message;
    if (other_ != 0) probe_.finish(other_);
    // The run's first process has ended, so this one is about to be killed.
    for (;;) pause_briefly();
  }

 private:
  Probe& probe_;
  Socket socket_;
  pid_t other_;
};

struct ExportedMemory {
  std::uint64_t bytes;
  YokeShare share;
};

constexpr std::uint64_t kImportersSeed = 20;

void write_to_import(Probe& probe, const Message& message) {
  ExportedMemory exported = record_from<ExportedMemory>(message.bytes).value_or(ExportedMemory{});
  exported.share.descriptor = message.descriptor.get();
  YokeMemory memory{sizeof memory, exported.bytes, nullptr, nullptr};
  YOKE_MUST(probe, sharing.import_writable, &exported.share, &memory);
  probe.doing("writing to memory from import_writable");
  const Bytes data = random_bytes(memory.bytes, kImportersSeed);
  const YokePointer from = host_pointer(data.data());
  const YokePointer to = Memory::pointer_into(memory, 0);
  YOKE_MUST(probe, allocator.copy, &to, &from, data.size());
  YOKE_MUST(probe, sharing.unimport_memory, &std::as_const(memory));
}

void import_all(Probe& probe, const Connection& connection) {
  std::array<YokeMemory, kSharedSizes.size()> imports{};
  std::vector<Message> messages;
  for (YokeMemory& memory : imports) {
    const Message& message = messages.emplace_back(connection.receive());
    ExportedMemory exported = record_from<ExportedMemory>(message.bytes).value_or(ExportedMemory{});
    exported.share.descriptor = message.descriptor.get();
    memory = {sizeof memory, exported.bytes, nullptr, nullptr};
    const Outcome outcome = YOKE_TRY(probe, sharing.import_memory, &exported.share, &memory);
    if (!outcome.ok()) probe.use_default("the import was refused: " + outcome.text());
    probe.check(!message.descriptor || fcntl(message.descriptor.get(), F_GETFD) >= 0,
                "the descriptor stays the host's", "import_memory closed it");
  }
  for (const std::uint64_t round : {0, 10}) {
    for (std::size_t i = 0; i < imports.size(); ++i) {
      probe.doing("reading import {} of {}{}", i + 1, imports.size(),
                  round == 0 ? "" : ", after its owner wrote to it again");
      probe.same_bytes(
          "the importer sees the exporter's memory", random_bytes(imports[i].bytes, round + i),
          Memory::read_at(probe, Memory::pointer_into(imports[i], 0), imports[i].bytes));
    }
    connection.send();
    connection.receive();
  }
  for (const YokeMemory& memory : imports) YOKE_MUST(probe, sharing.unimport_memory, &memory);
  if (probe.tables().sharing.import_writable != nullptr) write_to_import(probe, messages.back());
}

void importing(Probe& probe) {
  auto ends = Socket::pair();
  const pid_t importer = probe.fork([&] {
    ends.first = {};
    import_all(probe, Connection(probe, std::move(ends.second), 0));
  });
  ends.second = {};
  const Connection connection(probe, std::move(ends.first), importer);
  probe.needs(probe.tables().has_sharing(), "sharing");

  std::list<std::pair<Memory, YokeShare>> exports;
  for (std::size_t i = 0; i < kSharedSizes.size(); ++i) {
    const Bytes data = random_bytes(probe.size_that_fits(kSharedSizes[i]), i);
    auto& [memory, share] = exports.emplace_back(
        std::piecewise_construct, std::forward_as_tuple(probe, data, YOKE_ALLOCATE_SHAREABLE),
        std::tuple());
    if (!export_memory(probe, memory, share)) probe.use_default("the plugin declined to export");
    connection.send(bytes_of(ExportedMemory{memory.size(), share}), share.descriptor);
  }
  connection.receive();
  std::uint64_t seed = 10;
  for (const auto& [memory, share] : exports) memory.write(random_bytes(memory.size(), seed++));
  connection.send();
  connection.receive();
  connection.send();
  probe.finish(importer);

  probe.doing("reading an allocation after its importer closed it");
  seed = 10;
  for (const auto& [memory, share] : exports) {
    if (&memory == &exports.back().first && probe.tables().sharing.import_writable != nullptr) {
      probe.same_bytes("the exporter sees what was written through import_writable",
                       random_bytes(memory.size(), kImportersSeed), memory.read());
    } else {
      probe.same_bytes("the exporter's memory is as it was", random_bytes(memory.size(), seed++),
                       memory.read());
    }
    YOKE_MUST(probe, sharing.unexport_memory, memory.get(), &share);
  }
}

void peer(Probe& probe) {
  probe.needs(probe.tables().sharing.enable_peer != nullptr, "peer access");
  if (probe.plugin().count() < 2) probe.skip("the plugin has only one device");
  const int own = probe.device();
  const int other = (own + 1) % probe.plugin().count();
  const Bytes data = random_bytes(100001, 1);
  probe.select_device(other);
  const Memory source(probe, data);
  const Memory target(probe, Bytes(data.size()));

  probe.select_device(own);
  const Outcome outcome = YOKE_TRY(probe, sharing.enable_peer, other);
  if (!outcome.ok()) probe.use_default("peer access was refused: " + outcome.text());
  probe.doing("enabling access to device {} again", other);
  YOKE_MUST(probe, sharing.enable_peer, other);
  probe.doing("copying from and to the memory of device {}", other);
  {
    const Memory middle(probe, data.size());
    const std::array pointers = {target.at(), middle.at(), source.at()};
    YOKE_MUST(probe, allocator.copy, &pointers[1], &pointers[2], data.size());
    YOKE_MUST(probe, allocator.copy, &pointers[0], &pointers[1], data.size());
  }
  check_hooks_reach(probe, source.at());
  probe.select_device(other);
  probe.same_bytes("the bytes arrive", data, target.read());
}

// For each of NUMBER(1) rounds, the kernel waits until the first word has the next number from
// NUMBER(0) on. It answers on the second page, with the second word plus 1 and then that number.
KernelText answering_kernel() {
  return {fmt::format(R"(
      volatile GLOBAL u32* asked = (volatile GLOBAL u32*)p0;
      volatile GLOBAL u32* answer = asked + {};
      for (u32 round = NUMBER(0); round < NUMBER(0) + NUMBER(1); ++round) {{
        while (asked[0] != round) FENCE();
        FENCE();
        answer[1] = asked[1] + 1;
        FENCE();
        answer[0] = round;
        FENCE();
      }})",
                      page_size() / 4),
          1, 2};
}

// The host's side of `answering_kernel`. Its accesses race with the device's on purpose.
class Questions {
 public:
  explicit Questions(Probe& probe) : probe_(probe) {}

  // The result has no address and no handle if the device declines.
  YokeMemory map() const {
    YokeMemory memory{sizeof memory, pages_.size(), nullptr, nullptr};
    const Outcome outcome = YOKE_TRY(probe_, sharing.map_host, pages_.data(), &memory);
    if (outcome.declined()) return {};
    probe_.succeed("sharing.map_host", outcome);
    probe_.check(is_mapped(memory), "map_host gives an address or a handle", "it gave neither");
    return memory;
  }
  static bool is_mapped(const YokeMemory& memory) {
    return memory.address != nullptr || memory.handle != nullptr;
  }

  void converse(const Compiled& program, const YokeMemory& memory, std::uint32_t rounds) {
    const std::uint32_t first = round_ + 1;
    std::atomic<bool> has_ended{false};
    probe_.in_threads(2, [&](int thread) {
      if (thread == 0) {
        program.launch(nullptr, 1, {Memory::pointer_into(memory, 0)}, {first, rounds});
        has_ended = true;
      } else {
        for (std::uint32_t i = 0; i < rounds; ++i) ask(has_ended);
      }
    });
  }

 private:
  __attribute__((no_sanitize("thread"))) void ask(const std::atomic<bool>& has_ended) {
    auto* asked = reinterpret_cast<volatile std::uint32_t*>(pages_.data());
    const volatile std::uint32_t* answer = asked + page_size() / 4;
    const auto question = static_cast<std::uint32_t>(mix(++round_, 1));
    asked[1] = question;
    __sync_synchronize();
    asked[0] = round_;
    while (!has_ended && answer[0] != round_) std::this_thread::yield();
    __sync_synchronize();
    probe_.check(answer[0] == round_ && answer[1] == question + 1,
                 "the host sees the program's answer",
                 fmt::format("in round {} it saw another", round_));
  }

  Probe& probe_;
  Descriptor file_ = create_shared_memory("map_host", 2 * page_size());
  Mapping pages_ = Mapping::shared(file_, 2 * page_size());
  std::uint32_t round_ = 0;
};

void host_mapping(Probe& probe) {
  probe.needs(probe.tables().sharing.map_host != nullptr, "map_host hook");
  need_programs(probe);
  const int own = probe.device();
  Questions questions(probe);
  const YokeMemory first = questions.map();
  if (!Questions::is_mapped(first)) probe.use_default("the device declined to map host memory");
  const Compiled program(probe, answering_kernel());
  probe.doing("mapping the same pages again");
  const YokeMemory second = questions.map();
  probe.check(Questions::is_mapped(second), "they are mapped", "the device declined");
  probe.doing("a running program and the host wait for each other's writes");
  questions.converse(program, first, 5);

  if (probe.plugin().count() > 1) {
    probe.select_device((own + 1) % probe.plugin().count());
    probe.doing("using the same pages on device {}", probe.device());
    if (probe.tables().sharing.map_host != nullptr && probe.tables().has_programs()) {
      if (const YokeMemory third = questions.map(); Questions::is_mapped(third)) {
        questions.converse(Compiled(probe, answering_kernel()), third, 2);
        YOKE_MUST(probe, sharing.unmap_host, &third);
      }
    }
    probe.select_device(own);
  }
  probe.doing("using one mapping after another of the same pages has ended");
  YOKE_MUST(probe, sharing.unmap_host, &first);
  questions.converse(program, second, 2);
  YOKE_MUST(probe, sharing.unmap_host, &second);
  probe.doing("mapping the pages after all their mappings have ended");
  const YokeMemory last = questions.map();
  probe.check(Questions::is_mapped(last), "they are mapped", "the device declined");
  questions.converse(program, last, 2);
  YOKE_MUST(probe, sharing.unmap_host, &last);
}

constexpr Rule kSharingRules[] = {
    {"sharing.export", "Exporting gives an open descriptor or none, and keeps the contents.",
     exporting},
    {"sharing.import",
     "Another process opens the very memory that was exported, writes to it if it may, and closes "
     "it.",
     importing},
    {"sharing.peer",
     "After enable_peer, which may be repeated, a device's hooks take its peer's memory.", peer},
    {"sharing.map_host",
     "A running program and the host see each other's writes, through each mapping of some pages.",
     host_mapping},
};

}  // namespace

std::span<const Rule> sharing_rules() { return kSharingRules; }

}  // namespace yoke::conformance
