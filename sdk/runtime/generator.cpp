#include <yoke/generator.hpp>

#include <utility>

#include "random/distributions.hpp"
#include "random/state_file.hpp"
#include "runtime/contexts.hpp"
#include "runtime/observer.hpp"
#include "runtime/operations.hpp"

namespace yoke {

class detail::RandomSequence {
 public:
  GeneratorState state() {
    const std::lock_guard lock(mutex_);
    return state_;
  }

  void set_state(GeneratorState state) {
    const std::lock_guard lock(mutex_);
    state_ = state;
  }

  GeneratorState take_blocks(std::uint64_t count) {
    const std::lock_guard lock(mutex_);
    return {state_.seed, std::exchange(state_.offset, state_.offset + count)};
  }

  void fill(yoke_random random, View out, const std::optional<Stream>& stream) {
    const PointerInfo info = locate(out, "the memory to fill");
    const GeneratorState first =
        take_blocks(divide_up(out.count * yoke_random_stride(&random), sizeof(yoke_block)));
    random.seed = first.seed;
    random.offset = first.offset;
    std::optional<ObservedWork> observed;
    if (stream) observed.emplace(*stream, WorkKind::kernel, "random fill");
    fill_random(stream ? Access::impl(*stream) : nullptr, random, info, out.count);
  }

 private:
  std::mutex mutex_;
  GeneratorState state_;
};

Generator::Generator(std::uint64_t seed) : sequence_(std::make_shared<detail::RandomSequence>()) {
  this->seed(seed);
}

Generator Generator::clone() const {
  Generator other;
  other.set_state(state());
  return other;
}

void Generator::seed(std::uint64_t seed) { set_state({seed, 0}); }
GeneratorState Generator::state() const { return sequence_->state(); }
void Generator::set_state(GeneratorState state) { sequence_->set_state(state); }

GeneratorState Generator::take_blocks(std::uint64_t count) { return sequence_->take_blocks(count); }

void Generator::save(const std::string& path) const {
  const GeneratorState now = state();
  detail::save_state(path, {now.seed, now.offset});
}

void Generator::load(const std::string& path) {
  const detail::SavedState saved = detail::load_state(path);
  set_state({saved.seed, saved.offset});
}

void Generator::bits(View out, const std::optional<Stream>& stream) {
  sequence_->fill(detail::random_bits(out.type), out, stream);
}

void Generator::uniform(View out, double low, double high, const std::optional<Stream>& stream) {
  sequence_->fill(detail::random_uniform(out.type, low, high), out, stream);
}

void Generator::normal(View out, double mean, double deviation,
                       const std::optional<Stream>& stream) {
  sequence_->fill(detail::random_normal(out.type, mean, deviation), out, stream);
}

void Generator::bernoulli(View out, double probability, const std::optional<Stream>& stream) {
  sequence_->fill(detail::random_bernoulli(out.type, probability), out, stream);
}

void Generator::integers(View out, std::int64_t low, std::int64_t high,
                         const std::optional<Stream>& stream) {
  sequence_->fill(detail::random_integers(out.type, low, high), out, stream);
}

}  // namespace yoke
