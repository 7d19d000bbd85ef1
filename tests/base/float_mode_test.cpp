#include <yoke/plugin.hpp>

#include <cfenv>

#include "base/settings.hpp"
#include "base/text.hpp"
#include "support/ranks.hpp"
#include "support/subject.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

using namespace yoke;
using namespace yoke::test;

namespace {

// Returns the rounding, and on x86-64 all the control bits of the vector unit.
std::pair<int, unsigned> float_mode() {
#if defined(__x86_64__)
  return {std::fegetround(), _mm_getcsr() >> 6};
#else
  return {std::fegetround(), 0};
#endif
}

// Runs `body` with that rounding and without subnormals, and requires that it leaves that mode.
template <class Body>
auto in_odd_mode(int rounding, const Body& body) {
  std::fesetround(rounding);
#if defined(__x86_64__)
  _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
  const auto before = float_mode();
  auto result = body();
  const auto after = float_mode();
  std::fesetenv(FE_DFL_ENV);
  REQUIRE(before == after);
  return result;
}

template <class Body>
void require_same_in_every_mode(const Body& body) {
  // These come first, so that whatever starts on first use starts in an odd mode.
  const auto downward = in_odd_mode(FE_DOWNWARD, body);
  const auto upward = in_odd_mode(FE_UPWARD, body);
  const auto standard = body();
  REQUIRE((downward == standard));
  REQUIRE((upward == standard));
}

// This plugin's hooks look at the mode, and leave another behind.
struct Careless {
  static constexpr const char* name = "careless";
  static inline std::pair<int, unsigned> seen;

  Careless() { std::fesetround(FE_TOWARDZERO); }
  static void count(std::int32_t* count) { *count = 1; }
  static void describe(std::int32_t /*device*/, YokeDeviceInfo* info) {
    plugin::set_text(info->name, name);
    plugin::set_text(info->identity, name);
  }
  static void memory_use(std::int32_t /*device*/, std::uint64_t* /*used*/, std::uint64_t* /*all*/) {
    seen = float_mode();
    std::fesetround(FE_TOWARDZERO);
  }
  static void allocate(std::int32_t /*device*/, std::uint32_t /*flags*/, YokeMemory* /*memory*/) {}
  static void release(std::int32_t /*device*/, const YokeMemory* /*memory*/) {}
  static void copy(std::int32_t /*device*/, const YokePointer* /*to*/, const YokePointer* /*from*/,
                   std::uint64_t /*bytes*/) {}
};

class Threshold final : public Callback {
 public:
  explicit Threshold(CallbackSettings settings) : settings_(std::move(settings)) {}
  std::string name() const override { return "threshold"; }
  CallbackSettings settings() const override { return settings_; }
  std::unique_ptr<Callback> clone() const override { return std::make_unique<Threshold>(*this); }
  void on(Moment /*moment*/, const TrainingState& /*state*/) override {}

 private:
  CallbackSettings settings_;
};

}  // namespace

TEST_CASE("a device's results don't depend on the caller's floating-point mode", "[device]") {
  constexpr std::size_t kCount = 257;
  const Data input = random_elements(DType::f32, kCount, 1);
  require_same_in_every_mode([&] {
    const Stream stream = subject().create_stream();
    const Buffer source = holding(stream.device().allocate(input.size()), input);
    const Buffer result = stream.device().allocate(input.size());
    const ConstView from{source.data(), kCount, DType::f32};
    const View to{result.data(), kCount, DType::f32};
    std::vector<Data> results;
    const auto keep = [&] {
      stream.synchronize();
      results.push_back(read(result.data(), result.size()));
    };
    for (const double scale : {0.1, 0.7, 1e-40}) {
      stream.convert(to, from, scale);
      keep();
    }
    stream.reduce(to, std::array{from, from, from}, Op::avg);
    keep();
    Generator(1).uniform(to, 0.1, 0.7, stream);
    keep();
    Generator(1).normal(to, 1e-40, 0.1, stream);
    keep();
    Generator(1).normal(to, 0.1, 0.7);
    keep();
    Generator(1).bernoulli(to, 0.1, stream);
    keep();
    return results;
  });
}

TEST_CASE("a hook starts in the standard floating-point mode, and can't change the program's") {
  const auto standard = float_mode();
  const Device careless = register_plugin(plugin::entry<Careless>).device(0);
  REQUIRE(float_mode() == standard);
  careless.memory_use();
  REQUIRE(float_mode() == standard);
  in_odd_mode(FE_UPWARD, [&] { return careless.memory_use(); });
  REQUIRE(Careless::seen == standard);
}

TEST_CASE("Yoke's threads don't inherit the floating-point mode") {
  const auto standard = float_mode();
  REQUIRE(standard == in_odd_mode(FE_UPWARD, [] {
            std::pair<int, unsigned> seen;
            const Stream stream = device("cpu").create_stream();
            stream.call([&] { seen = float_mode(); });
            stream.synchronize();
            return seen;
          }));
}

TEST_CASE("ranks in different floating-point modes reduce gradients to the same bits") {
  constexpr std::size_t kCount = 100;
  // A hook of the program's may set a mode on Yoke's thread too.
  const auto hook_that_sets = [](int rounding) -> CommunicationHook {
    return [rounding](const Bucket& bucket) {
      std::fesetround(rounding);
      return bf16_hook(bucket);
    };
  };
  on_each_thread({device("cpu"), device("sim"), device("cpu")}, [&](Communicator& world) {
    const Data gradient = random_elements(DType::f64, kCount, world.rank());
    const auto reduced = [&] {
      Reducer reducer(world, {{"all", kCount, DType::f64}});
      reducer.register_hook(hook_that_sets(std::fegetround()));
      reducer.begin_step();
      yoke::copy(reducer.gradient(0).data, gradient.data(), gradient.size());
      reducer.mark_ready(0);
      reducer.end_step().wait();
      return read(reducer.gradient(0).data, gradient.size());
    };
    const Data standard = reduced();
    std::fesetround(world.rank() == 0 ? FE_UPWARD : FE_DOWNWARD);
    ENSURE(reduced() == standard);
  });
}

TEST_CASE("settings are read and written alike in every floating-point mode") {
  register_callback("threshold", {{"level", 0.0}}, [](const CallbackSettings& settings) {
    return std::make_unique<Threshold>(settings);
  });
  for (const std::string level : {"0.1", "0.7", "1e-320", "9007199254740993"}) {
    require_same_in_every_mode([&] {
      return Callbacks::from_json(R"({"callbacks": [{"name": "threshold", "level": )" + level +
                                  "}]}")
          .to_json();
    });
  }
  setenv("YOKE_TIMEOUT", "0.1", 1);
  require_same_in_every_mode([] { return detail::timeout_setting().count(); });
  require_same_in_every_mode([] { return detail::parse_bytes("1.99999999999999999G"); });
}
