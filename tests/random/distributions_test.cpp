#include "random/distributions.hpp"

#include <Random123/philox.h>
#include <hwy/targets.h>
#include <yoke/generator.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <random>

#include "kernels/random_fill.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr std::size_t kSamples = 1 << 18;

template <class T, class Fill>
std::vector<T> draw(DType type, Fill fill, std::size_t count = kSamples) {
  std::vector<T> values(count);
  Generator generator(2024);
  fill(generator, View{values.data(), count, type});
  return values;
}

// Pearson's test of equal counts, at five standard deviations to either side.
void require_even(const std::vector<double>& counts) {
  double total = 0;
  for (const double count : counts) total += count;
  const double expected = total / static_cast<double>(counts.size());
  double statistic = 0;
  for (const double count : counts) statistic += (count - expected) * (count - expected) / expected;
  const auto freedom = static_cast<double>(counts.size() - 1);
  REQUIRE(std::abs(statistic - freedom) < 5 * std::sqrt(2 * freedom));
}

// `cdf` must make the values uniform, and neighbours independent.
template <class T, class Cdf>
void require_distribution(const std::vector<T>& values, Cdf cdf) {
  std::vector<double> singles(1024);
  std::vector<double> pairs(1024);
  std::vector<double> across(1024);
  const auto bin = [&](std::size_t i, int bins) {
    return static_cast<std::size_t>(cdf(values[i]) * bins);
  };
  for (std::size_t i = 0; i + 2 < values.size(); ++i) {
    ++singles.at(bin(i, 1024));
    auto& bins = i % 2 == 0 ? pairs : across;
    ++bins.at(bin(i, 32) * 32 + bin(i + 1, 32));
  }
  require_even(singles);
  require_even(pairs);
  require_even(across);
}

double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

}  // namespace

