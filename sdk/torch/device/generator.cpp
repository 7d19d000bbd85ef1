#include "device/generator.hpp"

#include <ATen/EmptyTensor.h>

#include <cstring>

#include "device/capture.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"

namespace torch_yoke {
namespace {

// A state that was read during a capture stands for the one that the generator has at that point of
// each replay. Activation checkpointing sets it again later, maybe in the capture of another graph.
class CapturedStates {
 public:
  using Variable = std::shared_ptr<yoke::GeneratorState>;

  Variable add(const c10::intrusive_ptr<c10::TensorImpl>& tensor, yoke::GeneratorState value) {
    const std::lock_guard lock(mutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.tensor.expired(); });
    entries_.push_back({c10::weak_intrusive_ptr<c10::TensorImpl>(tensor), value,
                        std::make_shared<yoke::GeneratorState>(value)});
    return entries_.back().variable;
  }

  // Returns null unless the tensor was read during a capture, and hasn't been changed since.
  Variable find(const c10::TensorImpl& tensor, yoke::GeneratorState value) {
    const std::lock_guard lock(mutex_);
    for (const Entry& entry : entries_) {
      if (entry.tensor._unsafe_get_target() == &tensor && entry.value == value)
        return entry.variable;
    }
    return nullptr;
  }

 private:
  struct Entry {
    c10::weak_intrusive_ptr<c10::TensorImpl> tensor;
    yoke::GeneratorState value;
    Variable variable;
  };
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

void restore_after(Capture& capture, yoke::Generator generator) {
  capture.add_undo(
      [generator, state = generator.state()]() mutable { generator.set_state(state); });
}

// Its state is 16 bytes, the seed and then the offset, which is what DTensor expects.
class Philox final : public c10::GeneratorImpl {
 public:
  Philox(c10::DeviceIndex index, const yoke::Generator& own)
      : GeneratorImpl({kYoke, index}, c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)),
        generator(own) {}

  void set_current_seed(std::uint64_t seed) override {
    refuse_if_captured("seeding a generator");
    generator.seed(seed);
  }
  std::uint64_t current_seed() const override { return generator.state().seed; }
  std::uint64_t seed() override {
    set_current_seed(c10::detail::getNonDeterministicRandom());
    return current_seed();
  }
  void set_offset(std::uint64_t offset) override {
    refuse_if_captured("setting a generator's offset");
    generator.set_state({current_seed(), offset});
  }
  std::uint64_t get_offset() const override { return generator.state().offset; }

  void set_state(const c10::TensorImpl& bytes) override {
    at::detail::check_rng_state(bytes);
    yoke::GeneratorState state;
    TORCH_CHECK(bytes.numel() == sizeof state, "a yoke generator's state has ", sizeof state,
                " bytes, not ", bytes.numel());
    std::memcpy(&state, bytes.data(), sizeof state);
    if (const auto capture = current_capture()) {
      const auto variable = immortal<CapturedStates>()->find(bytes, state);
      if (!variable) refuse_if_captured("setting a generator to a state that no capture has read");
      restore_after(*capture, generator);
      capture->add_step(
          {"set_rng_state", [own = generator, variable]() mutable { own.set_state(*variable); }});
    }
    generator.set_state(state);
  }
  c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
    const yoke::GeneratorState state = generator.state();
    const at::TensorBase bytes = at::detail::empty_cpu({sizeof state}, at::kByte);
    std::memcpy(bytes.mutable_data_ptr(), &state, sizeof state);
    if (const auto capture = current_capture()) {
      const auto variable = immortal<CapturedStates>()->add(bytes.getIntrusivePtr(), state);
      capture->add_step(
          {"get_rng_state", [own = generator, variable] { *variable = own.state(); }});
    }
    return bytes.getIntrusivePtr();
  }

  // These two share the state instead of copying it.
  c10::intrusive_ptr<c10::GeneratorImpl> graphsafe_get_state() const override {
    return c10::make_intrusive<Philox>(device_.index(), generator);
  }
  void graphsafe_set_state(const c10::intrusive_ptr<c10::GeneratorImpl>& other) override {
    TORCH_CHECK(other->device().type() == kYoke, "a generator on ", device_,
                " can't share the state of one on ", other->device());
    const yoke::Generator shared = static_cast<const Philox&>(*other).generator;
    if (const auto capture = current_capture()) {
      capture->add_undo(change_to(generator));
      capture->add_step({"graphsafe_set_state", change_to(shared)});
    }
    generator = shared;
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the capture owns the functions

  yoke::Generator generator;  // Replacing it takes `mutex_`, which PyTorch holds for its own calls.

 private:
  std::shared_ptr<Capture> current_capture() const {
    return Capture::of(current_stream_on(device_.index()));
  }
  void refuse_if_captured(const char* action) const {
    if (const auto capture = current_capture())
      refuse_in_capture(*capture, action, "every replay would then draw the same numbers");
  }
  Capture::Action change_to(const yoke::Generator& next) {
    return [self = c10::intrusive_ptr<Philox>::reclaim_copy(this), next] {
      const std::lock_guard lock(self->mutex_);
      self->generator = next;
    };
  }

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
  for (at::Generator& generator : defaults().generators) {
    const std::lock_guard own_lock(generator.mutex());
    generator.set_current_seed(seed);
  }
}

yoke::Generator generator_for(const std::optional<at::Generator>& given, c10::Device device) {
  const at::Generator& generator =
      given && given->defined() ? *given : default_generator_on(device.index());
  TORCH_CHECK(generator.device().type() == kYoke, "a tensor on ", device,
              " needs a yoke generator, but got one for ", generator.device());
  Philox& philox = *generator.get<Philox>();
  const std::lock_guard lock(philox.mutex_);
  if (Capture* const capture = Capture::of_running_operator())
    restore_after(*capture, philox.generator);
  return philox.generator;
}

}  // namespace torch_yoke
