// Tensors as one range of memory that Yoke can read or write.
#pragma once

#include <ATen/core/Tensor.h>

#include <yoke/communicator.hpp>

namespace torch_yoke {

// Holds the elements of the tensors one after another, each tensor in row-major order. A single
// contiguous tensor is used without a copy, unless its device's data goes through the host.
class Packed {
 public:
  // Both throw unless the tensors are dense, and alike in type and device. The list may be empty.
  // Only `of` reads the tensors' values.
  static Packed of(at::TensorList tensors) { return {tensors, true}; }
  static Packed for_output(at::TensorList tensors) { return {tensors, false}; }

  // The memory is ready once the device's current stream has done its work so far.
  yoke::View view() const;
  // This is `view` for a reduction, and throws for a type that Yoke can't reduce.
  yoke::View numbers() const;
  // These return each tensor's count, in the elements of `view`. The first returns an empty list if
  // all counts are equal.
  yoke::Counts counts_if_uneven() const;
  yoke::Counts counts() const;
  // Returns the counts of a single tensor's blocks, which have the given numbers of rows. If `rows`
  // is empty, there are `blocks` equal blocks.
  yoke::Counts counts_of_rows(const std::vector<std::int64_t>& rows, int blocks) const;

  // Copies the packed data to the tensors. Returns whether that has put work on the current stream.
  bool unpack() const;

 private:
  Packed(at::TensorList tensors, bool read);
  std::size_t units(std::int64_t elements) const;
  template <class Visit>
  void for_each_part(const Visit& visit) const;

  c10::SmallVector<at::Tensor, 1> tensors_;
  at::Tensor whole_;
};

}  // namespace torch_yoke
