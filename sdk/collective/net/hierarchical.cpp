// Long reductions of device memory across hosts. The data is cut into pieces, and a piece into
// cells. Each rank holds a range of the cells on behalf of its host, and a piece goes through these
// stages:
//
//   1. A kernel among the local ranks gives each its range of the reduction over the host's ranks.
//      There is one for each subtree that lies on the host. The rank downloads that.
//   2. It sends each cell to the rank that holds it on the cell's owner, which is one of the hosts.
//   3. That rank reduces the hosts' partial results, and sends the result back.
//   4. Each rank uploads its range, and a kernel gathers the ranges on the local devices.
//
// So a host with one subtree downloads each element's partial result once, however many ranks it
// has. The devices are one piece ahead of the network in stage 1, and one behind in stage 4.
#include "collective/local_collectives.hpp"
#include "collective/net/spec.hpp"
#include "collective/net/tree_reducer.hpp"
#include "os/backoff.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLeastCellsForEachRank = 8;
// A cell has a multiple of this many elements, which keeps every range aligned for the kernels.
constexpr std::size_t kCellUnit = 256;

std::byte* bytes_in(const Buffer& buffer) { return static_cast<std::byte*>(buffer.data()); }

class HierarchicalReduction {
 public:
  HierarchicalReduction(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers)
      : fabric_(fabric),
        topology_(fabric.topology),
        buffers_(buffers),
        local_(*buffers.local),
        stream_(local_.stream()),
        whole_(*spec.reduction),
        reducer_(stage_of(whole_, false, true)),
        host_(topology_.host_of(fabric.rank)),
        own_(index_of(topology_.local_rank(fabric.rank))),
        element_(element_size(whole_.source_type)),
        partial_element_(element_size(accumulator_of(whole_.source_type))) {
    const auto hosts = static_cast<std::size_t>(topology_.hosts());
    cells_ = topology_.most_local_ranks() * round_up(kLeastCellsForEachRank, hosts);
    const std::size_t longest = std::ranges::max(spec.chunks, {}, &Chunk::bytes).bytes / element_;
    const std::size_t most = std::clamp(2 * kMiB / hosts, 16 * kKiB, kRemotePiece);
    const std::size_t wanted = std::max(divide_up(longest, cells_), 4 * kKiB / partial_element_);
    cell_ = std::min(round_up(wanted, kCellUnit), most / partial_element_ / kCellUnit * kCellUnit);
    for (std::size_t at = 0; at < longest * element_; at += cells_ * cell_ * element_) {
      for (const Chunk& chunk : spec.chunks) {
        const Chunk piece = chunk.piece(at, cells_ * cell_ * element_);
        if (piece.bytes != 0) pieces_.push_back(piece);
      }
    }
    std::ranges::copy_if(topology_.subtrees(), std::back_inserter(own_subtrees_),
                         [&](Subtree one) { return topology_.host_of(one.first) == host_; });

    range_ = divide_up(cells_, topology_.members(host_).size()) * cell_;
    const Device device = stream_.device();
    scratch_ = stream_.allocate(range_ * partial_element_ + kCellUnit);
    for (Stage& stage : stages_) {
      stage.partials = device.allocate_pinned(own_subtrees_.size() * range_ * partial_element_);
      stage.results = device.allocate_pinned(range_ * element_);
    }
  }

