#include "backend/packed.hpp"

#include <ATen/ops/empty.h>

#include "backend/native_device.hpp"
#include "device/devices.hpp"
#include "device/views.hpp"

namespace torch_yoke {

template <class Visit>
void Packed::for_each_part(const Visit& visit) const {
  if (tensors_.empty() || whole_.is_same(tensors_[0])) return;
  std::int64_t at = 0;
  for (const at::Tensor& tensor : tensors_) {
    visit(tensor, whole_.narrow(0, at, tensor.numel()).view(tensor.sizes()));
    at += tensor.numel();
  }
}

Packed::Packed(at::TensorList tensors, bool read) : tensors_(tensors.begin(), tensors.end()) {
  if (tensors.empty()) return;
  const at::Tensor& first = tensors[0];
  std::int64_t elements = 0;
  for (const at::Tensor& tensor : tensors) {
    TORCH_CHECK_VALUE(
        tensor.layout() == at::kStrided && !tensor.is_quantized() && !tensor.is_nested(),
        "this call takes dense tensors, but got a ", tensor.toString());
    TORCH_CHECK_VALUE(tensor.dtype() == first.dtype() && tensor.device() == first.device(),
                      "a list's tensors must be alike, but one is ", first.dtype(), " on ",
                      first.device(), " and another ", tensor.dtype(), " on ", tensor.device());
    elements += tensor.numel();
  }
  if (goes_through_host(first.device())) {
    whole_ = at::empty({elements}, first.options().device(at::kCPU));
  } else if (tensors.size() == 1 && is_plain(first)) {
    whole_ = first;
  } else {
    whole_ = at::empty({elements}, first.options());
  }
  if (read)
    for_each_part([](const at::Tensor& tensor, const at::Tensor& part) { part.copy_(tensor); });
}

bool Packed::unpack() const {
  for_each_part([](const at::Tensor& tensor, const at::Tensor& part) { tensor.copy_(part); });
  return !tensors_.empty() && !whole_.is_same(tensors_[0]) && !whole_.is_cpu();
}

yoke::View Packed::view() const {
  if (!whole_.defined()) return {};
  const yoke::View view = view_of(whole_);
  if (whole_.is_cpu()) return view;
  const c10::Device device = whole_.device();
  if (device.type() != kYoke && view.count != 0) {
    // Yoke would take a pointer that no plugin knows for host memory.
    const yoke::Device own = plugin_device(device);
    TORCH_CHECK(own.hooks().device_from_pointer(view.data), own.name(),
                " doesn't know the memory of a tensor on ", device);
  }
  return view;
}

yoke::View Packed::numbers() const {
  TORCH_CHECK_TYPE(!whole_.defined() || type_of(whole_.scalar_type()),
                   "the yoke backend can't reduce ", whole_.dtype());
  return view();
}

std::size_t Packed::units(std::int64_t elements) const {
  return static_cast<std::size_t>(elements) *
         (type_of(whole_.scalar_type()) ? 1 : whole_.itemsize());
}

yoke::Counts Packed::counts() const {
  yoke::Counts counts;
  for (const at::Tensor& tensor : tensors_) counts.push_back(units(tensor.numel()));
  return counts;
}

yoke::Counts Packed::counts_if_uneven() const {
  yoke::Counts all = counts();
  if (std::ranges::adjacent_find(all, std::not_equal_to()) == all.end()) all.clear();
  return all;
}

yoke::Counts Packed::counts_of_rows(const std::vector<std::int64_t>& rows, int blocks) const {
  const at::Tensor& tensor = tensors_[0];
  TORCH_CHECK_VALUE(tensor.dim() > 0, "a tensor with no dimensions can't be split");
  const std::int64_t all = tensor.size(0);
  const std::vector<std::int64_t> split = rows.empty() ? std::vector(blocks, all / blocks) : rows;
  TORCH_CHECK_VALUE(std::ssize(split) == blocks && c10::sum_integers(split) == all &&
                        std::ranges::min(split) >= 0,
                    "a tensor of ", all, " rows can't be split among ", blocks, " ranks as ",
                    at::IntArrayRef(split));
  yoke::Counts counts;
  for (const std::int64_t length : split)
    counts.push_back(units(length * c10::multiply_integers(tensor.sizes().slice(1))));
  return counts;
}

}  // namespace torch_yoke
