#include "device/generator.hpp"

#include <ATen/EmptyTensor.h>

#include <cstring>

namespace torch_yoke {
namespace {

// Its state is 16 bytes, the seed and then the offset, which is what DTensor expects.
class Philox final : public c10::GeneratorImpl {
 public:
  Philox(c10::DeviceIndex index, const yoke::Generator& own)
      : GeneratorImpl({kYoke, index}, c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)),
        generator(own) {}

  void set_current_seed(std::uint64_t seed) override { generator.seed(seed); }
  std::uint64_t current_seed() const override { return generator.state().seed; }
  std::uint64_t seed() override {
    generator.seed(c10::detail::getNonDeterministicRandom());
    return current_seed();
  }
  void set_offset(std::uint64_t offset) override { generator.set_state({current_seed(), offset}); }
  std::uint64_t get_offset() const override { return generator.state().offset; }

  void set_state(const c10::TensorImpl& bytes) override {
    at::detail::check_rng_state(bytes);
    yoke::GeneratorState state;
    TORCH_CHECK(bytes.numel() == sizeof state, "a yoke generator's state has ", sizeof state,
                " bytes, not ", bytes.numel());
    std::memcpy(&state, bytes.data(), sizeof state);
    generator.set_state(state);
  }
  c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
    const yoke::GeneratorState state = generator.state();
    const at::TensorBase bytes = at::detail::empty_cpu({sizeof state}, at::kByte);
    std::memcpy(bytes.mutable_data_ptr(), &state, sizeof state);
    return bytes.getIntrusivePtr();
  }

  yoke::Generator generator;

 private:
  Philox* clone_impl() const override { return new Philox(device_.index(), generator.clone()); }
};

struct Defaults {
  std::mutex mutex;
  std::vector<at::Generator> generators;
  std::optional<std::uint64_t> seed;  // Generators that are made later get this seed.
};

Defaults& defaults() {
  static auto* const all = new Defaults;
  return *all;
}

}  // namespace

const at::Generator& default_generator_on(c10::DeviceIndex index) {
  index = checked_index(index);
  auto& [mutex, generators, seed] = defaults();
  const std::lock_guard lock(mutex);
  while (generators.size() < devices().size()) {
    yoke::Generator own = devices()[generators.size()].default_generator();
    own.seed(seed ? *seed : c10::detail::getNonDeterministicRandom());
    generators.push_back(
        at::make_generator<Philox>(static_cast<c10::DeviceIndex>(generators.size()), own));
  }
  return generators[index];
}

at::Generator new_generator_on(c10::DeviceIndex index) {
  return at::make_generator<Philox>(checked_index(index), yoke::Generator());
}

void seed_all(std::uint64_t seed) {
  const std::lock_guard lock(defaults().mutex);
  defaults().seed = seed;
  for (at::Generator& generator : defaults().generators) generator.set_current_seed(seed);
}

yoke::Generator generator_for(const std::optional<at::Generator>& given, c10::Device device) {
  const at::Generator& generator =
      given && given->defined() ? *given : default_generator_on(device.index());
  TORCH_CHECK(generator.device().type() == kYoke, "a tensor on ", device,
              " needs a yoke generator, but got one for ", generator.device());
  return generator.get<Philox>()->generator;
}

}  // namespace torch_yoke