TEST_CASE("Philox gives Random123's known answers, and agrees with its code") {
  using Words = std::array<std::uint32_t, 4>;
  const auto words = [](yoke_block block) { return std::to_array(block.word); };
  CHECK(words(yoke_philox(0, 0, 0)) == Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(words(yoke_philox(UINT64_MAX, UINT64_MAX, UINT64_MAX)) ==
        Words{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
  CHECK(words(yoke_philox(0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e)) ==
        Words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});

  const GeneratorState start{0xfedcba9876543210, 0xffffff00};
  const auto bits = draw<std::uint32_t>(
      DType::u32,
      [&](Generator& generator, View out) {
        generator.set_state(start);
        generator.bits(out);
      },
      4000);
  for (std::uint64_t block = 0; block < 1000; ++block) {
    const std::uint64_t counter = start.offset + block;
    const auto theirs = r123::Philox4x32()(
        {{static_cast<std::uint32_t>(counter), static_cast<std::uint32_t>(counter >> 32), 0, 0}},
        {{0x76543210, 0xfedcba98}});
    REQUIRE(std::memcmp(theirs.v, &bits[4 * block], 16) == 0);
  }
}

TEST_CASE("every SIMD target draws the element math's bits") {
  using namespace detail;
  std::vector<yoke_random> all = {random_bits(DType::u8),
                                  random_bits(DType::c128),
                                  random_bernoulli(DType::boolean, 0.4),
                                  random_bernoulli(DType::f64, 1),
                                  random_integers(DType::i16, -7, 900),
                                  random_integers(DType::i64, INT64_MIN, 5)};
  for (const DType type : {DType::f8e4m3, DType::f16, DType::bf16, DType::f32, DType::f64}) {
    all.push_back(random_uniform(type, -1.1, 3));
    all.push_back(random_normal(type, 0.1, 3));
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    for (yoke_random random : all) {
      random.seed = 0xffffffff12345678;
      random.offset = 0xffffff80;
      for (const std::size_t count : {1, 2, 3, 5001}) {
        INFO(hwy::TargetName(target)
             << ", distribution " << random.distribution << ", type " << random.type);
        Data expected((count + 1) * yoke_size_of(random.type) + 1);
        Data found = expected;
        fill_random_by_element(random, &expected[1], count);
        choose_random_fill(target)(&random, &found[1], count);
        REQUIRE(difference(DType::u8, expected, found) == "");
      }
    }
  }
}

TEST_CASE("uniform values are uniform and independent") {
  const auto fill = [](Generator& generator, View out) { generator.uniform(out, -3, 5); };
  const auto cdf = [](double x) { return (x + 3) / 8; };
  require_distribution(draw<float>(DType::f32, fill), cdf);
  require_distribution(draw<double>(DType::f64, fill), cdf);
}

TEST_CASE("uniform values stay inside their range after rounding, and reach both ends") {
  for (const DType type : {DType::f16, DType::bf16}) {
    for (const auto& [low, high] : {std::pair{0.9, 1.0}, {-1.003, -0.9}, {-0.01, 0.0}}) {
      const auto codes = draw<std::uint16_t>(
          type,
          [&, low = low, high = high](Generator& generator, View out) {
            generator.uniform(out, low, high);
          },
          20000);
      std::vector<double> values(codes.size());
      std::ranges::transform(codes, values.begin(), [&](auto code) { return decode(type, code); });
      const auto [least, greatest] = std::ranges::minmax(values);
      CHECK((least >= low && least < low + 0.008 && greatest < high && greatest > high - 0.008));
    }
  }
  const yoke_random random = detail::random_uniform(DType::f32, 1, 2);
  CHECK(yoke_random_in_block(&random, {{UINT32_MAX}}, 0).low ==
        yoke_bits_f32(std::nextafter(2.0F, 0.0F)));
}

TEST_CASE("normal values are normal and independent, in the tails too", "[full under TSan]") {
  const auto fill = [](Generator& generator, View out) { generator.normal(out, 2, 3); };
  const auto cdf = [](double x) { return normal_cdf((x - 2) / 3); };
  require_distribution(draw<double>(DType::f64, fill), cdf);
  const auto values = draw<float>(DType::f32, fill, 1 << 22);
  require_distribution(std::vector(values.begin(), values.begin() + kSamples), cdf);
  const auto in_tails = static_cast<double>(
      std::ranges::count_if(values, [](float x) { return std::abs(x - 2) > 12; }));
  const double expected = 2 * normal_cdf(-4) * static_cast<double>(values.size());
  CHECK(std::abs(in_tails - expected) < 5 * std::sqrt(expected));
}

TEST_CASE("the normal transform is Box and Muller's, to the precision of f32") {
  std::mt19937 random(1);
  double worst_radius = 0;
  double worst_cosine = 0;
  for (int i = 0; i < 300000; ++i) {
    const auto word = static_cast<std::uint32_t>(random() >> i % 32);
    const double u = static_cast<float>((word + 0.5) * 0x1p-32);
    const double radius = std::sqrt(-2 * std::log(u));
    worst_radius = std::max(worst_radius,
                            std::abs(yoke_normal_radius(word) - radius) / std::max(radius, 1e-3));
    worst_cosine = std::max(worst_cosine, std::abs(yoke_normal_cosine(word) -
                                                   std::cos(word * 0x1p-31 * std::numbers::pi)));
  }
  CHECK(worst_radius < 5e-7);
  CHECK(worst_cosine < 3e-7);
  CHECK(yoke_normal_radius(UINT32_MAX) == 0);
  CHECK(yoke_normal_radius(0) < 6.8);
}

TEST_CASE("Bernoulli values have their probability") {
  for (const double p : {0.0, 0.001, 0.3, 1.0}) {
    const auto values = draw<float>(
        DType::f32, [&](Generator& generator, View out) { generator.bernoulli(out, p); });
    const auto ones = static_cast<double>(std::ranges::count(values, 1.0F));
    CHECK(ones + static_cast<double>(std::ranges::count(values, 0.0F)) == kSamples);
    CHECK(std::abs(ones - p * kSamples) <= 5 * std::sqrt(kSamples * p * (1 - p)));
  }
}

TEST_CASE("bounded integers are even, where a remainder would be biased too") {
  std::vector<double> counts(201);
  for (const std::int8_t value : draw<std::int8_t>(
           DType::i8, [](Generator& generator, View out) { generator.integers(out, -100, 101); })) {
    ++counts.at(value + 100);
  }
  require_even(counts);
  for (const std::int64_t high : {std::int64_t{3} << 30, std::int64_t{3} << 61}) {
    const auto values = draw<std::int64_t>(
        DType::i64, [&](Generator& generator, View out) { generator.integers(out, 0, high); });
    require_distribution(
        values, [&](std::int64_t x) { return static_cast<double>(x) / static_cast<double>(high); });
    require_distribution(values,
                         [](std::int64_t x) { return static_cast<double>(x % 3072) / 3072; });
  }
}

// Stored generator states mean nothing if these ever change.
TEST_CASE("the first numbers of the default seed are fixed") {
  std::array<float, 2> uniform{};
  std::array<float, 2> normal{};
  std::array<std::int64_t, 2> integers{};
  Generator generator;
  generator.uniform({uniform.data(), 2, DType::f32});
  generator.normal({normal.data(), 2, DType::f32});
  generator.integers({integers.data(), 2, DType::i64}, 0, 1000000);
  CHECK(uniform == std::array{0.393125534F, 0.84054786F});
  CHECK(normal == std::array{1.05308926F, -1.65831184F});
  CHECK(integers == std::array<std::int64_t, 2>{287762, 25699});
}
