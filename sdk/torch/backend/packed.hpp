// Tensors as one range of memory that Yoke can read or write.
#pragma once

#include <ATen/core/Tensor.h>

#include <yoke/communicator.hpp>

namespace torch_yoke {

// The elements of the tensors, one after another, each in the order of its indices. A single tensor
// that lies so already is used as it is, unless its device's data goes through the host.
class Packed {
 public:
  // Both throw unless the tensors are dense, and alike in type and device. There may be none.
  static Packed of(at::TensorList tensors) { return {tensors, true}; }
  static Packed room_for(at::TensorList tensors) { return {tensors, false}; }

  // Waits for the device's current stream.
  yoke::View view() const;
  // The same, but throws for a type that can only be moved.
  yoke::View numbers() const;
  // For `view`: what each tensor has, or nothing if all have the same.
  yoke::Counts counts_if_uneven() const;
  yoke::Counts counts() const;
  // The same for blocks of that many rows of a single tensor, or for `blocks` equal ones.
  yoke::Counts counts_of_rows(const std::vector<std::int64_t>& rows, int blocks) const;

  // Gives the tensors what has been written, and waits for that.
  void unpack() const;

 private:
  Packed(at::TensorList tensors, bool read);
  std::size_t units(std::int64_t elements) const;
  template <class Visit>
  void for_each_part(const Visit& visit) const;

  c10::SmallVector<at::Tensor, 1> tensors_;
  at::Tensor whole_;
};

}  // namespace torch_yoke
