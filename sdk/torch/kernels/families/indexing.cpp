// Operators that read or write the elements that an index or a mask picks.
#include "kernels/families.hpp"
#include "kernels/selection.hpp"

namespace torch_yoke {
namespace {

constexpr const char* kAdd = "old + value";

// ---- Reading ----

void gather(Call& call) {
  const Tensor self = call.tensor("self");
  const Tensor index = call.tensor("index");
  Selection::by_element(call, self, call.axis_of(self), index)
      .gather(call.result(index.sizes(), self.scalar_type()));
}

void index_select(Call& call) {
  const Tensor self = call.tensor("self");
  require(self.dim() > 0 || call.tensor("index").numel() == 1);
  const auto selection = Selection::by_slice(call, self, call.axis_of(self), call.tensor("index"));
  selection.gather(
      call.result(self.dim() > 0 ? selection.shape() : self.sizes(), self.scalar_type()));
}

std::vector<Tensor> indices_of(const Call& call) {
  std::vector<Tensor> indices;
  for (const c10::IValue& value : call["indices"].toListRef())
    indices.push_back(value.isNone() ? Tensor() : value.toTensor());
  return indices;
}

void give_indexed(Call& call, const Tensor& self, const std::vector<Tensor>& indices) {
  const auto selection = Selection::by_indices(call, self, indices);
  selection.gather(call.result(selection.shape(), self.scalar_type()));
}

void masked_select(Call& call) {
  require(call.tensor("mask").scalar_type() == at::kBool);
  const auto both =
      at::broadcast_tensors({at::atleast_1d(call.tensor("self")), call.tensor("mask")});
  give_indexed(call, both[0], {both[1]});
}

void take(Call& call) {
  require(call.tensor("index").scalar_type() == at::kLong);
  give_indexed(call, call.tensor("self").reshape(-1), {call.tensor("index")});
}

// The number of results is needed on the host.
void nonzero(Call& call) {
  const Tensor self = call.tensor("self");
  const Tensor ends = self.ne(0).reshape(-1).cumsum(0);
  const Tensor out = at::empty({ends.numel() != 0 ? ends[-1].item<std::int64_t>() : 0, self.dim()},
                               ends.options());
  for (std::int64_t axis = 0; axis < self.dim(); ++axis) {
    Kernel kernel = call.kernel(self.sizes(), self.scalar_type());
    kernel.input("x", self)
        .input("end", ends.view(self.sizes()), Kind::integer)
        .index_along("i", {axis});
    kernel.table("found", out, Kind::integer)
        .integer("axes", self.dim())
        .integer("axis", axis)
        .integer("rows", out.size(0));
    kernel
        .statements("if (x != 0 && end >= 1 && end <= rows) set_found((end - 1) * axes + axis, i);")
        .run();
  }
  call.give(out);
}

// ---- Writing ----

// Returns a scalar argument, or a tensor, as a tensor of that type.
Tensor values_of(const Call& call, const char* name, at::ScalarType type) {
  if (!call[name].isTensor()) return at::scalar_tensor(call[name].toScalar(), type);
  const Tensor& values = call[name].toTensor();
  require(values.scalar_type() == type || values.dim() == 0);
  return values.to(type);
}

// Scatters as the argument "reduce" says. `select` returns the selection in a tensor like `out`.
template <class Select>
void scatter_reducing(const Call& call, const Tensor& out, const Tensor& values,
                      const Select& select) {
  static const std::map<std::string, const char*> codes = {{"add", kAdd},
                                                           {"sum", kAdd},
                                                           {"mean", kAdd},
                                                           {"multiply", "old * value"},
                                                           {"prod", "old * value"},
                                                           {"amax", "maximum(old, value)"},
                                                           {"amin", "minimum(old, value)"}};
  const std::string name = call["reduce"].toStringRef();
  const bool includes_self = !call.has("include_self") || call.flag("include_self");
  require(codes.contains(name) && (name != "mean" || out.is_floating_point()));
  if (!includes_self) {
    // Any one of the values is neutral for a minimum or a maximum.
    const bool is_extreme = name == "amax" || name == "amin";
    select(out).scatter(is_extreme ? values
                                   : at::scalar_tensor(name == "prod" ? 1 : 0, out.scalar_type()));
  }
  select(out).scatter(values, codes.at(name));
  if (name != "mean") return;
  const Tensor counts = at::full(out.sizes(), includes_self ? 1 : 0, call.options(at::kInt));
  select(counts).scatter(at::scalar_tensor(1, at::kInt), kAdd);
  out.div_(counts.clamp_min_(1));
}

auto scatter_by_element(const char* code) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    const Tensor index = at::atleast_1d(call.tensor("index"));
    Tensor values = values_of(call, call.has("src") ? "src" : "value", self.scalar_type());
    if (call.has("src") && index.numel() != 0) {
      values = at::atleast_1d(call.tensor("src"));
      require(values.dim() == index.dim() && values.scalar_type() == self.scalar_type() &&
              std::ranges::equal(index.sizes(), values.sizes(), std::less_equal()));
      values = values.as_strided(index.sizes(), values.strides());
    }
    const auto select = [&](const Tensor& tensor) {
      return Selection::by_element(call, tensor, call.axis_of(self), index);
    };
    select(self);
    const Tensor out = call.result_starting_as(self);
    if (index.numel() == 0) return;
    if (call.has("reduce")) return scatter_reducing(call, out, values, select);
    select(out).scatter(values, code);
  };
}

