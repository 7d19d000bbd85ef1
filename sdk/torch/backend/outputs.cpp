#include "backend/outputs.hpp"

#include <cstring>

#include "backend/executor.hpp"
#include "backend/overlap.hpp"
#include "device/views.hpp"

namespace torch_yoke {
namespace {

template <class Action>
void after_collective(const Action& action) {
  try {
    action();
  } catch (const c10::Error& error) {
    throw yoke::Error(yoke::ErrorCode::aborted, c10::str("the result could not be written: ",
                                                         error.what_without_backtrace()));
  }
}

// Whether Packed would use the tensor's own memory, and not a copy.
bool is_used_as_it_is(at::TensorList tensors) {
  return tensors.size() == 1 && tensors[0].layout() == at::kStrided && !tensors[0].is_nested() &&
         is_plain(tensors[0]);
}

at::Tensor bytes_on_host(const at::Tensor& tensor) {
  return tensor.cpu().resolve_conj().resolve_neg().contiguous();
}

}  // namespace

void check_outputs(at::TensorList outputs) {
  for (const at::Tensor& output : outputs) {
    TORCH_CHECK_VALUE(!overlaps_itself(output), "an output with sizes ", output.sizes(),
                      " and strides ", output.strides(),
                      " has elements that overlap, as an expanded tensor's do; clone it first");
  }
  const auto pair = overlapping_pair(outputs);
  TORCH_CHECK_VALUE(!pair, "outputs ", pair->first, " and ", pair->second,
                    " overlap; each needs memory of its own");
}

void check_batch(const std::vector<at::Tensor>& sent, const std::vector<at::Tensor>& received) {
  check_outputs(received);
  for (std::size_t i = 0; i < sent.size(); ++i) {
    for (std::size_t j = 0; j < received.size(); ++j) {
      TORCH_CHECK_VALUE(!overlap(sent[i], received[j]), "send ", i, " and receive ", j,
                        " of a batch overlap; send a clone");
    }
  }
}

at::Tensor unaliased(const at::Tensor& input, at::TensorList outputs) {
  const auto overlaps_input = [&](const at::Tensor& output) { return overlap(input, output); };
  return std::ranges::any_of(outputs, overlaps_input) ? input.clone() : input;
}

std::vector<at::Tensor> unaliased_by_other_pairs(at::TensorList inputs, at::TensorList outputs) {
  std::vector<at::Tensor> sources;
  sources.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    sources.push_back(unaliased(inputs[i], outputs.slice(0, i)));
  }
  return sources;
}

Packed packed_unaliased(at::TensorList inputs, at::TensorList outputs) {
  if (!is_used_as_it_is(inputs) || !is_used_as_it_is(outputs)) return Packed::of(inputs);
  return Packed::of(unaliased(inputs[0], outputs));
}

bool is_block_of(at::TensorList whole, const at::Tensor& block, int rank) {
  return is_used_as_it_is(whole) && is_used_as_it_is(block) &&
         block.const_data_ptr() ==
             static_cast<const std::byte*>(whole[0].const_data_ptr()) + rank * block.nbytes();
}

void deliver(const TaskCommunicator& communicator, const Packed& result) {
  after_collective([&] {
    // Once a blocking call has ended, any stream may read the results.
    if (result.unpack()) communicator.wait_unless_enqueueing();
  });
}

void deliver_to_overlapping(const at::Tensor& output, const at::Tensor& values) {
  bool fits = false;
  after_collective([&] {
    // PyTorch refuses to copy along a stride of 0.
    at::Tensor to = output;
    at::Tensor from = values;
    for (std::int64_t i = 0; i < output.dim(); ++i) {
      if (output.stride(i) != 0) continue;
      to = to.narrow(i, 0, 1);
      from = from.narrow(i, 0, 1);
    }
    to.copy_(from);
    const at::Tensor got = bytes_on_host(output);
    const at::Tensor sent = bytes_on_host(values);
    fits = std::memcmp(got.const_data_ptr(), sent.const_data_ptr(), sent.nbytes()) == 0;
  });
  if (fits) return;
  throw UnfitOutput(
      {__func__, __FILE__, __LINE__},
      c10::str("an output with sizes ", output.sizes(), " and strides ", output.strides(),
               " has elements that overlap, as an expanded tensor's do, and the "
               "root's values for them differ; clone it first"));
}

}  // namespace torch_yoke
