// Running sums, products and extremes along an axis.
#include <ATen/OpMathType.h>

#include "kernels/families.hpp"

namespace torch_yoke {
namespace {

struct Scan {
  const char* start;
  const char* code;  // Combines `running` and `x`.
  // The product of a piece of floats can overflow although no running product does.
  bool keeps_rows_whole = false;
  // Each step would otherwise round to the last place of a large logarithm.
  bool needs_f64 = false;
};

// Scans the rows of a contiguous matrix in place. Rows are cut into pieces that run side by side:
// first to find their totals, and then again, each starting from the scan of the totals before it.
// NOLINTNEXTLINE(misc-no-recursion): each level is 256 times shorter.
void scan_rows(const Call& call, const Tensor& rows, const Scan& scan) {
  const std::int64_t length = rows.size(1);
  const std::int64_t piece = scan.keeps_rows_whole ? length : 256;
  const Tensor totals =
      at::empty({rows.size(0), yoke::tensor::divide_up(length, piece)}, rows.options());
  const auto run = [&](bool is_last) {
    Kernel kernel = call.kernel(totals.sizes(), rows.scalar_type());
    kernel.table("rows", rows)
        .table("totals", totals)
        .position("first", {length, piece})
        .index_along("piece", {1})
        .index_along("own", {0, 1});
    kernel.integer("length", length).integer("size", piece).integer("is_last", is_last ? 1 : 0);
    kernel.statements(c10::str("T running = is_last && piece > 0 ? totals(own - 1) : ", scan.start,
                               R"(;
        for (i64 i = 0; i < size && piece * size + i < length; ++i) {
          const T x = rows(first + i);
          running = )",
                               scan.code, R"(;
          if (is_last) set_rows(first + i, running);
        }
        if (!is_last) set_totals(own, running);)"));
    kernel.run();
  };
  if (totals.size(1) > 1) {
    run(false);
    scan_rows(call, totals, scan);
  }
  run(true);
}

auto scanning(Scan scan) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    at::ScalarType type =
        at::isIntegralType(self.scalar_type(), true) ? at::kLong : self.scalar_type();
    if (call.given_result().defined()) type = call.given_result().scalar_type();
    if (call.has("dtype")) type = call["dtype"].toScalarType();
    require(type != at::kBool && (at::isFloatingType(type) || !scan.needs_f64));
    const std::int64_t axis = call.axis_of(self);
    const Tensor moved = at::atleast_1d(self.to(type)).transpose(axis, -1);
    const Tensor rows =
        at::empty(moved.sizes(),
                  call.options(scan.needs_f64 ? at::kDouble : at::toOpMathType(type)))
            .copy_(moved);
    if (rows.numel() != 0) scan_rows(call, rows.view({-1, rows.size(-1)}), scan);
    at::atleast_1d(call.result_like(self, type)).transpose(axis, -1).copy_(rows);
  };
}

// The last of equal values counts, and so does any NaN.
auto running_extreme(const char* is_better) {
  return [=](Call& call) {
    const Tensor self = call.tensor("self");
    Kernel kernel = call.kernel(self.sizes(), self.scalar_type());
    kernel.over({call.axis_of(self)}).input("x", self).index_along("i", {call.axis_of(self)});
    kernel.scan("best", "0", c10::str("i == 0 || x != x || ", is_better, " ? x : best"));
    kernel.scan("where", "0", "x == best || x != x ? i : where", Kind::integer);
    kernel.output(call.tensor("values"), "best").output(call.tensor("indices"), "where").run();
  };
}

}  // namespace

DeviceOperators scan_operators() {
  return {{"cumsum", scanning({"0", "running + x"})},
          {"cumprod", scanning({"1", "running * x", true})},
          {"_logcumsumexp", scanning({"-INF", "log_add_exp(running, x)", false, true})},
          {"_cummax_helper", running_extreme("x > best")},
          {"_cummin_helper", running_extreme("x < best")}};
}

}  // namespace torch_yoke
