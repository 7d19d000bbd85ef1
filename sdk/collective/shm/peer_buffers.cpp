#include "collective/shm/peer_buffers.hpp"

#include "base/prefetch.hpp"
#include "runtime/operations.hpp"
#include "transport/ipc/exporter.hpp"
#include "transport/uncached_copy.hpp"

namespace yoke::detail {

PeerBuffers::PeerBuffers(CollectiveContext& context, Rounds& rounds)
    : group_(context.group), device_(context.device), rounds_(rounds), buffers_(rounds.size()) {
  imports_.reserve(2 * buffers_.size());
}

PeerBuffers::Descriptors PeerBuffers::export_own(const Operation& call, const Role& role,
                                                 bool to_other_processes) {
  const Seconds timeout = group_.view.timeout();
  Pointers& own = buffers_[rounds_.rank()];
  own = {call.from, call.to};
  Descriptors descriptors{};
  if (role.exports_input && call.input.count != 0) {
    const std::size_t bytes = call.input.count * element_size(call.type);
    own.input = &input_.emplace(*call.from, bytes, to_other_processes, true, timeout).pointer();
    descriptors[0] = input_->descriptor();
  }
  if (role.exports_output && call.output.count != 0) {
    const bool in_place = input_ && call.input.data == call.output.data;
    const ExportedBuffer& output = in_place ? *input_
                                            : output_.emplace(*call.to, call.output_bytes(),
                                                              to_other_processes, false, timeout);
    own.output = &output.pointer();
    descriptors[1] = output.descriptor();
  }
  return descriptors;
}

// Returns null if the buffer can't be opened.
const PointerInfo* PeerBuffers::import_from(int rank, const BufferDescriptor& buffer,
                                            const PointerInfo& own_output) {
  static constexpr PointerInfo kNowhere;
  if (buffer.pointer == nullptr) return &kNowhere;
  std::optional<ImportedBuffer> imported = group_.transport.peer_memory.open(
      LocalRank{rank}, buffer, own_output, device_, group_.view.timeout());
  return imported ? &imports_.emplace_back(std::move(*imported)).pointer : nullptr;
}

// The ranks swap their descriptors in one round, and say in another whether they could open them.
bool PeerBuffers::negotiate(const Operation& call, const Role& role, Choice::ZeroCopy when) {
  const auto is_chosen = [&] {
    return when == Choice::always ||
           (when == Choice::if_all_discrete && rounds_.discrete_ranks() == rounds_.size());
  };
  if (rounds_.has_compared() && !is_chosen()) return false;

  const bool across_processes = group_.transport.peer_memory.in_process() != group_.ranks.local();
  const Descriptors own = export_own(call, when == Choice::never ? Role{} : role, across_processes);
  std::memcpy(rounds_.outbox().data(), &own, sizeof own);
  rounds_.round();

  // All ranks see a buffer that its process couldn't export, so that needs no second round.
  const auto is_unexported = [&](const BufferDescriptor& buffer) {
    return across_processes && buffer.pointer != nullptr && buffer.segment == 0;
  };
  bool opened = is_chosen() && std::ranges::none_of(own, is_unexported);
  std::array<Descriptors, kMaxRanks> all;
  for (const int peer : rounds_.peers()) {
    Descriptors& theirs = all[peer];
    if (opened) std::memcpy(&theirs, rounds_.inbox(peer).data(), sizeof theirs);
    opened = opened && std::ranges::none_of(theirs, is_unexported);
  }
  if (!opened) {
    close();
    return false;
  }

  if (role.reads && call.output.count != 0) {
    rounds_.read_buffers([&] {
      for (const int peer : rounds_.peers()) {
        const Descriptors& theirs = all[peer];
        Pointers& pointers = buffers_[peer];
        opened = opened && (pointers.input = import_from(peer, theirs[0], *call.to)) != nullptr &&
                 (pointers.output = import_from(peer, theirs[1], *call.to)) != nullptr;
      }
    });
  }
  rounds_.outbox().small[0] = static_cast<std::byte>(opened);
  rounds_.round();
  for (const int peer : rounds_.peers())
    opened = opened && rounds_.inbox(peer).small[0] != std::byte{0};
  if (!opened) close();
  return opened;
}

void PeerBuffers::reduce_on_host(const Reduction& reduction, const PointerInfo& out,
                                 std::size_t offset, std::size_t bytes, std::size_t whole) {
  const auto reduce_to = [&](std::byte* to, std::size_t at, std::size_t length) {
    std::array<const std::byte*, kMaxRanks> sources;
    for (int rank = 0; rank < rounds_.size(); ++rank)
      sources[rank] = input(rank).address + offset + at;
    detail::reduce(reduction, std::span(sources.data(), buffers_.size()), to, nullptr,
                   elements_in(length, reduction.source_type));
  };
  const bool in_place = out.address == input(rounds_.rank()).address + offset;
  if (whole < kShortestUncached || in_place || !group_.job().tuning.is_amd)
    return reduce_to(out.address, 0, bytes);

  // Stores that bypass the cache save reading the output from memory. With a tile this short, one
  // tile's stores overlap the next one's loads.
  alignas(kCacheLine) std::array<std::byte, 512> tile;
  for (std::size_t at = 0; at < bytes; at += tile.size()) {
    const std::size_t length = std::min(tile.size(), bytes - at);
    for (const Pointers& one : buffers_)
      prefetch(one.input->address + offset + at + kPrefetchDistance, length);
    reduce_to(tile.data(), at, length);
    copy_uncached(out.address + at, tile.data(), length);
  }
  finish_uncached_copies();
}

void PeerBuffers::reduce(const Reduction& reduction, const PointerInfo& out, std::size_t offset,
                         std::size_t bytes, std::size_t whole) {
  if (bytes == 0) return;
  const std::size_t count = elements_in(bytes, reduction.source_type);
  const int ranks = rounds_.size();
  const auto is_on_host = [](const Pointers& one) { return one.input->host_addressable; };
  rounds_.read_buffers([&] {
    if (out.host_addressable && std::ranges::all_of(buffers_, is_on_host))
      return reduce_on_host(reduction, out, offset, bytes, whole);
    std::array<PointerInfo, kMaxRanks> pointers;
    for (int rank = 0; rank < ranks; ++rank) pointers[rank] = input(rank) + offset;
    const std::span sources(pointers.data(), ranks);
    if (try_reduce(reduction, out, sources, count)) return;
    if (out.driver != nullptr) {
      warn_of_staging(*out.driver, fmt::format("its plugin has no kernel for this reduction of {}",
                                               name_of(reduction.source_type)));
    }
    reduce_through_host(reduction, out, sources, count);
  });
}

void PeerBuffers::finish() {
  // The imports go first, so that an owner who has returned can recall its segment.
  imports_.clear();
  rounds_.round();
  close();
}

void PeerBuffers::close() {
  imports_.clear();
  input_.reset();
  output_.reset();
}

}  // namespace yoke::detail
