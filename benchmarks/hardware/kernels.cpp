// Compares a device's kernels with the host's.
#include "checks.hpp"
#include "measure.hpp"

namespace hardware {
namespace {

using yoke::ConstView;
using yoke::DType;
using yoke::Op;
using yoke::View;

bool is_real_float(DType type) { return type >= DType::f8e4m3 && type <= DType::f64; }

// Draws values whose reductions are never NaN, since a NaN's payload may differ.
void draw(View out, std::uint64_t seed) {
  yoke::Generator generator(seed);
  if (out.type == DType::boolean) return generator.bernoulli(out, 0.5);
  if (out.type <= DType::u64) return generator.bits(out);
  if (!is_real_float(out.type)) {
    out = {out.data, 2 * out.count, out.type == DType::c64 ? DType::f32 : DType::f64};
  }
  generator.uniform(out, -1, 1);
}

// Does the same work on the same bytes on the host and on the device, and compares all of them.
class HostAndDevice {
 public:
  static constexpr std::size_t kCount = 203;
  static constexpr std::size_t kSlot = 4096;

  explicit HostAndDevice(const yoke::Device& device)
      : streams_{yoke::device("cpu").create_stream(), device.create_stream()},
        buffers_{streams_[0].device().allocate(kBytes), device.allocate(kBytes)} {
    draw({buffers_[0].data(), kBytes, DType::u8}, 0);
  }

  // Slot 0 is the destination, and the sources follow it.
  static View slot(void* base, std::size_t index, std::size_t offset, DType type) {
    return {static_cast<std::byte*>(base) + index * kSlot + offset, kCount, type};
  }

  void draw_sources(std::size_t offset, DType type) const {
    for (std::size_t i = 1; i < kBytes / kSlot; ++i)
      draw(slot(buffers_[0].data(), i, offset, type), i);
    yoke::copy(buffers_[1].data(), buffers_[0].data(), kBytes);
  }

  void check(const std::string& what, const std::function<void(const yoke::Stream&, void*)>& work) {
    for (std::size_t i = 0; i < 2; ++i) work(streams_[i], buffers_[i].data());
    for (const yoke::Stream& stream : streams_) stream.synchronize();
    require_same(buffers_[0].data(), buffers_[1].data(), kSlot, what);
    ++cases_;
  }

  int cases() const { return cases_; }

 private:
  static constexpr std::size_t kBytes = 65 * kSlot;
  std::array<yoke::Stream, 2> streams_;
  std::array<yoke::Buffer, 2> buffers_;
  int cases_ = 0;
};

// `lead` elements before each operand give it an unaligned head.
void check_reductions(HostAndDevice& both, DType from, DType to, std::size_t lead) {
  for (const Op op : {Op::sum, Op::product, Op::min, Op::max, Op::avg, Op::bit_xor}) {
    const bool has_no_meaning = (op == Op::bit_xor && from > DType::u64) ||
                                (op == Op::avg && from == DType::boolean) ||
                                ((op == Op::min || op == Op::max) && from > DType::f64);
    if (has_no_meaning) continue;
    for (const std::size_t count : {1, 2, 3, 7, 8, 13, 64}) {
      if (count != 3 && (op != Op::sum || (from != to && count > 8))) continue;
      both.check(std::string(name_of(op)) + " of " + std::to_string(count) + " sources of " +
                     std::string(name_of(from)) + " into " + std::string(name_of(to)) +
                     " at element " + std::to_string(lead),
                 [&](const yoke::Stream& stream, void* base) {
                   std::vector<ConstView> sources;
                   for (std::size_t i = 1; i <= count; ++i) {
                     sources.emplace_back(HostAndDevice::slot(base, i, lead * size_of(from), from));
                   }
                   stream.reduce(HostAndDevice::slot(base, 0, lead * size_of(to), to), sources, op);
                 });
    }
  }
}

void check_random(HostAndDevice& both, DType type, std::size_t lead) {
  using Fill = std::function<void(yoke::Generator, View, const yoke::Stream&)>;
  const auto check = [&](const std::string& distribution, const Fill& fill) {
    both.check(
        distribution + " " + std::string(name_of(type)) + " at element " + std::to_string(lead),
        [&](const yoke::Stream& stream, void* base) {
          fill(yoke::Generator(7), HostAndDevice::slot(base, 0, lead * size_of(type), type),
               stream);
        });
  };
  if (type != DType::boolean) check("bits", [](auto it, View out, auto& on) { it.bits(out, on); });
  if (type > DType::f64) return;
  check("bernoulli", [](auto it, View out, auto& on) { it.bernoulli(out, 0.3, on); });
  if (!is_real_float(type)) return;
  check("uniform", [](auto it, View out, auto& on) { it.uniform(out, -3, 5, on); });
  check("normal", [](auto it, View out, auto& on) { it.normal(out, 1, 2, on); });
}

}  // namespace

void check_kernels(const yoke::Device& device) {
  HostAndDevice both(device);
  const auto is_held_as_f32 = [](DType type) { return is_real_float(type) && type != DType::f64; };
  for (const std::size_t lead : {0, 3}) {
    for (int i = 0; i <= static_cast<int>(DType::c128); ++i) {
      const auto from = static_cast<DType>(i);
      both.draw_sources(lead * size_of(from), from);
      for (int j = 0; j <= static_cast<int>(DType::c128); ++j) {
        const auto to = static_cast<DType>(j);
        if (from == to || (is_held_as_f32(from) && is_held_as_f32(to))) {
          check_reductions(both, from, to, lead);
        }
      }
      check_random(both, from, lead);
    }
  }
  std::printf("%d cases on %s have the host's bits\n", both.cases(), device.name().c_str());
}

}  // namespace hardware
