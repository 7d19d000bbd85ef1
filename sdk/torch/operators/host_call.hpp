// One call of a CPU kernel on a device's tensors.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/SmallVector.h>

#include "device/devices.hpp"
#include "operators/layout.hpp"

namespace torch_yoke {

// Each of the device's tensors gets a twin on the CPU. Where the host can address the memory, they
// share it. Elsewhere the part of each storage that is used is copied, once, so that twins overlap
// just as their tensors do.
class HostCall {
 public:
  // The last two aren't read first. Some of the CPU's kernels ignore the strides of an `out`
  // argument, so they get one with no gaps.
  enum class Use { read, updated, overwritten, out };
  // Whether the kernel writes all elements of a tensor that it updates, or picks some, as
  // index_put_ does. Then only those that have changed come back, since other work may be writing
  // the rest.
  enum class Writes { all, some };

  explicit HostCall(c10::Device device, Writes writes = Writes::all);
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;
  // After a failure, sees to it that no copy outlives its source.
  ~HostCall();

  // First all are added, and then `begin` waits for the current stream.
  void add(const at::Tensor& tensor, Use use);
  void begin();
  const at::Tensor& twin_of(const at::Tensor& tensor) const;
  // Brings back what was written, and new shapes.
  void write_back();
  // The device's tensor for one that the kernel has returned.
  at::Tensor result_for(at::Tensor result);
  // Waits until the twins are no longer needed.
  void end();

 private:
  struct Mirror {
    c10::Storage storage;
    Span span;
    bool read;
    c10::Storage on_host = {};
  };
  struct Pair {
    const at::Tensor& argument() const { return packed.defined() ? packed : twin; }

    at::Tensor tensor;
    std::size_t mirror;
    bool written = false;
    bool is_only_out = true;
    at::Tensor twin = {};
    at::Tensor packed = {};  // If it is defined, the kernel gets it in place of the twin.
    // For Writes::some: the twin's span before the call, and a flag for each word of it afterwards.
    std::vector<std::byte> before = {};
    std::vector<std::uint8_t> changed = {};
  };

  void reflect(Mirror& mirror);
  void upload(void* to, const void* from, std::size_t bytes);
  void upload_changes(Pair& pair);
  c10::Storage storage_for(const at::Tensor& result);

  const c10::Device device_;
  const yoke::Stream& stream_;
  const bool addressable_;
  const Writes writes_;
  bool uploading_ = false;
  c10::SmallVector<Mirror, 6> mirrors_;
  c10::SmallVector<Pair, 6> pairs_;
};

}  // namespace torch_yoke
