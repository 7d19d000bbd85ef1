// Random numbers that are the same bit for bit on every device.
#pragma once

#include <yoke/stream.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace yoke {

namespace detail {
class RandomSequence;
}

// The whole state of a generator. The offset counts the 16-byte blocks of Philox4x32-10 that it has
// used.
struct GeneratorState {
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;

  bool operator==(const GeneratorState&) const = default;
};

// Element i of a fill depends only on the state, the arguments and i. Copies are the same
// generator, and any thread may use it.
class YOKE_API Generator {
 public:
  static constexpr std::uint64_t default_seed = 67280421310721;

  explicit Generator(std::uint64_t seed = default_seed);
  // Moving copies, so that no Generator is ever empty.
  Generator(const Generator&) = default;
  Generator& operator=(const Generator&) = default;
  ~Generator() = default;

  // Returns an independent generator in the same state.
  Generator clone() const;
  // Sets the seed, and resets the offset to 0.
  void seed(std::uint64_t seed);
  GeneratorState state() const;
  void set_state(GeneratorState state);
  // Advances the offset, and returns the state before that. A kernel of the caller's can then
  // compute those blocks with <yoke/random.h>.
  GeneratorState take_blocks(std::uint64_t count);

  // Saving replaces the file atomically. A file that fails to load changes nothing.
  void save(const std::string& path) const;
  void load(const std::string& path);

  // Each of the following fills memory of the host or of any device, and advances the offset at
  // once. With a stream the fill is added to it; without one the call returns when the values are
  // there.

  // Fills any type but boolean with random bits.
  void bits(View out, const std::optional<Stream>& stream = {});
  // Draws real floats that lie in [low, high), even after rounding.
  void uniform(View out, double low = 0, double high = 1, const std::optional<Stream>& stream = {});
  // Draws real floats. The underlying standard normal value has the precision of f32, and lies
  // within 6.8 of 0.
  void normal(View out, double mean = 0, double deviation = 1,
              const std::optional<Stream>& stream = {});
  // Draws 1 with that probability and otherwise 0, in any type but the complex ones.
  void bernoulli(View out, double probability, const std::optional<Stream>& stream = {});
  // Draws integers in [low, high). The type must be able to hold all of them.
  void integers(View out, std::int64_t low, std::int64_t high,
                const std::optional<Stream>& stream = {});

  bool operator==(const Generator&) const = default;

 private:
  std::shared_ptr<detail::RandomSequence> sequence_;
};

}  // namespace yoke
