// Level Zero's errors as exceptions, and the patterns of its calls.
#pragma once

#include <level_zero/ze_api.h>

#include <cstdint>
#include <vector>

namespace yoke::level_zero {

// Unless `result` is success, throws a plugin::Failure that names it and `what` returned it.
void check(ze_result_t result, const char* what);

#define YOKE_ZE(function, ...) ::yoke::level_zero::check(function(__VA_ARGS__), #function)

// Returns a zeroed descriptor or set of properties, with its type set.
template <class Struct>
Struct typed(ze_structure_type_t type) {
  Struct value{};
  value.stype = type;
  return value;
}

// Lists the items of a function that is called once for a count, and again for that many items.
template <class Item, class Function, class... Arguments>
std::vector<Item> enumerate(const char* what, Function function, Item blank,
                            Arguments... arguments) {
  std::uint32_t count = 0;
  check(function(arguments..., &count, nullptr), what);
  std::vector<Item> items(count, blank);
  if (count != 0) check(function(arguments..., &count, items.data()), what);
  items.resize(count);
  return items;
}

#define YOKE_ZE_ENUMERATE(function, ...) \
  ::yoke::level_zero::enumerate(#function, function, __VA_ARGS__)

}  // namespace yoke::level_zero
