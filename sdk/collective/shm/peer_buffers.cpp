#include "collective/shm/peer_buffers.hpp"

#include "runtime/operations.hpp"
#include "transport/ipc/exporter.hpp"

namespace yoke::detail {
namespace {

using Locations = std::array<BufferDescriptor, 2>;

std::size_t bytes_in(ConstView view) { return view.count * element_size(view.type); }

}  // namespace

PeerBuffers::PeerBuffers(Group& group, Rounds& team, Driver& device)
    : group_(group), team_(team), device_(device), windows_(static_cast<std::size_t>(team.size())) {
  open_.reserve(2 * windows_.size());
}

bool PeerBuffers::open_window(int rank, const BufferDescriptor& location, const PointerInfo& own,
                              const PointerInfo*& place) {
  static constexpr PointerInfo kNowhere;
  place = &kNowhere;
  if (location.pointer == nullptr) return true;
  std::optional<ImportedBuffer> window =
      group_.memory().open(LocalRank{rank}, location, own, device_, group_.timeout());
  if (window) place = &open_.emplace_back(std::move(*window)).pointer;
  return window.has_value();
}

bool PeerBuffers::negotiate(const Operation& call, const Part& part, bool large) {
  const auto worthwhile = [&] { return large || team_.discrete_ranks() == team_.size(); };
  if (team_.begun() && !worthwhile()) return false;

  const bool far = (group_.others() & ~group_.memory().in_process().bits) != 0;
  Windows& own = windows_[static_cast<std::size_t>(team_.rank())];
  own = {call.from, call.to};
  Locations mine{};
  if (part.lends_input && call.input.count != 0) {
    own.input =
        &input_.emplace(*call.from, bytes_in(call.input), far, true, group_.timeout()).pointer();
    mine[0] = input_->descriptor();
  }
  if (part.lends_output && call.output.count != 0) {
    const bool in_place = input_ && call.input.data == call.output.data;
    const ExportedBuffer& output =
        in_place ? *input_
                 : output_.emplace(*call.to, bytes_in(call.output), far, false, group_.timeout());
    own.output = &output.pointer();
    mine[1] = output.descriptor();
  }
  std::memcpy(team_.outbox().data(), &mine, sizeof mine);
  team_.step();

  // A rank in another process that has nothing to lend tells all, with no further step.
  bool hopeful = worthwhile();
  std::array<Locations, kMaxRanks> all;
  for (int rank = 0; rank < team_.size() && hopeful; ++rank) {
    Locations& theirs = all[static_cast<std::size_t>(rank)];
    theirs = mine;
    if (rank != team_.rank()) std::memcpy(&theirs, team_.inbox(rank).data(), sizeof theirs);
    for (const BufferDescriptor& location : theirs) {
      hopeful = hopeful && !(far && location.pointer != nullptr && location.segment == 0);
    }
  }
  if (!hopeful) {
    close();
    return false;
  }

  bool opened = true;
  if (part.reads && call.output.count != 0) {
    team_.read_buffers([&] {
      team_.for_each_peer([&](int rank) {
        const auto index = static_cast<std::size_t>(rank);
        opened = opened && open_window(rank, all[index][0], *call.to, windows_[index].input) &&
                 open_window(rank, all[index][1], *call.to, windows_[index].output);
      });
    });
  }
  team_.outbox().small[0] = static_cast<std::byte>(opened);
  team_.step();
  team_.for_each_peer(
      [&](int rank) { opened = opened && team_.inbox(rank).small[0] != std::byte{0}; });
  if (!opened) close();
  return opened;
}

void PeerBuffers::reduce(const Reduction& reduction, const PointerInfo& out, std::size_t offset,
                         std::size_t bytes) {
  if (bytes == 0) return;
  const std::size_t count = elements_in(bytes, reduction.source_type);
  const bool on_host =
      out.host_addressable &&
      std::ranges::all_of(windows_, [](const Windows& one) { return one.input->host_addressable; });
  team_.read_buffers([&] {
    if (on_host) {
      std::array<const std::byte*, kMaxRanks> sources;
      std::ranges::transform(windows_, sources.begin(),
                             [&](const Windows& one) { return one.input->address + offset; });
      return detail::reduce(reduction, std::span(sources.data(), windows_.size()), out.address,
                            nullptr, count);
    }
    std::array<PointerInfo, kMaxRanks> places;
    std::ranges::transform(windows_, places.begin(),
                           [&](const Windows& one) { return *one.input + offset; });
    const std::span sources(places.data(), windows_.size());
    if (try_reduce(reduction, out, sources, count)) return;
    if (out.driver != nullptr) {
      warn_of_staging(*out.driver, fmt::format("its plugin has no kernel for this reduction of {}",
                                               name_of(reduction.source_type)));
    }
    reduce_through_host(reduction, out, sources, count);
  });
}

void PeerBuffers::finish() {
  // First, so that an owner who has returned can recall its segment.
  open_.clear();
  team_.step();
  close();
}

void PeerBuffers::close() {
  open_.clear();
  input_.reset();
  output_.reset();
}

}  // namespace yoke::detail
