// The communication hooks that are built in. <yoke/reducer.hpp> declares the others.
#pragma once

#include <yoke/reducer.hpp>

namespace yoke::detail {

// The scale is part of the sum, so it takes no pass of its own, wherever the gradients live.
Request default_hook(const Bucket& bucket);

}  // namespace yoke::detail
