// Which gradients share a bucket, and where each lies in it.
#pragma once

#include <yoke/reducer.hpp>

namespace yoke::detail {

using Indices = std::vector<std::size_t>;

// Assigns the parameters to buckets in the given order. Every parameter's device must be set. The
// buckets are sorted by their first parameter's position in `order`.
std::vector<Indices> assign_buckets(std::span<const Parameter> parameters, const Indices& order,
                                    std::span<const std::size_t> limits);

// Buckets with their memory.
class Layout {
 public:
  Layout(std::span<const Parameter> parameters, std::vector<Indices> buckets);

  const std::vector<Indices>& buckets() const { return buckets_; }
  View bucket(std::size_t index) const { return bucket_views_[index]; }
  std::size_t bucket_of(std::size_t parameter) const { return bucket_of_[parameter]; }
  View slice(std::size_t parameter) const { return slices_[parameter]; }

 private:
  std::vector<Indices> buckets_;
  std::vector<Buffer> memory_;
  std::vector<View> bucket_views_;
  Indices bucket_of_;
  std::vector<View> slices_;
};

}  // namespace yoke::detail
