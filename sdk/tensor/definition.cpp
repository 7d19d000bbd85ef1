// Writes a definition out as calls of the macros in source/strided.h.
#include "tensor/definition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tensor/sources.hpp"

namespace yoke::tensor {
namespace {

using fmt::format;
using Role = Part::Role;

class Writer {
 public:
  explicit Writer(const Definition& definition)
      : definition_(definition), parts_(definition.parts) {}

  std::string kernel() const {
    std::string text = "BEGIN_KERNEL\nGLOBAL char* const partials_ = p1_;\n";
    for (std::size_t i = 0; i < parts_.size(); ++i) text += declaration(i);
    text += "EACH_TILE {\nBEGIN_TILE\n";
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].role == Role::reduction) text += reduction(i);
      if (parts_[i].role == Role::scan) text += accumulator(i, parts_[i].other_code);
    }
    if (definition_.count(Role::output) + definition_.count(Role::statements) != 0) {
      text += format("EACH_STEP {{\nBEGIN_STEP\n{}}}\n", outputs(Role::output));
    }
    if (definition_.count(Role::reduced_output) != 0) {
      text += format("if (split_ == 0) {{\nBEGIN_RESULTS\n{}}}\n", outputs(Role::reduced_output));
    }
    return text + "}\nEND_KERNEL\n";
  }

 private:
  template <class Predicate>
  std::size_t count_before(std::size_t i, Predicate predicate) const {
    return std::ranges::count_if(std::span(parts_).first(i), predicate);
  }
  std::size_t index_in_role(std::size_t i) const {
    return count_before(i, [&](const Part& part) { return part.role == parts_[i].role; });
  }
  std::size_t pointer(std::size_t i) const {
    return Definition::kOwnPointers + count_before(i, &Part::has_pointer);
  }
  std::size_t cursor(std::size_t i) const { return 1 + count_before(i, &Part::has_cursor); }
  const char* type(std::size_t i) const { return parts_[i].kind == Kind::value ? "T" : "i64"; }
  bool is_real(std::size_t i) const {
    return parts_[i].kind == Kind::value && is_float(definition_.type);
  }

  // Returns what a part needs before the first tile.
  std::string declaration(std::size_t i) const {
    const Part& part = parts_[i];
    switch (part.role) {
      case Role::number:
        return format("const {} {} = {}(p_.number[{}]);\n", type(i), part.name,
                      is_real(i) ? "REAL_FROM_WORD" : "(i64)", index_in_role(i));
      case Role::table:
        return format(
            "#define {0}(at) (({1})widen_{2}(((GLOBAL stored_{2}*)p{3}_)[at]))\n"
            "#define set_{0}(at, to) (((GLOBAL stored_{2}*)p{3}_)[at] = {4})\n",
            part.name, type(i), name_of(part.stored), pointer(i), narrowed(part, "to"));
      case Role::reduction: return format("SHARED {} shared{}_[LANES];\n", type(i), i);
      default: return "";
    }
  }

  static std::string narrowed(const Part& part, std::string_view code) {
    if (part.stored == DType::boolean) return format("(({}) != 0)", code);
    return format("narrow_{0}((wide_{0})({1}))", name_of(part.stored), code);
  }

  // Returns a loop over the lanes that runs `body`, after the loads and definitions that it needs
  // of the parts before `end`. Scans and statements belong to the loop that is `in_order`.
  std::string over_lanes(std::size_t end, std::string body, bool in_order = false) const {
    std::string loads;
    for (std::size_t i = end; i-- > 0;) {
      const Part& part = parts_[i];
      if (part.role == Role::statements && in_order) body.insert(0, part.code + "\n");
      if (part.name.empty() || !mentions(body, part.name)) continue;
      const std::string lane = format("v{}_[l_]", i);
      const auto define = [&](std::string_view value) {
        body = format("const {0} {1} = ({0})({2});\n{3}", type(i), part.name, value, body);
      };
      if (part.role == Role::input) {
        loads +=
            format("LOAD(v{}_, {}, p{}_, {})\n", i, name_of(part.stored), pointer(i), cursor(i));
      }
      if (part.role == Role::input || part.role == Role::reduction) define(lane);
      if (part.role == Role::position) define(format("POSITION({})", cursor(i)));
      if (part.role == Role::local) define(part.code);
      if (part.role == Role::scan) {
        body = format("{0} {1} = {2};\n{2} = {1} = {3};\n{4}", type(i), part.name, lane, part.code,
                      body);
      }
    }
    return format("{}EACH_LANE {{\n{}}}\n", loads, body);
  }

  std::string accumulator(std::size_t i, std::string_view start) const {
    return format("{0} v{1}_[PER_ITEM];\nALL_LANES v{1}_[l_] = {2};\n", type(i), i, start);
  }

  const char* identity(std::size_t i) const {
    switch (parts_[i].op) {
      case Op::product: return "1";
      case Op::min: return is_real(i) ? "INF" : "LARGEST_I64";
      case Op::max: return is_real(i) ? "-INF" : "LEAST_I64";
      default: return "0";
    }
  }

  std::string reduction(std::size_t i) const {
    const Part& part = parts_[i];
    const std::string add = format(
        "const {0} term_ = {1};\nconst {0} sofar_ = v{2}_[l_];\nv{2}_[l_] = COMBINE_{3}(sofar_, "
        "term_);\n",
        type(i), part.code, i, name_of(part.op));
    const std::string finish =
        part.other_code.empty()
            ? ""
            : format("{{\nBEGIN_RESULTS\n{}}}\n",
                     over_lanes(i + 1, format("v{}_[l_] = {};\n", i, part.other_code)));
    return accumulator(i, identity(i)) +
           format(R"(if (p_.phase > {stage}) {{
COMBINE_PARTIALS(v{i}_, {type}, {op}, {stage})
}} else {{
EACH_STEP {{
BEGIN_STEP
{add}}}
if (p_.phase == {stage}) {{
SAVE_PARTIALS(v{i}_, {type}, {stage})
continue;
}}
}}
if (p_.lanes_are_reduced) {{ COMBINE_LANES(v{i}_, shared{i}_, {op}) }}
{finish}if (p_.lanes_are_reduced) {{ BROADCAST(v{i}_, shared{i}_) }}
)",
                  fmt::arg("stage", index_in_role(i)), fmt::arg("i", i), fmt::arg("type", type(i)),
                  fmt::arg("op", name_of(part.op)), fmt::arg("add", over_lanes(i, add)),
                  fmt::arg("finish", finish));
  }

  // All inputs are read before any output is written, so an output may be an input.
  std::string outputs(Role role) const {
    std::string arrays;
    std::string body;
    std::string stores;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Part& part = parts_[i];
      if (part.role != role) continue;
      arrays += format("stored_{} v{}_[PER_ITEM];\n", name_of(part.stored), i);
      body += format("v{}_[l_] = {};\n", i, narrowed(part, part.code));
      stores +=
          format("STORE(v{}_, {}, p{}_, {})\n", i, name_of(part.stored), pointer(i), cursor(i));
    }
    return arrays + over_lanes(parts_.size(), body, role == Role::output) + stores;
  }

  const Definition& definition_;
  const std::vector<Part>& parts_;
};

}  // namespace