auto scatter_by_slice(const char* code) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    const bool fills = call.has("value");
    Tensor values = values_of(call, fills ? "value" : "source", self.scalar_type());
    const auto select = [&](const Tensor& tensor) {
      return Selection::by_slice(call, tensor, call.axis_of(self), call.tensor("index"),
                                 fills ? Selection::Negative::wraps : Selection::Negative::fails);
    };
    require(fills ? values.dim() == 0 : select(self).shape() == at::atleast_1d(values).sizes());
    if (call.has("alpha") && !call["alpha"].toScalar().equal(1))
      values = (values * call["alpha"].toScalar());
    require(values.scalar_type() == self.scalar_type());
    const Tensor out = call.result_starting_as(self);
    if (call.has("reduce")) return scatter_reducing(call, out, values, select);
    select(out).scatter(values, code);
  };
}

void index_put(Call& call) {
  const Tensor self = call.tensor("self");
  Tensor values = values_of(call, "values", self.scalar_type());
  const std::vector<Tensor> indices = indices_of(call);
  require(call["values"].toTensor().scalar_type() == self.scalar_type());
  require(!indices.empty() && !extents_overlap(self, values));
  const Tensor out = call.result_starting_as(self);
  // One value under one mask needs no count of the mask, and so no wait.
  const Tensor& mask = indices.back();
  const auto first = std::ssize(indices) - 1;
  if (!call.flag("accumulate") && values.numel() == 1 && mask.defined() &&
      mask.scalar_type() == at::kBool && !mask.is_cpu() &&
      std::ranges::count_if(indices, &Tensor::defined) == 1 && first + mask.dim() <= self.dim() &&
      self.sizes().slice(first, mask.dim()) == mask.sizes()) {
    at::DimVector sizes(mask.sizes());
    sizes.append(self.dim() - first - mask.dim(), 1);
    out.masked_fill_(mask.view(sizes), values.view(at::IntArrayRef()));
    return;
  }
  const auto selection = Selection::by_indices(call, out, indices);
  require(at::is_expandable_to(values.sizes(), selection.shape()));
  selection.scatter(values, call.flag("accumulate") ? kAdd : nullptr);
}

void put(Call& call) {
  const Tensor self = call.tensor("self");
  const Tensor index = call.tensor("index");
  const Tensor values = call.tensor("source");
  require(index.scalar_type() == at::kLong && values.numel() == index.numel() &&
          values.scalar_type() == self.scalar_type());
  const Tensor flat = self.clone(at::MemoryFormat::Contiguous);
  Selection::by_indices(call, flat.view(-1), {index.reshape(-1)})
      .scatter(values.reshape(-1), call.flag("accumulate") ? kAdd : nullptr);
  call.give(flat);
}

