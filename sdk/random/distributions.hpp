// From a user's arguments to the parameters that <yoke/random.h> takes. Each function checks them,
// and throws `invalid_argument`. The seed and the offset are left for the generator.
#pragma once

#include <yoke/random.h>
#include <yoke/view.hpp>

namespace yoke::detail {

yoke_random random_bits(DType type);
yoke_random random_uniform(DType type, double low, double high);
yoke_random random_normal(DType type, double mean, double deviation);
yoke_random random_bernoulli(DType type, double probability);
yoke_random random_integers(DType type, std::int64_t low, std::int64_t high);

}  // namespace yoke::detail
