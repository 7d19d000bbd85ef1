// The files of the folder `source`, which are built into the library, as parts of a program.
#pragma once

#include <string>
#include <string_view>

namespace yoke::tensor {

std::string_view strided_template();
std::string_view matmul_template();

// Returns what must precede `text`: the dialect's names, the element types and the math library.
std::string prelude_for(std::string_view text);

// Turns each call of a math function, such as exp(x), into one of Yoke's own, real_exp(x).
std::string with_own_math(std::string_view code);

// Whether `name` stands in `code` as a whole identifier.
bool mentions(std::string_view code, std::string_view name);

}  // namespace yoke::tensor
