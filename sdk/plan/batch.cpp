#include "plan/batch.hpp"

#include <cstring>
#include <numeric>

namespace yoke::detail {
namespace {

bool has_blocks(Kind kind, bool in_output) {
  return (in_output ? pattern_of(kind).sources : pattern_of(kind).targets) == Pattern::each;
}

// Returns the length of each block, even if this rank has no such buffer.
Counts block_lengths(const Operation& call, bool in_output, int ranks) {
  if (!has_blocks(call.kind, in_output)) return {in_output ? call.output.count : call.input.count};
  const auto counts = in_output && call.kind == Kind::all_to_all ? call.output_counts : call.counts;
  return counts.empty() ? Counts(static_cast<std::size_t>(ranks), call.count)
                        : Counts(counts.begin(), counts.end());
}

void run_copies(std::span<const CopyRange> copies, DirectStream& stream) {
  for (const CopyRange& range : copies) {
    if (range.to.host_addressable && range.from.host_addressable) {
      std::memcpy(range.to.address, range.from.address, range.bytes);
    } else {
      stream.copy(range.to, range.from, range.bytes);
    }
  }
  stream.drain();
}

}  // namespace

std::size_t blocks_in(Kind kind, int ranks) {
  return has_blocks(kind, false) || has_blocks(kind, true) ? static_cast<std::size_t>(ranks) : 1;
}

Batch::Side::Side(std::span<const Operation* const> members, bool outputs, int ranks,
                  std::size_t first, std::size_t piece) {
  std::vector<Counts> lengths;
  for (const Operation* member : members) lengths.push_back(block_lengths(*member, outputs, ranks));
  const auto taken = [&](std::size_t start, std::size_t length) {
    return Range{start, length}.piece(first, piece);
  };
  counts.resize(lengths[0].size());
  for (const Counts& blocks : lengths) {
    for (std::size_t block = 0; block < counts.size(); ++block)
      counts[block] += taken(0, blocks[block]).size;
  }
  Counts next(counts.size());  // This is the next free position in each block of the workspace.
  std::exclusive_scan(counts.begin(), counts.end(), next.begin(), std::size_t{0});

  // The copies are in the members' order, since a later one's output may overwrite an earlier
  // one's.
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Operation& member = *members[i];
    if ((outputs ? member.output.count : member.input.count) == 0) continue;
    const std::size_t size = element_size(member.type);
    for (std::size_t block = 0, start = 0; block < counts.size(); start += lengths[i][block++]) {
      const Range range = taken(start, lengths[i][block]);
      add(*(outputs ? member.to : member.from) + range.begin * size, next[block] * size,
          range.size * size);
      next[block] += range.size;
      count += range.size;
    }
  }
}

void Batch::Side::add(const PointerInfo& user, std::size_t position, std::size_t bytes) {
  if (bytes == 0) return;
  if (!copies.empty()) {
    CopyRange& last = copies.back();
    const bool follows = last.to.base == user.base && last.to.address + last.bytes == user.address;
    if (follows && positions.back() + last.bytes == position) {
      last.bytes += bytes;
      return;
    }
  }
  copies.push_back({user, user, bytes});
  positions.push_back(position);
}

Batch::Batch(std::span<const Operation* const> members, int ranks, std::size_t rounds,
             std::size_t piece) {
  const Operation& first = *members[0];
  const std::size_t size = element_size(first.type);
  for (const Operation* member : members) {
    discrete_inputs_ |= !member->from->host_addressable;
    discrete_outputs_ |= !member->to->host_addressable;
  }
  for (std::size_t number = 0; number < rounds; ++number) {
    Round& round =
        rounds_.emplace_back(Round{first, Side(members, false, ranks, number * piece, piece),
                                   Side(members, true, ranks, number * piece, piece)});
    round.call.count = 0;
    for (const Operation* member : members)
      round.call.count += Range{0, member->count}.piece(number * piece, piece).size;
    const bool in_place = blocks_in(first.kind, 2) == 1;
    round.out.offset = in_place ? 0 : round_up(round.in.count * size, kLinePair);
    const std::size_t end =
        std::max(round.in.count * size, round.out.offset + round.out.count * size);
    slot_bytes_ = std::max(slot_bytes_, round_up(end, kLinePair));
  }
}

std::size_t Batch::copy_streams_needed() const {
  return rounds_.size() == 1 ? 0 : (discrete_inputs_ ? 1 : 0) + (discrete_outputs_ ? 1 : 0);
}

void Batch::attach(const PointerInfo& workspace,
                   std::vector<std::shared_ptr<CopyStream>> copy_streams) {
  if (!copy_streams.empty() && discrete_inputs_) packer_ = copy_streams.front();
  if (!copy_streams.empty() && discrete_outputs_) unpacker_ = copy_streams.back();
  for (std::size_t number = 0; Round & round : rounds_) {
    const PointerInfo slot = workspace + number++ % kSlots * slot_bytes_;
    for (Side* side : {&round.in, &round.out}) {
      side->buffer = slot + side->offset;
      for (std::size_t i = 0; i < side->copies.size(); ++i) {
        PointerInfo& in_workspace = side == &round.in ? side->copies[i].to : side->copies[i].from;
        in_workspace = side->buffer + side->positions[i];
      }
    }
    Operation& call = round.call;
    call.input = {round.in.buffer.address, round.in.count, call.type};
    call.output = {round.out.buffer.address, round.out.count, call.type};
    call.from = &round.in.buffer;
    call.to = &round.out.buffer;
    if (!call.counts.empty())
      call.counts = has_blocks(call.kind, false) ? round.in.counts : round.out.counts;
    if (!call.output_counts.empty()) call.output_counts = round.out.counts;
  }
}

void Batch::run(CommunicatorState& communicator, DirectStream& main) const {
  try {
    pipeline(communicator, main);
  } catch (...) {
    if (packer_) packer_->abandon();
    if (unpacker_) unpacker_->abandon();
    throw;
  }
}

void Batch::pipeline(CommunicatorState& communicator, DirectStream& main) const {
  const auto finish = [](const std::shared_ptr<CopyStream>& copy_stream) {
    if (copy_stream) copy_stream->finish();
  };
  const auto start = [&](const std::shared_ptr<CopyStream>& copy_stream, const Side& side) {
    finish(copy_stream);
    if (copy_stream) {
      copy_stream->start(side.copies);
    } else {
      run_copies(side.copies, main);
    }
  };
  start(packer_, rounds_[0].in);
  for (std::size_t number = 0; number < rounds_.size(); ++number) {
    // The next round's slot is free, since it was unpacked before the previous round's unpacking
    // began.
    if (number + 1 < rounds_.size()) {
      start(packer_, rounds_[number + 1].in);
    } else {
      finish(packer_);
    }
    communicator.run_in_turn(rounds_[number].call);
    start(unpacker_, rounds_[number].out);
  }
  finish(unpacker_);
}

}  // namespace yoke::detail
