// One call of a CPU kernel on a device's tensors.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/SmallVector.h>

#include "device/devices.hpp"
#include "operators/layout.hpp"
#include "profiler/recorder.hpp"

namespace torch_yoke {

// Each of the device's tensors gets a host tensor, which the kernel sees in its place. Where the
// host can address the device's memory, the two share it. Elsewhere the used part of each storage
// is copied once, so that the host tensors overlap just as the device's do.
class HostCall {
 public:
  // An `overwritten` or `out` tensor isn't copied to the host first. Some of the CPU's kernels
  // ignore the strides of an `out` argument, so they get one with no gaps.
  enum class Use { read, updated, overwritten, out };
  // Whether the kernel writes all elements of a tensor that it updates, or picks some, as
  // index_put_ does. Then only those that have changed come back, since other work may be writing
  // the rest.
  enum class Writes { all, some };

  explicit HostCall(c10::Device device, Writes writes = Writes::all);
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;
  // Waits for any upload that is still reading a host tensor, as one may be after a failure.
  ~HostCall();

  // Add all tensors first. Then `begin` waits for the current stream, and makes the host tensors.
  void add(const at::Tensor& tensor, Use use);
  // A profiler shows the rest of the call as work of that kind.
  void begin(yoke::WorkKind kind = yoke::WorkKind::kernel);
  const at::Tensor& host_tensor_of(const at::Tensor& tensor) const;
  // Copies what the kernel wrote to the device's tensors, and gives them any new shapes.
  void write_back();
  // Returns the device's tensor for one that the kernel has returned.
  at::Tensor result_for(at::Tensor result);
  // Waits until the host tensors are no longer needed.
  void end();

 private:
  struct Mirror {
    c10::Storage storage;
    Span span;
    bool read;
    c10::Storage on_host = {};
  };
  struct Pair {
    const at::Tensor& argument() const { return packed.defined() ? packed : host_tensor; }

    at::Tensor tensor;
    std::size_t mirror;
    bool written = false;
    bool is_only_out = true;
    at::Tensor host_tensor = {};
    at::Tensor packed = {};  // If this is defined, the kernel gets it in place of `host_tensor`.
    // With Writes::some, these hold the host tensor's bytes from before the call, and a flag for
    // each word that the call has changed.
    std::vector<std::byte> before = {};
    std::vector<std::uint8_t> changed = {};
  };

  void map_to_host(Mirror& mirror);
  void upload(void* to, const void* from, std::size_t bytes);
  void upload_changes(Pair& pair);
  c10::Storage storage_for(const at::Tensor& result);

  const c10::Device device_;
  const yoke::Stream& stream_;
  const bool addressable_;
  const Writes writes_;
  bool uploading_ = false;
  std::optional<HostWork> profiled_;
  c10::SmallVector<Mirror, 6> mirrors_;
  c10::SmallVector<Pair, 6> pairs_;
};

}  // namespace torch_yoke
