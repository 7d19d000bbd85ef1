#include "kernels/reduce.hpp"

#include <hwy/targets.h>

#include <bit>
#include <cfenv>
#include <cmath>
#include <cstring>

#include "support/catch.hpp"
#include "support/memory.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

using namespace yoke;
using namespace yoke::test;
using detail::Reduction;

namespace {

using Sources = std::span<const std::byte* const>;
struct Implementation {
  std::string name;
  std::function<void(const Reduction&, Sources, std::byte*, std::byte*, std::size_t)> reduce;
};

// Returns every SIMD target that this machine has, and the portable element math.
std::vector<Implementation> implementations() {
  std::vector<Implementation> all;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    const detail::KernelTable table = detail::choose_kernels(target);
    REQUIRE(std::string(table.target) == hwy::TargetName(target));
    all.push_back({table.target, [table](auto... arguments) { reduce(arguments..., table); }});
  }
  all.push_back({"element math", [](const Reduction& reduction, Sources sources, std::byte* out,
                                    std::byte* mirror, std::size_t count) {
                   if (mirror != nullptr) reduce_by_element(reduction, sources, mirror, count);
                   reduce_by_element(reduction, sources, out, count);
                 }});
  return all;
}

template <class T>
Data data_of(const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

Data codes_of(DType type, const std::vector<std::uint32_t>& codes) {
  Data data(codes.size() * size_of(type));
  for (std::size_t i = 0; i < codes.size(); ++i) {
    std::memcpy(&data[i * size_of(type)], &codes[i], size_of(type));
  }
  return data;
}

void require_result(const Reduction& reduction, const std::vector<Data>& inputs,
                    const Data& expected) {
  std::vector<const std::byte*> sources;
  sources.reserve(inputs.size());
  for (const Data& input : inputs) sources.push_back(input.data());
  for (const Implementation& implementation : implementations()) {
    INFO(implementation.name);
    Data found(expected.size());
    implementation.reduce(reduction, sources, found.data(), nullptr,
                          found.size() / size_of(reduction.destination_type));
    REQUIRE(difference(reduction.destination_type, expected, found) == "");
  }
}

// Reduces one element from each source.
template <class T>
void require_answer(DType type, Op op, const std::vector<T>& values, T expected) {
  std::vector<Data> inputs;
  inputs.reserve(values.size());
  for (const T& value : values) inputs.push_back(data_of(std::vector{value}));
  REQUIRE(difference(type, data_of(std::vector{expected}), reference_reduce(type, op, inputs)) ==
          "");
  require_result(Reduction::of(type, op, static_cast<int>(values.size())), inputs,
                 data_of(std::vector{expected}));
}

void require_reference_bits(const std::vector<Implementation>& all, DType type, Op op, int ranks,
                            std::size_t count) {
  std::vector<Data> inputs(ranks);
  for (int rank = 0; rank < ranks; ++rank)
    inputs[rank] = random_elements(type, count, count + rank);
  const Data expected = reference_reduce(type, op, inputs);
  for (const Implementation& implementation : all) {
    INFO(implementation.name << ": " << name_of(op) << " of " << ranks << " x " << count);
    std::vector<Placed> placed;
    std::vector<const std::byte*> sources;
    sources.reserve(inputs.size());
    for (const Data& input : inputs) {
      sources.push_back(placed.emplace_back("malloc", input, placed.size() % 7).data());
    }
    // The reduction is in place, with an unaligned mirror for odd counts.
    const Placed& out = placed[count % placed.size()];
    const Placed mirror("malloc", Data(expected.size()), 3);
    implementation.reduce(Reduction::of(type, op, ranks), sources, out.data(),
                          count % 2 == 1 ? mirror.data() : nullptr, count);
    REQUIRE(difference(type, expected, out.read()) == "");
    if (count % 2 == 1) REQUIRE(difference(type, expected, mirror.read()) == "");
  }
}

}  // namespace

TEST_CASE("every type and operation gives the reference's bits on every SIMD target",
          "[full under TSan]") {
  const auto all = implementations();
  REQUIRE(all.size() >= 2);
  for (const DType type : all_types()) {
    for (const Op op : all_ops()) {
      REQUIRE(detail::has_meaning(type, op) == is_defined(type, op));
      if (!is_defined(type, op)) continue;
      for (const int ranks : {1, 2, 3, 6}) {
        for (const std::size_t count : {0, 1, 130, 2311}) {
          require_reference_bits(all, type, op, ranks, count);
        }
      }
    }
  }
}

