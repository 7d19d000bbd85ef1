#include "training/layout.hpp"

#include <algorithm>
#include <map>

namespace yoke::detail {

std::vector<Indices> assign_buckets(std::span<const Parameter> parameters, const Indices& order,
                                    std::span<const std::size_t> limits) {
  struct Filling {
    std::optional<std::size_t> bucket;
    std::size_t bytes = 0;
    std::size_t limit = 0;  // This indexes `limits`.
  };
  std::map<std::pair<std::string, DType>, Filling> fillings;
  std::vector<Indices> buckets;
  for (const std::size_t index : order) {
    const Parameter& parameter = parameters[index];
    Filling& filling = fillings[{parameter.device->name(), parameter.type}];
    if (!filling.bucket) {
      filling.bucket = buckets.size();
      buckets.emplace_back();
    }
    buckets[*filling.bucket].push_back(index);
    filling.bytes += parameter.count * size_of(parameter.type);
    if (filling.bytes >= limits[filling.limit])
      filling = {{}, 0, std::min(filling.limit + 1, limits.size() - 1)};
  }
  return buckets;
}

Layout::Layout(std::span<const Parameter> parameters, std::vector<Indices> buckets)
    : buckets_(std::move(buckets)), bucket_of_(parameters.size()), slices_(parameters.size()) {
  for (const Indices& members : buckets_) {
    const Parameter& first = parameters[members[0]];
    const std::size_t size = size_of(first.type);
    std::size_t count = 0;
    for (const std::size_t member : members) count += parameters[member].count;
    auto* next =
        static_cast<std::byte*>(memory_.emplace_back(first.device->allocate(count * size)).data());
    bucket_views_.emplace_back(next, count, first.type);
    for (const std::size_t member : members) {
      bucket_of_[member] = memory_.size() - 1;
      slices_[member] = {next, parameters[member].count, first.type};
      next += parameters[member].count * size;
    }
  }
}

}  // namespace yoke::detail
