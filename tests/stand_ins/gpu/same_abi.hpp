// Holds a plugin's own declarations of a library's functions to the vendor's header.
#pragma once

#include <type_traits>

namespace stand_in::gpu {

// How a value is passed: an enum as an int, and every pointer alike.
template <class Type>
using Passed = std::conditional_t<std::is_pointer_v<Type>, void*,
                                  std::conditional_t<std::is_enum_v<Type>, int, Type>>;

template <class Result, class... Arguments>
auto as_passed(Result (*)(Arguments...)) -> Passed<Result> (*)(Passed<Arguments>...);

#define SAME_ABI(Own, function)                                                         \
  static_assert(std::is_same_v<decltype(stand_in::gpu::as_passed(std::declval<Own>())), \
                               decltype(stand_in::gpu::as_passed(function))>)
#define SAME_FUNCTION(Struct, function) SAME_ABI(decltype(Struct::function), function)
#define SAME_NUMBER(own, theirs) static_assert(int{own} == int{theirs})

}  // namespace stand_in::gpu
