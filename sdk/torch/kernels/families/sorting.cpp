// Sorting, and the operators that select from a sorted axis or search in one.
#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

struct Sorted {
  Tensor values;
  Tensor indices;
};

// Each element finds its place among those of the neighbouring run by bisection. An element of the
// second run goes after equal ones, which makes the sort stable. NaN counts as the greatest.
constexpr const char* kMerge = R"(
  const i64 own_run = i & -width;
  const i64 other_run = own_run ^ width;
  if (i - own_run < wanted) {
    const T key = keys(row + i);
    const int is_second = own_run > other_run;
    i64 low = 0;
    i64 high = minimum(minimum(width, wanted), length - other_run);
    while (low < high) {
      const i64 middle = (low + high) / 2;
      const T other = keys(row + other_run + middle);
      const T a = is_second != descending ? key : other;
      const T b = is_second != descending ? other : key;
      if ((a < b || (a == a && b != b)) != is_second) low = middle + 1; else high = middle;
    }
    const i64 place = row + minimum(own_run, other_run) + i - own_run + low;
    set_merged(place, key);
    set_merged_origins(place, width == 1 ? i : origins(row + i));
  })";

// Returns the first `wanted` elements of each sorted row, with the axis moved to the end. A merge
// sort drops the others as soon as they are that far back in a run.
Sorted sorted_rows(const Call& call, const Tensor& self, std::int64_t wanted, bool descending) {
  const Tensor moved = at::atleast_1d(self).transpose(call.axis_of(self), -1);
  const std::int64_t length = moved.size(-1);
  require(wanted >= 0 && wanted <= length);
  const auto blank = [&] {
    return Sorted{at::empty(moved.sizes(), self.options()),
                  at::empty(moved.sizes(), call.options(at::kLong))};
  };
  Sorted from = blank();
  Sorted to = blank();
  from.values.copy_(moved);
  for (std::int64_t width = 1; width == 1 || width < length; width *= 2) {
    Kernel kernel = call.kernel({moved.numel() / std::max<std::int64_t>(length, 1), length},
                                self.scalar_type());
    kernel.index_along("i", {1})
        .position("row", {length, 0})
        .table("keys", from.values)
        .table("merged", to.values);
    kernel.table("origins", from.indices, Kind::integer)
        .table("merged_origins", to.indices, Kind::integer);
    kernel.integer("length", length)
        .integer("width", width)
        .integer("wanted", wanted)
        .integer("descending", descending ? 1 : 0);
    kernel.statements(kMerge).run();
    std::swap(from, to);
  }
  return {from.values.narrow(-1, 0, wanted), from.indices.narrow(-1, 0, wanted)};
}

std::int64_t length_of(const Call& call, const Tensor& self) {
  return self.dim() == 0 ? 1 : self.size(call.axis_of(self));
}

// Moves the axis back, and drops it unless it is kept.
void give_sorted(Call& call, const Sorted& sorted, bool keeps_axis) {
  const Tensor self = call.tensor("self");
  for (const Tensor& rows : {sorted.values, sorted.indices}) {
    const Tensor result = rows.transpose(call.axis_of(self), -1);
    call.give(
        (keeps_axis && self.dim() > 0 ? result : result.squeeze(call.axis_of(self))).contiguous());
  }
}

void sort(Call& call) {
  const Tensor self = call.tensor("self");
  give_sorted(call, sorted_rows(call, self, length_of(call, self), call.flag("descending")), true);
}

void topk(Call& call) {
  const Tensor self = call.tensor("self");
  require(self.scalar_type() != at::kBool && (self.dim() > 0 || call.integer("k") == 1));
  give_sorted(call, sorted_rows(call, self, call.integer("k"), call.flag("largest")), true);
}

void kthvalue(Call& call) {
  const std::int64_t k = call.integer("k");
  require(k >= 1);
  const Sorted first = sorted_rows(call, call.tensor("self"), k, false);
  give_sorted(call, {first.values.narrow(-1, k - 1, 1), first.indices.narrow(-1, k - 1, 1)},
              call.flag("keepdim"));
}

// `place` is the median's place in a sorted row, given how many `numbers` come before its NaNs.
auto median_at(const char* place) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    require(self.numel() != 0);
    const bool is_whole = !call.has("dim");
    const auto [values, indices] =
        is_whole ? self.reshape(-1).sort() : self.sort(true, call.integer("dim"), false);
    const std::int64_t axis = is_whole ? 0 : call.axis_of(self);
    at::DimVector sizes(values.sizes());
    if (!sizes.empty()) sizes[axis] = 1;
    const Tensor places = at::empty(sizes, indices.options());
    Kernel kernel = call.kernel(values.sizes(), self.scalar_type());
    kernel.over({axis})
        .input("x", values)
        .integer("length", is_whole ? self.numel() : length_of(call, self));
    kernel.reduce("numbers", Op::sum, "x == x", "", Kind::integer)
        .reduced_output(places, place)
        .run();
    for (const Tensor& sorted : {values, indices}) {
      const Tensor picked = sorted.gather(axis, places);
      if (call.results().size() < call.schema().returns().size())
        call.give(call.flag("keepdim") ? picked : picked.squeeze(axis));
    }
  };
}

