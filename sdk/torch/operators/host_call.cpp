#include "operators/host_call.hpp"

#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>

#include "device/memory.hpp"
#include "device/streams.hpp"

namespace torch_yoke {
namespace {

at::Tensor tensor_like(const at::Tensor& model, c10::Storage storage, c10::DispatchKey key,
                       std::size_t offset_in_bytes) {
  at::Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(
      std::move(storage), c10::DispatchKeySet(key), model.dtype());
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(
      model.sizes(), model.strides(),
      static_cast<std::int64_t>(offset_in_bytes / model.itemsize()));
  tensor._set_conj(model.is_conj());
  tensor._set_neg(model.is_neg());
  tensor._set_zero(model._is_zerotensor());
  return tensor;
}

std::byte* start_of(const c10::Storage& storage) {
  return static_cast<std::byte*>(storage.mutable_data());
}

// Where its elements lie, in bytes from the first.
struct Runs {
  std::vector<std::size_t> starts;
  std::size_t bytes;
};

// Each run costs a copy, so a tensor with very many counts as one, gaps and all.
Runs runs_of(const at::Tensor& tensor) {
  constexpr std::size_t kMostRuns = 4096;
  std::vector<std::pair<std::size_t, std::size_t>> steps;
  for (std::int64_t axis = 0; axis < tensor.dim(); ++axis) {
    if (tensor.size(axis) == 1 || tensor.stride(axis) == 0) continue;
    steps.emplace_back(tensor.stride(axis) * tensor.itemsize(), tensor.size(axis));
  }
  std::ranges::sort(steps);
  Runs runs{{0}, tensor.itemsize()};
  for (const auto& [stride, size] : steps) {
    const std::size_t inner = runs.starts.size();
    if (inner == 1 && stride == runs.bytes) {
      runs.bytes *= size;
    } else if (inner * size > kMostRuns) {
      return {{0}, Span(tensor).size()};
    } else {
      for (std::size_t at = inner; at < inner * size; ++at) {
        runs.starts.push_back(runs.starts[at - inner] + stride);
      }
    }
  }
  return runs;
}

}  // namespace

HostCall::HostCall(c10::Device device)
    : device_(kYoke, checked_index(device.index())),
      stream_(stream_of(current_stream_on(device_.index()))),
      addressable_(stream_.device().info().host_addressable) {}

HostCall::~HostCall() {
  try {
    end();
  } catch (const yoke::Error&) {
    // The first failure is on its way to the caller.
  }
}

void HostCall::add(const at::Tensor& tensor, Use use) {
  const Span span(tensor);
  TORCH_CHECK(span.size() == 0 || span.end <= tensor.storage().nbytes() || tensor._is_zerotensor(),
              "a tensor on ", device_, " reaches to byte ", span.end, " of a storage that has ",
              tensor.storage().nbytes());
  const bool read = use != Use::overwritten || !tensor.is_non_overlapping_and_dense();
  auto* mirror = std::ranges::find_if(
      mirrors_, [&](const Mirror& one) { return one.storage.is_alias_of(tensor.storage()); });
  if (mirror == mirrors_.end())
    mirror = &mirrors_.emplace_back(Mirror{tensor.storage(), span, read});
  mirror->span.begin = std::min(mirror->span.begin, span.begin / c10::gAlignment * c10::gAlignment);
  mirror->span.end = std::max(mirror->span.end, span.end);
  mirror->read |= read;

  auto* pair =
      std::ranges::find_if(pairs_, [&](const Pair& one) { return one.tensor.is_same(tensor); });
  if (pair == pairs_.end()) {
    pair = &pairs_.emplace_back(
        Pair{tensor, static_cast<std::size_t>(mirror - mirrors_.begin()), false});
  }
  pair->written |= use != Use::read;
}

void HostCall::reflect(Mirror& mirror) {
  c10::Allocator* const allocator = c10::GetCPUAllocator();
  const std::size_t bytes = mirror.storage.nbytes();
  if (addressable_) {
    mirror.span.begin = 0;
    mirror.on_host = {c10::Storage::use_byte_size_t(),
                      bytes,
                      {start_of(mirror.storage), c10::kCPU},
                      allocator,
                      true};
    return;
  }
  mirror.on_host = {c10::Storage::use_byte_size_t(), mirror.span.size(),
                    allocator->allocate(mirror.span.size()), allocator, true};
  // An empty tensor may lie past the end.
  const std::size_t end = std::min(mirror.span.end, bytes);
  if (mirror.read && end > mirror.span.begin && mirror.storage.data() != nullptr) {
    yoke::copy(start_of(mirror.on_host), start_of(mirror.storage) + mirror.span.begin,
               end - mirror.span.begin);
  }
}

void HostCall::begin() {
  stream_.synchronize();
  for (Mirror& mirror : mirrors_) reflect(mirror);
  for (Pair& pair : pairs_) {
    const Mirror& mirror = mirrors_[pair.mirror];
    pair.twin =
        tensor_like(pair.tensor, mirror.on_host, c10::DispatchKey::CPU,
                    pair.tensor.storage_offset() * pair.tensor.itemsize() - mirror.span.begin);
  }
}

const at::Tensor& HostCall::twin_of(const at::Tensor& tensor) const {
  return std::ranges::find_if(pairs_, [&](const Pair& one) { return one.tensor.is_same(tensor); })
      ->twin;
}

// Through the stream, since another thread may have left work on memory that was just allocated.
void HostCall::upload(void* to, const void* from, std::size_t bytes) {
  if (to == from) return;
  uploading_ = true;
  stream_.copy(to, from, bytes);
}

void HostCall::write_back() {
  for (const auto& [tensor, mirror, written, twin] : pairs_) {
    if (!written) continue;
    if (twin.sizes() != tensor.sizes() || twin.strides() != tensor.strides()) {
      lay_out(tensor, twin.sizes(), twin.strides(), tensor.storage_offset());
    }
    tensor._set_conj(twin.is_conj());
    tensor._set_neg(twin.is_neg());
    if (twin.numel() != 0 && tensor.const_data_ptr() != twin.const_data_ptr()) {
      auto* const to = static_cast<std::byte*>(tensor.mutable_data_ptr());
      const auto* const from = static_cast<const std::byte*>(twin.const_data_ptr());
      const auto [starts, bytes] = runs_of(twin);
      for (const std::size_t start : starts) upload(to + start, from + start, bytes);
    }
  }
}

c10::Storage HostCall::storage_for(const at::Tensor& result) {
  const c10::Storage& on_host = result.storage();
  const std::size_t bytes = on_host.nbytes();
  if (on_host.data_ptr().get_deleter() == free_data && is_host_driven(device_.index()) &&
      result.use_count() == 1 && on_host.use_count() == 1) {
    c10::DataPtr data = on_host.set_data_ptr({});
    data.unsafe_set_device(device_);
    return storage_with(std::move(data), bytes);
  }
  c10::Storage storage = storage_with(allocate_on(device_.index(), bytes), bytes);
  if (on_host.data() != nullptr) upload(start_of(storage), on_host.data(), bytes);
  // Another result may share it, and it has to outlast the copy.
  Span whole(result);
  whole.begin = 0;
  mirrors_.push_back({storage, whole, false, on_host});
  return storage;
}

at::Tensor HostCall::result_for(at::Tensor result) {
  if (!result.defined() || !result.is_cpu()) return result;
  TORCH_CHECK_NOT_IMPLEMENTED(
      result.layout() == at::kStrided && !result.is_quantized() && !result.is_nested(),
      "yoke devices hold no sparse, quantized or nested tensors");
  for (const Pair& pair : pairs_) {
    if (pair.twin.is_same(result)) return pair.tensor;
  }
  const std::size_t offset = result.storage_offset() * result.itemsize();
  for (const Mirror& mirror : mirrors_) {
    if (!mirror.on_host.is_alias_of(result.storage())) continue;
    return tensor_like(result, mirror.storage, c10::DispatchKey::PrivateUse1,
                       mirror.span.begin + offset);
  }
  return tensor_like(result, storage_for(result), c10::DispatchKey::PrivateUse1, offset);
}

void HostCall::end() {
  if (std::exchange(uploading_, false)) stream_.synchronize();
}

}  // namespace torch_yoke
