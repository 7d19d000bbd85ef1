#include "cli/bench/report.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "cli/output.hpp"

namespace yoke::cli {

BenchReport::BenchReport(const BenchOptions& options, std::string device, int ranks,
                         Backend backend)
    : options_(options),
      operation_(operation_named(options.collective)),
      device_(std::move(device)),
      ranks_(ranks),
      backend_(backend) {
  if (options.json) return;
  print(
      fmt::format("# {} on {} rank{}, {} memory, {} backend, {}, {}\n", options.collective, ranks,
                  ranks == 1 ? "" : "s", options.malloc_memory ? "malloc" : device_,
                  name_of(backend), options.stream ? "on a stream" : "blocking",
                  options.rewrite ? "rewritten before each call" : "not rewritten between calls"));
  const auto line = [&](const std::string& start, const std::string& out, const std::string& in) {
    const std::string text =
        start + (operation_.out_of_place ? out : "") + (operation_.in_place ? in : "");
    print(fmt::format("#{}\n", text.substr(0, text.find_last_not_of(' ') + 1)));
  };
  const auto columns = [](auto... titles) {
    return fmt::format("{:>11}{:>8}{:>8}{:>7}", titles...);
  };
  line(fmt::format("{:39}", ""), fmt::format("{:^34}", "out-of-place"),
       fmt::format("{:>22}", "in-place"));
  const std::string titles = columns("time", "algbw", "busbw", "#wrong");
  line(fmt::format("{:>11}{:>12}{:>8}{:>8}", "size", "count", "type",
                   operation_.reduces ? "redop" : "root"),
       titles, titles);
  const std::string units = columns("(us)", "(GB/s)", "(GB/s)", "");
  line(fmt::format("{:>11}{:>12}{:16}", "(B)", "(elements)", ""), units, units);
}

double BenchReport::algorithm_bandwidth(const Row& row, const Measurement& measurement) const {
  return static_cast<double>(row.count * size_of(options_.type)) / measurement.microseconds / 1e3;
}

// Returns the bytes that the best algorithm moves for each rank, divided by the message's size.
double BenchReport::bus_factor() const {
  const double others = (ranks_ - 1.0) / ranks_;
  if (operation_.gathers || operation_.scatters) return others;
  return operation_.reduces && operation_.root == Operation::kNoRoot ? 2 * others : 1;
}

void BenchReport::add(const Row& row) {
  rows_.push_back(row);
  if (options_.json) return;
  const auto columns = [&](const Measurement& measurement) {
    const double bandwidth = algorithm_bandwidth(row, measurement);
    return fmt::format(" {:10.2f} {:7.2f} {:7.2f} {:6}", measurement.microseconds, bandwidth,
                       bandwidth * bus_factor(), measurement.wrong);
  };
  print(fmt::format("{:12} {:11}{:>8}{:>8}{}{}\n", row.count * size_of(options_.type), row.count,
                    name_of(options_.type),
                    operation_.reduces                      ? name_of(options_.op)
                    : operation_.root == Operation::kNoRoot ? "none"
                                                            : std::to_string(options_.root),
                    row.out_of_place ? columns(*row.out_of_place) : "",
                    row.in_place ? columns(*row.in_place) : ""));
}

void BenchReport::finish(std::uint64_t wrong) const {
  if (!options_.json) {
    print(fmt::format("# wrong elements: {} {}\n", wrong, wrong == 0 ? "OK" : "FAILED"));
    return;
  }
  Json results = Json::array();
  for (const Row& row : rows_) {
    const auto fields = [&](const Measurement& measurement) {
      const double bandwidth = algorithm_bandwidth(row, measurement);
      return Json{{"time_us", measurement.microseconds},
                  {"algorithm_bandwidth_gb_s", bandwidth},
                  {"bus_bandwidth_gb_s", bandwidth * bus_factor()},
                  {"wrong", measurement.wrong}};
    };
    results.push_back({{"bytes", row.count * size_of(options_.type)},
                       {"count", row.count},
                       {"out_of_place", row.out_of_place ? fields(*row.out_of_place) : Json()},
                       {"in_place", row.in_place ? fields(*row.in_place) : Json()}});
  }
  print_json({{"collective", options_.collective},
              {"ranks", ranks_},
              {"device", device_},
              {"memory", options_.malloc_memory ? "malloc" : "device"},
              {"backend", name_of(backend_)},
              {"stream", options_.stream},
              {"type", name_of(options_.type)},
              {"op", operation_.reduces ? Json(name_of(options_.op)) : Json()},
              {"root", operation_.root == Operation::kNoRoot ? Json() : Json(options_.root)},
              {"rewrite", options_.rewrite},
              {"results", results},
              {"wrong", wrong}});
}

}  // namespace yoke::cli
