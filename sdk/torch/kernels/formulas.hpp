// The pointwise operators, each as an expression over the arguments of its schema.
#pragma once

#include <cstdint>
#include <span>

namespace torch_yoke {

struct Formula {
  // Which types the promoted inputs may have, and so which type the result has.
  enum Types : std::uint8_t {
    floats,
    to_float,  // Integers and booleans become the default float type.
    numbers,   // Any but booleans.
    any,
    integers,  // Booleans too.
    to_bool,   // Any, with a boolean result.
  };

  // After a space follows the value of the argument that picks this formula: a string, or an
  // exponent.
  const char* name;
  Types types;
  // tensor/kernel.hpp describes the language. An optional argument X comes with has_X. A semicolon
  // separates the expressions of several results.
  const char* code;
  const char* integer_code = nullptr;  // For integers and booleans, if that differs.
  const char* failure = nullptr;       // The error if the code's `check` fails.
};

std::span<const Formula> formulas();

}  // namespace torch_yoke