void search_sorted(Call& call) {
  auto [sequence, self] =
      call.promoted(call.has("boundaries") ? "boundaries" : "sorted_sequence", "self");
  require(sequence.dim() == 1 ||
          (!call.has("boundaries") && sequence.dim() > 1 && sequence.dim() == self.dim() &&
           sequence.sizes().slice(0, self.dim() - 1) == self.sizes().slice(0, self.dim() - 1)));
  const std::string side = call.has("side")     ? call["side"].toStringRef()
                           : call.flag("right") ? "right"
                                                : "left";
  require(side == "right" || (side == "left" && !call.flag("right")));
  if (call.has("sorter")) {
    require(call.tensor("sorter").sizes() == sequence.sizes() &&
            call.tensor("sorter").scalar_type() == at::kLong);
    sequence = sequence.gather(-1, call.tensor("sorter"));
  }
  at::DimVector strides(self.dim());
  std::copy_n(sequence.strides().begin(), sequence.dim() - 1, strides.begin());
  Kernel kernel = call.kernel(self.sizes(), self.scalar_type());
  kernel.input("x", self).table("sequence", sequence).position("row", strides);
  kernel.integer("length", sequence.size(-1))
      .integer("stride", sequence.stride(-1))
      .integer("right", side == "right" ? 1 : 0);
  kernel.statements(R"(
    i64 low = 0;
    for (i64 high = length; low < high;) {
      const i64 middle = (low + high) / 2;
      const T other = sequence(row + middle * stride);
      if (right ? other > x : other >= x) high = middle; else low = middle + 1;
    })");
  kernel.output(call.result(self.sizes(), call.flag("out_int32") ? at::kInt : at::kLong), "low")
      .run();
}

// Gives the first of each run of equal values, the run of each element, and the runs' lengths.
// Their number is needed on the host.
auto unique_runs(bool sorts) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    require(!call.has("dim") && self.numel() != 0);
    const Tensor flat = self.reshape(-1);
    const auto [values, order] = sorts ? flat.sort(true, 0, false) : std::tuple(flat, Tensor());
    const Tensor begins = at::cat(
        {at::ones({1}, call.options(at::kBool)), values.slice(0, 1).ne(values.slice(0, 0, -1))});
    const Tensor starts = begins.nonzero().view(-1);
    const Tensor none = at::empty({0}, starts.options());
    Tensor runs = call.flag("return_inverse") ? begins.cumsum(0).sub_(1) : none;
    if (sorts && runs.numel() != 0) runs = at::empty_like(runs).scatter_(0, order, runs);
    call.give(values.index_select(0, starts));
    call.give(runs.numel() != 0 ? runs.view(self.sizes()) : none);
    call.give(call.flag("return_counts")
                  ? at::cat({starts, at::full({1}, self.numel(), starts.options())}).diff()
                  : none.clone());
  };
}

void repeat_interleave(Call& call) {
  const Tensor repeats = call.tensor("repeats");
  require(repeats.dim() == 1 && repeats.numel() != 0 &&
          (repeats.scalar_type() == at::kLong || repeats.scalar_type() == at::kInt));
  const Tensor ends = repeats.cumsum(0);
  at::_assert_async(repeats.ge(0).all(), "repeats can not be negative");
  const std::int64_t size =
      call.has("output_size") ? call.integer("output_size") : ends[-1].item<std::int64_t>();
  if (call.has("output_size"))
    at::_assert_async(ends[-1].eq(size), "output_size is not the sum of the repeats");
  call.give(at::searchsorted(ends, at::arange(size, ends.options()),
                             repeats.scalar_type() == at::kInt, true));
}

}  // namespace

DeviceOperators sorting_operators() {
  return {{"sort", sort},
          {"topk", topk},
          {"kthvalue", kthvalue},
          {"median", median_at("numbers < length ? numbers : (length - 1) / 2")},
          {"nanmedian", median_at("maximum(numbers - 1, 0) / 2")},
          {"searchsorted", search_sorted},
          {"bucketize", search_sorted},
          {"_unique2", unique_runs(true)},
          {"unique_consecutive", unique_runs(false)},
          {"repeat_interleave", repeat_interleave}};
}

}  // namespace torch_yoke
