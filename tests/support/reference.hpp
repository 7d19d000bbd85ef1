// What a reduction must give, written from the manual's words. It shares no code with the product.
#pragma once

#include <yoke/view.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace yoke::test {

using Data = std::vector<std::byte>;

std::span<const DType> all_types();
std::span<const Op> all_ops();
bool is_defined(DType type, Op op);

// Narrow floats, by searching the table of their values.
float decode(DType type, std::uint32_t code);
std::uint32_t encode(DType type, float value);

Data reference_reduce(DType type, Op op, const std::vector<Data>& inputs, double scale = 1);

// Floats are mostly of moderate size, where order matters, and now and then special.
Data random_elements(DType type, std::size_t count, std::uint64_t seed);

// Describes the first element that differs, or is empty. Any two NaNs are the same.
std::string difference(DType type, const Data& expected, const Data& found);

}  // namespace yoke::test
