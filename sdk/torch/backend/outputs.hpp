// The tensors that a call writes. An input may overlap them, and is then copied first.
#pragma once

#include "backend/packed.hpp"
#include "backend/task_communicator.hpp"

namespace torch_yoke {

// Throws if two of the outputs' elements share memory. Call it before the collective, so that the
// other ranks get the error in place of that collective.
void check_outputs(at::TensorList outputs);
// Checks the received tensors as `check_outputs` does. It also throws if one overlaps a tensor that
// is sent, since the messages of a batch move concurrently.
YOKE_API void check_batch(const std::vector<at::Tensor>& sent,
                          const std::vector<at::Tensor>& received);

// Returns the input, or a copy of it if it overlaps an output.
at::Tensor unaliased(const at::Tensor& input, at::TensorList outputs);
// Returns the inputs of a coalesced call, with a copy of each one that an earlier collective of the
// call would overwrite.
std::vector<at::Tensor> unaliased_by_other_pairs(at::TensorList inputs, at::TensorList outputs);
// Packs the inputs into memory that `Packed::for_output(outputs)` doesn't overlap.
Packed packed_unaliased(at::TensorList inputs, at::TensorList outputs);
// Whether `block` is that rank's part of a single tensor, with which Yoke works in place.
bool is_block_of(at::TensorList whole, const at::Tensor& block, int rank);

// Unpacks a collective's result. The other ranks have left the collective by then, so a failure
// here aborts the group.
void deliver(const TaskCommunicator& communicator, const Packed& result);
// Writes the values to an output that overlaps itself, and throws UnfitOutput if it can't hold
// them.
void deliver_to_overlapping(const at::Tensor& output, const at::Tensor& values);

}  // namespace torch_yoke