void masked_scatter(Call& call) {
  const Tensor self = call.tensor("self");
  const Tensor source = call.tensor("source");
  require(call.tensor("mask").scalar_type() == at::kBool &&
          source.scalar_type() == self.scalar_type() &&
          at::is_expandable_to(call.tensor("mask").sizes(), self.sizes()));
  const Tensor mask = call.tensor("mask").expand(self.sizes());
  Kernel kernel = call.moving_kernel(self.sizes(), self.scalar_type());
  kernel.input("x", self)
      .input("mask", mask, Kind::integer)
      .input("end", mask.reshape(-1).cumsum(0).view(self.sizes()), Kind::integer);
  kernel.table("source", source.contiguous())
      .integer("size", source.numel())
      .checks("masked_scatter: the source has fewer elements than the mask has ones");
  kernel
      .output(call.result_like(self, self.scalar_type()),
              "mask && check(end >= 1 && end <= size) ? source(end - 1) : x")
      .run();
}

// ---- Counting ----

// Without limits, the range of the values is needed on the host.
void histc(Call& call) {
  const Tensor self = call.tensor("self");
  const std::int64_t bins = call.integer("bins");
  const bool has_limits = call.real("min") != call.real("max") || self.numel() == 0;
  double least = has_limits ? call.real("min") : self.min().item<double>();
  double greatest = has_limits ? call.real("max") : self.max().item<double>();
  if (least == greatest) std::tie(least, greatest) = std::pair(least - 1, greatest + 1);
  require(bins > 0 && least < greatest && std::isfinite(greatest - least));
  // Values outside the limits go to a further bin.
  const Tensor places = at::empty(self.sizes(), call.options(at::kLong));
  Kernel kernel =
      call.kernel(self.sizes(), self.is_floating_point() ? self.scalar_type() : at::kFloat);
  kernel.input("x", self).number("least", least).number("greatest", greatest).integer("bins", bins);
  kernel.let("place",
             "to_integer(isinf((x - least) * bins) ? divide(x - least, greatest - least) * bins : "
             "divide((x - least) * bins, greatest - least))",
             Kind::integer);
  kernel.output(places, "x >= least && x <= greatest ? minimum(place, bins - 1) : bins").run();
  const Tensor counts = at::zeros({bins + 1}, places.options());
  Selection::by_slice(call, counts, 0, places.view(-1))
      .scatter(at::scalar_tensor(1, at::kLong), kAdd);
  call.give(counts.narrow(0, 0, bins).to(self.scalar_type(), false, true));
}

// The number of bins is needed on the host.
void bincount(Call& call) {
  const Tensor self = call.tensor("self");
  require(self.dim() == 1 && self.numel() != 0 && at::isIntegralType(self.scalar_type(), false));
  require(call.integer("minlength") >= 0 && self.min().item<std::int64_t>() >= 0);
  Tensor weights = at::scalar_tensor(1, at::kLong);
  if (call.has("weights")) {
    weights = call.tensor("weights");
    require(weights.sizes() == self.sizes());
    if (weights.scalar_type() != at::kFloat) weights = weights.to(at::kDouble);
  }
  const std::int64_t bins =
      std::max(self.max().item<std::int64_t>() + 1, call.integer("minlength"));
  const Tensor sums = at::zeros({bins}, call.options(weights.scalar_type()));
  Selection::by_slice(call, sums, 0, self.to(at::kLong)).scatter(weights, kAdd);
  call.give(sums);
}

}  // namespace

DeviceOperators indexing_operators() {
  return {
      {"gather", gather},
      {"index_select", index_select},
      {"index", [](Call& call) { give_indexed(call, call.tensor("self"), indices_of(call)); }},
      {"masked_select", masked_select},
      {"take", take},
      {"nonzero", nonzero},
      {"scatter", scatter_by_element(nullptr)},
      {"scatter_add", scatter_by_element(kAdd)},
      {"scatter_reduce", scatter_by_element(nullptr)},
      {"index_copy", scatter_by_slice(nullptr)},
      {"index_fill", scatter_by_slice(nullptr)},
      {"index_add", scatter_by_slice(kAdd)},
      {"index_reduce", scatter_by_slice(nullptr)},
      {"_index_put_impl", index_put},
      {"put", put},
      {"histc", histc},
      {"bincount", bincount},
      {"masked_scatter", masked_scatter},
  };
}

}  // namespace torch_yoke
