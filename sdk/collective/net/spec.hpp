// A collective as the movement of chunks between ranks. Every collective gets its spec from its
// Pattern, so the algorithms across hosts know none of them by name.
#pragma once

#include "collective/net/handshake.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

class LocalCollectives;

struct Chunk {
  static constexpr int kAll = -1;

  int source;  // With kAll, the chunk is the reduction of every rank's.
  int target;
  std::size_t input;  // Its offsets in the source's input and in the target's output.
  std::size_t output;
  std::size_t bytes;

  Chunk piece(std::size_t at, std::size_t length) const {
    const std::size_t done = std::min(at, bytes);
    return {source, target, input + done, output + done, std::min(length, bytes - done)};
  }
  bool comes_from(int rank) const { return source == kAll || source == rank; }
  bool goes_to(int rank) const { return target == kAll || target == rank; }
};

struct CollectiveSpec {
  Algorithm algorithm = Algorithm::automatic;
  // There is one chunk, or one for each rank. In an all_to_all, these are what this rank receives.
  std::vector<Chunk> chunks = {};
  std::optional<Reduction> reduction = {};
  // In an all_to_all, these are what this rank sends. Their output offsets are not used.
  std::vector<Chunk> outgoing = {};
};

// A rank's input and output, wherever they are, as Staging moves them. Offsets are in bytes.
struct Buffers {
  // If so, no method waits or throws.
  bool are_on_host() const { return input.host_addressable && output.host_addressable; }
  const std::byte* read(std::size_t offset, std::size_t bytes) const {
    return staging.view(input + offset, bytes, 0);
  }
  void produce(std::size_t offset, std::size_t bytes, const auto& fill) const {
    staging.produce(output + offset, bytes, fill);
  }
  void write(std::size_t offset, const std::byte* data, std::size_t bytes) const {
    if (output.host_addressable && data == output.address + offset) return;
    staging.write(output + offset, data, bytes, output_bytes);
  }
  // Sends `head` and then that part of the input, and returns what `read` does. `to_output` is as
  // for Fabric::send_in_place.
  const std::byte* send(Fabric& fabric, int to, ByteSpan head, std::size_t offset,
                        std::size_t bytes, std::optional<std::size_t> to_output = {}) const {
    const ByteSpan data(read(offset, bytes), bytes);
    if (input.host_addressable) {
      fabric.send_in_place(to, head, data, to_output);
    } else {
      fabric.send_joined(to, head, data);
    }
    return data.data();
  }
  void copy(std::size_t from, std::size_t to, std::size_t bytes) const {
    if (output_bytes != 0) staging.copy(output + to, input + from, bytes, output_bytes);
  }

  Staging& staging;
  PointerInfo input;
  PointerInfo output;
  std::size_t output_bytes;  // It is 0 on the root of a broadcast.
  LocalCollectives* local = nullptr;
  // Whether they are on a device, and `local` takes them if there is one. `run_spec` clears this
  // unless it holds on all ranks.
  bool are_on_device = false;
};

// Makes `spec` that of `call`, which is valid. Using one spec again saves a short call a malloc.
void specify(CollectiveSpec& spec, const Operation& call, const Fabric& fabric,
             const Tuning& tuning);

// Carries out the spec if all ranks have the same signature and expect what the others send.
// Otherwise all return false, and no output is written.
bool run_spec(Fabric& fabric, const Signature& signature, const CollectiveSpec& spec,
              Buffers& buffers);

// `run_spec` picks one of these for long data. Only the first compares the signatures itself.
bool run_two_ranks(Fabric& fabric, const Signature& signature, const CollectiveSpec& spec,
                   Buffers& buffers);
void run_pipeline(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers);
void run_hierarchical(Fabric& fabric, const CollectiveSpec& spec, Buffers& buffers);
// `longest` is the length of the longest chunk of any rank's.
void run_pairwise(Fabric& fabric, const CollectiveSpec& spec, std::size_t longest,
                  Buffers& buffers);

}  // namespace yoke::detail
