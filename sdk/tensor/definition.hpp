// What a strided kernel computes, apart from any shape. One definition is one program.
#pragma once

#include <vector>

#include "tensor/compiler.hpp"

namespace yoke::tensor {

// The type of a variable: the kernel's own, T, or a 64-bit integer.
enum class Kind : std::uint8_t { value, integer };

// One variable or result. Kernel's methods describe the roles.
struct Part {
  enum class Role : std::uint8_t {
    input,
    position,
    table,
    number,
    local,
    statements,
    reduction,
    scan,
    output,
    reduced_output
  };

  bool has_pointer() const { return role == Role::input || role == Role::table || is_output(); }
  bool has_cursor() const { return role == Role::input || role == Role::position || is_output(); }
  bool is_output() const { return role == Role::output || role == Role::reduced_output; }

  Role role;
  std::string name = {};
  Kind kind = Kind::value;
  DType stored = DType::f32;
  Op op = Op::sum;
  std::string code = {};
  std::string other_code = {};  // How a reduction ends, or how a scan starts.
};

struct Definition {
  // Pointer 0 is the failure record, pointer 1 the partials, and cursor 0 the index along the
  // lanes.
  static constexpr std::size_t kOwnPointers = 2;

  std::size_t count(Part::Role role) const;
  std::size_t pointers() const;
  std::size_t cursors() const;
  // Returns how many axes fit into the kernel's parameters.
  std::size_t rank() const;
  std::int64_t lanes(const Compiler& compiler) const;
  bool needs_f64() const;

  // Returns a text that differs between any two definitions, and is quicker to make than the
  // source.
  std::string key() const;
  Source source(const Compiler& compiler) const;

  DType type;  // T, which is i32, i64, f32 or f64.
  std::vector<Part> parts = {};
};

}  // namespace yoke::tensor
