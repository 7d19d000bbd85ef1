#include <cmath>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/hosts.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

Data reduced_by(Communicator& world, const CommunicationHook& hook, DType type,
                const Data& gradient) {
  Reducer reducer(world, {{"all", gradient.size() / size_of(type), type}});
  if (hook) reducer.register_hook(hook);
  reducer.begin_step();
  yoke::copy(reducer.gradient(0).data, gradient.data(), gradient.size());
  reducer.mark_ready(0);
  reducer.end_step().wait();
  return read(reducer.gradient(0).data, gradient.size());
}

Floats reduced_by(Communicator& world, const CommunicationHook& hook, Floats gradient) {
  Data result = reduced_by(world, hook, DType::f32, read(gradient.data(), 4 * gradient.size()));
  return get({result.data(), gradient.size(), DType::f32});
}

void on_three_vendors(const Body& body) {
  load_plugin(MINIMAL_LIBRARY);
  on_each_thread({device("cpu"), device("sim"), device("minimal")}, body);
}

float rounded(DType type, float value) { return decode(type, encode(type, value)); }

// This many elements are folded twice on a device. Each rank's values are larger than the previous
// rank's.
constexpr std::size_t kMany = 600001;
float gradient_of(int rank, std::size_t index) {
  return std::sin(static_cast<float>(index % 1009)) * 1e-3F * static_cast<float>(rank + 1);
}
Floats gradients_of(int rank, std::size_t count) {
  Floats values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = i < 1009 ? gradient_of(rank, i) : values[i - 1009];
  return values;
}

}  // namespace

TEST_CASE("the default hook scales and sums, and all_reduce_hook divides and sums") {
  on_three_vendors([](Communicator& world) {
    const Floats scaled = reduced_by(world, nullptr, gradients_of(world.rank(), 1000));
    const Floats divided = reduced_by(world, all_reduce_hook, gradients_of(world.rank(), 1000));
    ENSURE(scaled != divided);
    for (std::size_t i = 0; i < 1000; ++i) {
      const float third = 1.0F / 3;
      ENSURE(scaled[i] ==
             gradient_of(0, i) * third + gradient_of(1, i) * third + gradient_of(2, i) * third);
      ENSURE(divided[i] == gradient_of(0, i) / 3 + gradient_of(1, i) / 3 + gradient_of(2, i) / 3);
    }
  });
}

TEST_CASE("every hook averages other types with one rounding") {
  on_three_vendors([](Communicator& world) {
    for (const DType type : {DType::f16, DType::bf16, DType::f64, DType::c64}) {
      const std::vector inputs = {random_elements(type, 500, 0), random_elements(type, 500, 1),
                                  random_elements(type, 500, 2)};
      const Data expected = reference_reduce(type, Op::sum, inputs, 1.0 / 3);
      std::vector<CommunicationHook> hooks = {nullptr, fp16_hook, bf16_hook};
      if (size_of(type) == 2) hooks.emplace_back(all_reduce_hook);
      for (const auto& hook : hooks)
        ENSURE(difference(type, expected, reduced_by(world, hook, type, inputs[world.rank()]))
                   .empty());
    }
  });
}

TEST_CASE(
    "the 16-bit hooks round each input and the average once, with a scale that all ranks share") {
  on_three_vendors([](Communicator& world) {
    // The largest magnitude is negative, at the very end, and on the device that folds.
    Floats gradients = gradients_of(world.rank(), kMany);
    if (world.rank() == 1) gradients.back() = -3e5F;
    const float scale = 1.0F / 16;
    const Floats half = reduced_by(world, fp16_hook, gradients);
    const Floats brain = reduced_by(world, bf16_hook, gradients);
    for (std::size_t i = 0; i < 1009; ++i) {
      float half_sum = 0;
      float brain_sum = 0;
      for (int rank = 0; rank < 3; ++rank) {
        half_sum += rounded(DType::f16, gradient_of(rank, i) * scale);
        brain_sum += rounded(DType::bf16, gradient_of(rank, i)) * (1.0F / 3);
      }
      ENSURE(half[i] == rounded(DType::f16, half_sum / 3) / scale);
      ENSURE(brain[i] == rounded(DType::bf16, brain_sum));
    }
    ENSURE(std::abs(half.back() / -1e5F - 1) < 1e-3F);
  });
}

TEST_CASE("the 16-bit hooks keep huge and tiny gradients, and pass on infinity and NaN") {
  on_three_vendors([](Communicator& world) {
    for (const auto hook : {fp16_hook, bf16_hook}) {
      for (const float value : {40000.0F, 65520.0F, 1e-6F, -3e38F, 1e-36F, 0.0F}) {
        ENSURE(std::abs(reduced_by(world, hook, {value})[0] - value) <= std::abs(value) / 128);
      }
      for (int source = 0; source < 3; ++source) {
        Floats gradients(20000, 1e-9F);
        if (world.rank() == source) gradients[7] = -INFINITY;
        if (world.rank() == source) gradients[19999] = NAN;
        const Floats result = reduced_by(world, hook, gradients);
        ENSURE(result[7] == -INFINITY && std::isnan(result[19999]));
        ENSURE(std::abs(result[0] - 1e-9F) < 1e-11F);
      }
    }
  });
}

TEST_CASE("the fp16 hook keeps 1e-6 over 64 ranks") {
  on_each_thread(std::vector(64, device("cpu")), [](Communicator& world) {
    ENSURE(std::abs(reduced_by(world, fp16_hook, {1e-6F})[0] - 1e-6F) < 1e-9F);
  });
}

TEST_CASE("with a rank on each host, the 16-bit hooks halve the bytes that cross",
          "[full under TSan]") {
  for (const Ranks& hosts : {Ranks{0, 1}, Ranks{0, 1, 2}}) {
    on_each_rank({.ranks = static_cast<int>(hosts.size()), .hosts = hosts},
                 [](Communicator& world) {
                   const auto bytes_with = [&](const CommunicationHook& hook) {
                     world.barrier();
                     const long before = bytes_sent();
                     REQUIRE(reduced_by(world, hook, Floats(1 << 21, 3)).back() == 3);
                     world.barrier();
                     return static_cast<double>(bytes_sent() - before);
                   };
                   const double whole = bytes_with(nullptr);
                   REQUIRE(whole > 8 << 20);
                   REQUIRE(bytes_with(fp16_hook) < 0.52 * whole);
                   REQUIRE(bytes_with(bf16_hook) < 0.52 * whole);
                 });
  }
}