std::size_t Definition::count(Role role) const {
  return std::ranges::count(parts, role, &Part::role);
}

std::size_t Definition::pointers() const {
  return kOwnPointers + std::ranges::count_if(parts, &Part::has_pointer);
}

std::size_t Definition::cursors() const {
  return 1 + std::ranges::count_if(parts, &Part::has_cursor);
}

std::size_t Definition::rank() const {
  constexpr std::size_t kWords = 96;
  constexpr std::size_t kFixedWords = 10;
  constexpr std::size_t kMostAxes = 8;
  const std::size_t taken = kFixedWords + pointers() + cursors() + count(Role::number);
  return std::min((kWords - std::min(taken, kWords)) / (cursors() + 1), kMostAxes);
}

// The lanes of a reduction decide the order of its sums, so every device has as many.
std::int64_t Definition::lanes(const Compiler& compiler) const {
  if (count(Role::reduction) != 0) return 128;
  return compiler.group_size() == 1 ? 256 : 1;
}

bool Definition::needs_f64() const {
  return type == DType::f64 || std::ranges::count(parts, DType::f64, &Part::stored) != 0;
}

std::string Definition::key() const {
  std::string key(1, static_cast<char>(type));
  for (const Part& part : parts) {
    key += {static_cast<char>(part.role), static_cast<char>(part.kind),
            static_cast<char>(part.stored), static_cast<char>(part.op)};
    for (const std::string* text : {&part.name, &part.code, &part.other_code})
      key.append(*text) += '\0';
  }
  return key;
}

Source Definition::source(const Compiler& compiler) const {
  const std::string text = format(
      "#define POINTERS {}\n#define CURSORS {}\n#define NUMBERS {}\n#define RANK {}\n"
      "#define LANES {}\n#define PER_ITEM {}\ntypedef wide_{} T;\n{}{}",
      pointers(), cursors(), count(Role::number), rank(), lanes(compiler),
      compiler.group_size() == 1 ? lanes(compiler) : 1, name_of(type), strided_template(),
      with_own_math(Writer(*this).kernel()));
  return {count(Role::reduction) != 0 ? "yoke_reduce" : "yoke_map", pointers(), needs_f64(), text};
}

}  // namespace yoke::tensor
