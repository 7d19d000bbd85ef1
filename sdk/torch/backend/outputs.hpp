// The tensors that a call writes. An input may overlap them, and is then copied first.
#pragma once

#include "backend/packed.hpp"

namespace torch_yoke {

// Throws if two of their elements share memory. It comes before the collective, whose place the
// refusal takes.
void check_outputs(at::TensorList outputs);
// Also throws if one overlaps a tensor that is sent, since the messages of a batch move at once.
YOKE_API void check_batch(const std::vector<at::Tensor>& sent,
                          const std::vector<at::Tensor>& received);

// The input, or a copy if it overlaps an output.
at::Tensor apart(const at::Tensor& input, at::TensorList outputs);
// The same for the collectives of a coalesced call, each of which may write to a later one's input.
std::vector<at::Tensor> apart_from_other_pairs(at::TensorList inputs, at::TensorList outputs);
// The inputs, in memory that `Packed::room_for(outputs)` doesn't overlap.
Packed packed_apart(at::TensorList inputs, at::TensorList outputs);
// Whether `block` is that rank's part of a single tensor, with which Yoke works in place.
bool is_block_of(at::TensorList whole, const at::Tensor& block, int rank);

// Unpacks a collective's result. The other ranks have gone on by then, so a failure can't be a
// refusal, and aborts the group.
void deliver(const Packed& result);
// For an output that overlaps itself. Throws UnfitOutput if it can't hold the values.
void deliver_to_overlapping(const at::Tensor& output, const at::Tensor& values);

}  // namespace torch_yoke