TEST_CASE("the tree is the same for 1 to 64 sources", "[full under TSan]") {
  const auto all = implementations();
  for (int ranks = 1; ranks <= 64; ++ranks) {
    require_reference_bits(all, DType::f32, Op::sum, ranks, 601);
    require_reference_bits(all, DType::bf16, Op::avg, ranks, 70);
    require_reference_bits(all, DType::i32, Op::avg, ranks, 70);
  }
}

TEST_CASE("every narrow float widens exactly, and every boundary rounds to nearest even",
          "[full under TSan]") {
  for (const DType type : {DType::f8e4m3, DType::f8e5m2, DType::f16, DType::bf16}) {
    INFO(name_of(type));
    std::vector<std::uint32_t> codes;
    std::vector<float> values;
    std::vector<float> probes = {3e38F, std::bit_cast<float>(0x7f800001U), 1e-45F,
                                 std::bit_cast<float>(0xffffffffU)};
    for (std::uint32_t code = 0; code < 1U << (8 * size_of(type)); ++code) {
      codes.push_back(code);
      values.push_back(decode(type, code));
      // Half a step to either side, which beyond the largest value is where overflow begins.
      const float half = code == 0 ? 0 : (values[code] - values[code - 1]) / 2;
      for (const float middle : {values[code] - half, values[code] + half}) {
        probes.insert(probes.end(), {values[code], middle, std::nextafter(middle, INFINITY),
                                     std::nextafter(middle, -INFINITY)});
      }
    }
    require_result({type, DType::f32, Op::sum}, {codes_of(type, codes)}, data_of(values));
    codes.clear();
    for (const float probe : probes) codes.push_back(encode(type, probe));
    require_result({DType::f32, type, Op::sum}, {data_of(probes)}, codes_of(type, codes));
  }
}

TEST_CASE("the results that the manual spells out") {
  using Byte = std::uint8_t;
  using Half = std::uint16_t;
  require_answer<float>(DType::f32, Op::sum, {1e8F, 1, -1e8F}, 0);
  require_answer<float>(DType::f32, Op::sum, {1e8F, 0, -1e8F, 1, 1, 2}, 3);
  require_answer<float>(DType::f32, Op::min, {0.0F, -0.0F}, -0.0F);
  require_answer<float>(DType::f32, Op::max, {-0.0F, 0.0F}, 0.0F);
  require_answer<double>(DType::f64, Op::max, {1, NAN, 2}, NAN);
  require_answer<std::int8_t>(DType::i8, Op::avg, {100, 101}, -27);
  require_answer<Byte>(DType::boolean, Op::sum, {2, 254}, 1);
  require_answer<Byte>(DType::boolean, Op::product, {2, 4}, 1);
  // 256 + 1 + 1 in bf16 would stay 256 if each sum were rounded.
  require_answer<Half>(DType::bf16, Op::sum, {0x4380, 0x3f80, 0x3f80}, 0x4381);
  // 40,000 twice overflows f16, but not the accumulator.
  require_answer<Half>(DType::f16, Op::avg, {0x78e2, 0x78e2}, 0x78e2);
  require_answer<Byte>(DType::f8e4m3, Op::sum, {0x7e, 0x7e}, 0x7f);
  require_answer<Byte>(DType::f8e5m2, Op::sum, {0x7b, 0x7b}, 0x7c);
}

TEST_CASE("a scale multiplies each input before the sum") {
  const std::vector<Data> inputs = {data_of<float>({3e38F, 0.1F}), data_of<float>({3e38F, 0.7F})};
  require_result({DType::f32, DType::f32, Op::sum, 1, 0.3}, inputs,
                 data_of<float>({3e38F * 0.3F * 2, 0.1F * 0.3F + 0.7F * 0.3F}));
}

TEST_CASE("the program's floating-point mode doesn't change the bits, and is kept") {
  const std::vector<Data> inputs = {data_of<float>({1e-40F, 1}), data_of<float>({1e-40F, 1e-8F})};
  const Data expected = reference_reduce(DType::f32, Op::sum, inputs);
  std::fenv_t before;
  std::fegetenv(&before);
  std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
  _mm_setcsr(_mm_getcsr() | 0x8040);  // Flush to zero, as -ffast-math does.
  const auto control = _mm_getcsr() >> 6;
#endif
  require_result(Reduction::of(DType::f32, Op::sum, 2), inputs, expected);
#if defined(__x86_64__)
  CHECK(_mm_getcsr() >> 6 == control);
#endif
  CHECK(std::fegetround() == FE_UPWARD);
  std::fesetenv(&before);
}

TEST_CASE("the SIMD targets that Yoke finds are those that Highway finds") {
  REQUIRE((detail::supported_targets() & HWY_TARGETS) == (hwy::SupportedTargets() & HWY_TARGETS));
}
