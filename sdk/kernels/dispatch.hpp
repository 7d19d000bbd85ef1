// Chooses among the versions of a function that Highway has compiled for each SIMD target.
#pragma once

#include <hwy/highway.h>

#include <cstdint>

namespace yoke::detail {

template <class Function, std::size_t Count>
HWY_INLINE Function* best_version(std::int64_t targets, Function* const (&versions)[Count]) {
  hwy::ChosenTarget chosen;
  chosen.Update(targets);
  return versions[chosen.GetIndex()];
}

}  // namespace yoke::detail

// Gives the version of `name` for the best of `targets`. Unlike HWY_DYNAMIC_DISPATCH it needs no
// symbol of libhwy, whose version 1.0.3 spends 4 ms calibrating a timer whenever it is loaded.
#define YOKE_BEST_VERSION(name, targets)             \
  best_version<decltype(HWY_STATIC_DISPATCH(name))>( \
      targets, {nullptr, HWY_CHOOSE_TARGET_LIST(name), HWY_CHOOSE_FALLBACK(name)})
