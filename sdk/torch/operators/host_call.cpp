#include "operators/host_call.hpp"

#include <ATen/MemoryOverlap.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/ops/empty.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/alignment.h>

#include <cstring>

#include "device/memory.hpp"
#include "device/streams.hpp"
#include "device/target.hpp"
#include "operators/strided.hpp"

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

template <class Word>
std::vector<std::uint8_t> differences(std::span<const std::byte> before, const std::byte* after) {
  std::vector<std::uint8_t> differs(before.size() / sizeof(Word));
  std::uint8_t* const flags = differs.data();
  for (std::size_t i = 0; i < before.size() / sizeof(Word); ++i) {
    const std::size_t at = i * sizeof(Word);
    flags[i] = std::memcmp(&before[at], after + at, sizeof(Word)) != 0 ? 1 : 0;
  }
  return differs;
}

// Words are no wider than the elements, so that none is shared by two of them.
std::pair<yoke::DType, std::vector<std::uint8_t>> changed_words(std::span<const std::byte> before,
                                                                const std::byte* after,
                                                                std::size_t element_bytes) {
  switch (element_bytes) {
    case 1: return {yoke::DType::u8, differences<std::uint8_t>(before, after)};
    case 2: return {yoke::DType::u16, differences<std::uint16_t>(before, after)};
    case 4: return {yoke::DType::u32, differences<std::uint32_t>(before, after)};
    default: return {yoke::DType::u64, differences<std::uint64_t>(before, after)};
  }
}

}  // namespace

HostCall::HostCall(c10::Device device, Writes writes)
    : device_(kYoke, checked_index(device.index())),
      stream_(stream_of(current_stream_on(device_.index()))),
      addressable_(stream_.device().info().host_addressable),
      writes_(writes) {}

HostCall::~HostCall() {
  try {
    end();
  } catch (const yoke::Error&) {
    // An earlier exception is already propagating to the caller.
  }
}

void HostCall::add(const at::Tensor& tensor, Use use) {
  const Span span(tensor);
  check_within_storage(tensor);
  const bool read = use == Use::read || use == Use::updated;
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
    pair = &pairs_.emplace_back(Pair{tensor, static_cast<std::size_t>(mirror - mirrors_.begin())});
  }
  pair->written |= use != Use::read;
  pair->is_only_out &= use == Use::out;
}

void HostCall::map_to_host(Mirror& mirror) {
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

void HostCall::begin(yoke::WorkKind kind) {
  wait_for_current_stream(device_);
  profiled_.emplace(device_, kind, "on the host");
  for (Mirror& mirror : mirrors_) map_to_host(mirror);
  for (Pair& pair : pairs_) {
    const Mirror& mirror = mirrors_[pair.mirror];
    pair.host_tensor =
        tensor_like(pair.tensor, mirror.on_host, c10::DispatchKey::CPU,
                    pair.tensor.storage_offset() * pair.tensor.itemsize() - mirror.span.begin);
    if (pair.is_only_out && !pair.host_tensor.is_non_overlapping_and_dense() &&
        at::has_internal_overlap(pair.host_tensor) != at::MemOverlap::Yes) {
      pair.packed = at::empty(pair.host_tensor.sizes(), pair.host_tensor.options());
    }
    if (writes_ == Writes::some && pair.written && mirror.read && !addressable_) {
      const auto* const first = static_cast<const std::byte*>(pair.host_tensor.const_data_ptr());
      pair.before.assign(first, first + Span(pair.host_tensor).size());
    }
  }
}

const at::Tensor& HostCall::host_tensor_of(const at::Tensor& tensor) const {
  return std::ranges::find_if(pairs_, [&](const Pair& one) { return one.tensor.is_same(tensor); })
      ->argument();
}

// The copy goes through the stream, since another thread may have left work on memory that was just
// allocated.
void HostCall::upload(void* to, const void* from, std::size_t bytes) {
  if (to == from) return;
  uploading_ = true;
  stream_.copy(to, from, bytes);
}

void HostCall::upload_changes(Pair& pair) {
  const auto* const after = static_cast<const std::byte*>(pair.host_tensor.const_data_ptr());
  yoke::DType type{};
  std::tie(type, pair.changed) = changed_words(pair.before, after, pair.host_tensor.itemsize());
  const auto first = std::ranges::find(pair.changed, 1);
  if (first == pair.changed.end()) return;
  const auto last = std::find(pair.changed.rbegin(), pair.changed.rend(), 1).base();
  const std::size_t offset = (first - pair.changed.begin()) * yoke::size_of(type);
  std::byte* const to = static_cast<std::byte*>(pair.tensor.mutable_data_ptr()) + offset;
  if (std::find(first, last, 0) == last) {
    return upload(to, after + offset, (last - first) * yoke::size_of(type));
  }
  uploading_ = true;
  stream_.copy_masked({to, last - first, type}, after + offset, &*first);
}

void HostCall::write_back() {
  for (Pair& pair : pairs_) {
    if (!pair.written) continue;
    const at::Tensor& tensor = pair.tensor;
    const at::Tensor& host_tensor = pair.host_tensor;
    if (pair.packed.defined()) {
      const at::AutoDispatchBelowADInplaceOrView below;
      host_tensor.resize_(pair.packed.sizes()).copy_(pair.packed);
    }
    if (host_tensor.sizes() != tensor.sizes() || host_tensor.strides() != tensor.strides()) {
      lay_out(tensor, host_tensor.sizes(), host_tensor.strides(), tensor.storage_offset());
      pair.before.clear();
    }
    tensor._set_conj(host_tensor.is_conj());
    tensor._set_neg(host_tensor.is_neg());
    if (host_tensor.numel() == 0 || tensor.const_data_ptr() == host_tensor.const_data_ptr())
      continue;
    if (!pair.before.empty()) {
      upload_changes(pair);
    } else if (host_tensor.is_non_overlapping_and_dense()) {
      upload(tensor.mutable_data_ptr(), host_tensor.const_data_ptr(), host_tensor.nbytes());
    } else {
      uploading_ = true;
      copy_elements(stream_, tensor, host_tensor);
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
  // The host storage is kept, since another result may share it, and it has to outlive the copy.
  Span whole(result);
  whole.begin = 0;
  mirrors_.push_back({storage, whole, false, on_host});
  return storage;
}

at::Tensor HostCall::result_for(at::Tensor result) {
  if (!result.defined() || !result.is_cpu()) return result;
  TORCH_CHECK_NOT_IMPLEMENTED(
      result.layout() == at::kStrided && !result.is_quantized() && !result.is_nested(),
      "yoke devices hold no sparse or quantized tensors, and the host fallback returns no nested "
      "ones");
  for (const Pair& pair : pairs_) {
    if (pair.argument().is_same(result)) return pair.tensor;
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