  void run() {
    reduce_locally(0);
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (index + 1 < pieces_.size()) reduce_locally(index + 1);
      Stage& stage = stages_[index % 2];
      await_device(stage.downloaded);
      fabric_.next_round(2);
      exchange(pieces_[index], stage);
      gather_locally(pieces_[index], stage);
    }
    await_device(stream_.record());
  }

 private:
  // Pinned memory for one piece. The stream's order keeps the next piece but one from it.
  struct Stage {
    Buffer partials;
    Buffer results;
    Event downloaded;
  };

  std::size_t first_cell(std::size_t local, int host) const {
    return divide_up(local * cells_, topology_.members(host).size());
  }
  int holder(std::size_t cell, int host) const {
    return topology_.members(host)[cell * topology_.members(host).size() / cells_];
  }
  int owner(const Chunk& piece, std::size_t cell) const {
    if (piece.target != Chunk::kAll) return topology_.host_of(piece.target);
    return static_cast<int>(cell % static_cast<std::size_t>(topology_.hosts()));
  }
  std::vector<std::size_t> starts_of(const Chunk& piece) const {
    std::vector<std::size_t> starts;
    for (std::size_t local = 0; local <= topology_.members(host_).size(); ++local)
      starts.push_back(std::min(first_cell(local, host_) * cell_ * element_, piece.bytes));
    return starts;
  }
  PointerInfo scratch() const { return locate(scratch_.data(), scratch_.size(), "the scratch"); }

  // The local ranks that a kernel waits for may need this rank's messages first.
  void await_device(const Event& event) {
    for (const Backoff backoff; !event.ready(); backoff.pause()) fabric_.progress();
  }

  void reduce_locally(std::size_t index) {
    const Chunk& piece = pieces_[index];
    Stage& stage = stages_[index % 2];
    const std::vector<std::size_t> starts = starts_of(piece);
    const std::size_t bytes = (starts[own_ + 1] - starts[own_]) / element_ * partial_element_;
    std::byte* partial = bytes_in(stage.partials);
    for (const Subtree& subtree : own_subtrees_) {
      local_.reduce_scatter(whole_, subtree, buffers_.input + piece.input, starts, scratch());
      stream_.copy(partial, scratch_.data(), bytes);
      partial += range_ * partial_element_;
    }
    stage.downloaded = stream_.record();
  }

  void exchange(const Chunk& piece, const Stage& stage) {
    const std::size_t first = first_cell(own_, host_);
    const std::size_t count = piece.bytes / element_;
    const std::size_t end = std::min(first_cell(own_ + 1, host_), divide_up(count, cell_));
    const auto count_of = [&](std::size_t cell) { return std::min(cell_, count - cell * cell_); };
    const auto partial_of = [&](std::size_t subtree, std::size_t cell) {
      return bytes_in(stage.partials) +
             (subtree * range_ + (cell - first) * cell_) * partial_element_;
    };
    const auto result_of = [&](std::size_t cell) {
      return bytes_in(stage.results) + (cell - first) * cell_ * element_;
    };

    for (std::size_t cell = first; cell < end; ++cell) {
      if (owner(piece, cell) == host_) continue;
      for (std::size_t subtree = 0; subtree < own_subtrees_.size(); ++subtree) {
        fabric_.send_copy(holder(cell, owner(piece, cell)), partial_of(subtree, cell),
                          count_of(cell) * partial_element_);
      }
    }
    for (std::size_t cell = first; cell < end; ++cell) {
      if (owner(piece, cell) != host_) continue;
      terms_.clear();
      for (std::size_t own = 0; const Subtree& subtree : topology_.subtrees()) {
        const int host = topology_.host_of(subtree.first);
        terms_.push_back(
            {subtree, host == host_ ? partial_of(own++, cell)
                                    : fabric_.receive_exactly(holder(cell, host),
                                                              count_of(cell) * partial_element_)});
      }
      reducer_.evaluate(terms_, count_of(cell), result_of(cell), true);
      fabric_.release();
      for (int host = 0; host < topology_.hosts() && piece.target == Chunk::kAll; ++host) {
        if (host != host_)
          fabric_.send_copy(holder(cell, host), result_of(cell), count_of(cell) * element_);
      }
    }
    for (std::size_t cell = first; cell < end && piece.target == Chunk::kAll; ++cell) {
      if (owner(piece, cell) == host_) continue;
      const std::size_t bytes = count_of(cell) * element_;
      std::copy_n(fabric_.receive_exactly(holder(cell, owner(piece, cell)), bytes), bytes,
                  result_of(cell));
      fabric_.release();
    }
  }

  void gather_locally(const Chunk& piece, const Stage& stage) {
    std::optional<int> root;
    if (piece.target != Chunk::kAll) root = piece.target;
    if (root && topology_.host_of(*root) != host_) return;
    const std::vector<std::size_t> starts = starts_of(piece);
    const PointerInfo output = buffers_.output + piece.output;
    const PointerInfo own = piece.goes_to(fabric_.rank) ? output + starts[own_] : scratch();
    if (const std::size_t bytes = starts[own_ + 1] - starts[own_]; bytes != 0)
      stream_.copy(own.address, stage.results.data(), bytes);
    local_.gather(own, starts, output, root);
  }

  Fabric& fabric_;
  const Topology& topology_;
  Buffers& buffers_;
  LocalCollectives& local_;
  const Stream& stream_;
  const Reduction whole_;
  TreeReducer reducer_;
  const int host_;
  const std::size_t own_;  // This rank's local rank.
  const std::size_t element_;
  const std::size_t partial_element_;
  std::size_t cells_;  // In a piece.
  // The elements in a cell, and the most in a rank's range.
  std::size_t cell_;
  std::size_t range_;
  std::vector<Chunk> pieces_;
  std::vector<Subtree> own_subtrees_;
  std::vector<TreeReducer::Term> terms_;
  Buffer scratch_;
  std::array<Stage, 2> stages_;
};

}  // namespace

void run_hierarchical(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers) {
  HierarchicalReduction(fabric, spec, buffers).run();
}

}  // namespace yoke::detail
