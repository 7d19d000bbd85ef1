// As much of PyTorch's CUDA device as the backend uses, on sim. As with the real one, Yoke has not
// allocated its memory, and its events and waits know nothing of a collective's failure.
#include <ATen/EmptyTensor.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/library.h>

#include <yoke/yoke.hpp>

#include "sim/runtime.h"

namespace {

constexpr c10::DeviceType kCuda = c10::DeviceType::CUDA;

const SimRuntime& runtime() {
  return *static_cast<const SimRuntime*>(yoke::device("sim").extension("sim.runtime"));
}

// The backend wraps the native handles, so its failures are on other Streams than these.
const yoke::Stream& stream_with(c10::StreamId id) {
  static auto* const streams = new std::map<c10::StreamId, yoke::Stream>;
  if (!streams->contains(id)) streams->emplace(id, yoke::device("sim").create_stream());
  return streams->at(id);
}

thread_local c10::StreamId current_id = 0;

struct Guard : c10::impl::DeviceGuardImplInterface {
  c10::Stream with_id(c10::StreamId id) const {
    return c10::Stream(c10::Stream::UNSAFE, getDevice(), id);
  }

  c10::DeviceType type() const override { return kCuda; }
  c10::Device exchangeDevice(c10::Device) const override { return getDevice(); }
  c10::Device getDevice() const override { return {kCuda, 0}; }
  void setDevice(c10::Device) const override {}
  void uncheckedSetDevice(c10::Device) const noexcept override {}
  c10::DeviceIndex deviceCount() const noexcept override { return 1; }
  c10::Stream getStream(c10::Device) const override { return with_id(current_id); }
  c10::Stream getStreamFromGlobalPool(c10::Device, bool) const override {
    static c10::StreamId last = 0;
    return with_id(++last);
  }
  c10::Stream exchangeStream(c10::Stream stream) const override {
    return with_id(std::exchange(current_id, stream.id()));
  }
  void* getStreamNativeHandle(c10::Stream stream) const override {
    return stream_with(stream.id()).native_handle();
  }
  void synchronizeStream(const c10::Stream& stream) const override {
    stream_with(stream.id()).synchronize();
  }
  void synchronizeDevice(c10::DeviceIndex) const override { stream_with(current_id).synchronize(); }

  void record(void** event, const c10::Stream& stream, c10::DeviceIndex,
              c10::EventFlag) const override {
    *event = new yoke::Event(stream_with(stream.id()).record());
  }
  void destroyEvent(void* event, c10::DeviceIndex) const noexcept override {
    delete static_cast<yoke::Event*>(event);
  }
  void block(void* event, const c10::Stream& stream) const override {
    stream_with(stream.id()).wait(*static_cast<yoke::Event*>(event));
  }
  bool queryEvent(void* event) const override { return static_cast<yoke::Event*>(event)->ready(); }
  void synchronizeEvent(void* event) const override {
    static_cast<yoke::Event*>(event)->synchronize();
  }
};
C10_REGISTER_GUARD_IMPL(CUDA, Guard);

// It keeps its memory, since sim's release would wait for the device.
struct Allocator : c10::Allocator {
  c10::DataPtr allocate(std::size_t bytes) override {
    return {runtime().allocate(0, bytes + 1), {kCuda, 0}};
  }
  void copy_data(void*, const void*, std::size_t) const override { std::abort(); }
} allocator;

at::Tensor empty(c10::IntArrayRef sizes, std::optional<at::ScalarType> type,
                 std::optional<at::Layout>, std::optional<at::Device>, std::optional<bool>,
                 std::optional<at::MemoryFormat> format) {
  return at::detail::empty_generic(sizes, &allocator, c10::DispatchKeySet(c10::DispatchKey::CUDA),
                                   type.value_or(at::kFloat), format);
}

at::Tensor& copy(at::Tensor& to, const at::Tensor& from, bool) {
  TORCH_CHECK(to.is_contiguous() && from.is_contiguous() && to.nbytes() == from.nbytes());
  stream_with(current_id).copy(to.data_ptr(), from.data_ptr(), to.nbytes());
  if (to.is_cpu() || from.is_cpu()) stream_with(current_id).synchronize();
  return to;
}

}  // namespace

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  library.impl("empty.memory_format", empty);
  library.impl("copy_", copy);
  library.impl("as_strided", at::native::as_strided_tensorimpl);
  library.impl("view", at::native::view);
}

TORCH_LIBRARY(stand_in, library) {
  library.def("current_stream", [] {
    return reinterpret_cast<std::int64_t>(stream_with(current_id).native_handle());
  });
}
