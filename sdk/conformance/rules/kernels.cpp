#include <yoke/element.h>

#include <list>
#include <numeric>

#include "conformance/kernel_check.hpp"
#include "device/tasks.hpp"

namespace yoke::conformance {
namespace {

using namespace detail;

constexpr std::array kNarrowTypes = {DType::f8e4m3, DType::f8e5m2, DType::f16, DType::bf16};

struct Layout {
  std::size_t offset = 0;
  bool in_place = false;  // The last source is the destination.
  bool on_stream = false;
  bool converts = false;
};

class Reductions : public KernelCheck {
 public:
  explicit Reductions(Probe& probe, bool converts = false) : KernelCheck(probe), probe_(probe) {
    const YokeKernelHooks& hooks = probe.tables().kernels;
    probe.needs((converts ? hooks.convert : hooks.reduce) != nullptr,
                converts ? "convert kernel" : "reduce kernel");
  }

  void check(const Reduction& reduction, const std::vector<Bytes>& inputs, Layout layout = {}) {
    const std::size_t count = elements_in(inputs[0].size(), reduction.source_type);
    probe_.doing("computing the {} of {} x {} {} as {}, times {}, over {}, at offset {}{}{}",
                 name_of(reduction.op), inputs.size(), count, name_of(reduction.source_type),
                 name_of(reduction.destination_type), reduction.scale, reduction.divisor,
                 layout.offset, layout.in_place ? ", in place" : "",
                 layout.on_stream ? ", on a stream" : "");
    std::list<Memory> memories;
    std::vector<YokePointer> sources;
    std::vector<const std::byte*> on_host;
    for (const Bytes& input : inputs) {
      const std::size_t offset = layout.offset * sources.size() % 64;
      const Memory& memory =
          memories.emplace_back(probe_, offset + input.size() + probe_.driver().tail_padding() + 1);
      if (!input.empty()) memory.write(input, offset);
      sources.push_back(memory.at(offset));
      on_host.push_back(input.data());
    }
    Bytes expected(count * element_size(reduction.destination_type));
    reduce_by_element(reduction, on_host, expected.data(), count);

    const Launch launch = [&](const YokePointer& destination, YokeStream stream) {
      if (layout.in_place) sources.back() = destination;
      const ReductionTask task(reduction, destination, sources, count);
      return layout.converts ? YOKE_TRY(probe_, kernels.convert, stream, task.get())
                             : YOKE_TRY(probe_, kernels.reduce, stream, task.get());
    };
    const Bytes before = layout.in_place ? inputs.back() : random_bytes(expected.size(), 3);
    if (layout.on_stream) return run_in_order(reduction.destination_type, before, expected, launch);
    run(reduction.destination_type, before, expected, layout.offset, launch);
  }

  void check(DType type, Op op, int sources, std::size_t count, Layout layout = {},
             bool special = false) {
    check(Reduction::of(type, op, sources), inputs(type, sources, count, special), layout);
  }

  static std::vector<Bytes> inputs(DType type, int sources, std::size_t count,
                                   bool special = false) {
    std::vector<Bytes> all(static_cast<std::size_t>(sources));
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = elements(type, count, i, special);
    return all;
  }

 private:
  Probe& probe_;
};

void every_pair(Probe& probe, bool special) {
  Reductions reductions(probe);
  for (std::size_t pair = 0; pair < kTypeCount * kOpCount; ++pair) {
    const auto type = static_cast<DType>(pair / kOpCount);
    const auto op = static_cast<Op>(pair % kOpCount);
    if (!has_meaning(type, op)) continue;
    for (const int sources : {1, 2, 3}) reductions.check(type, op, sources, 1000, {}, special);
  }
  reductions.finish();
}

void tree(Probe& probe) {
  Reductions reductions(probe);
  for (const int sources : {3, 4, 5, 6, 7, 8, 9, 13, 33, 64}) {
    for (const DType type : {DType::f32, DType::f64, DType::bf16, DType::i32}) {
      reductions.check(type, Op::sum, sources, 500);
    }
  }
  reductions.finish();
}

void shape(Probe& probe) {
  Reductions reductions(probe);
  for (const DType type : {DType::u8, DType::f16, DType::f32, DType::i64, DType::c128}) {
    for (const std::size_t count : {0, 1, 3, 17, 255, 1025}) {
      for (const std::size_t offset : {std::size_t{0}, std::size_t{1}, element_size(type)}) {
        reductions.check(type, Op::sum, 2, count, {offset});
        reductions.check(type, Op::sum, 3, count, {offset, true});
      }
    }
  }
  reductions.check(DType::f32, Op::sum, 2, probe.size_that_fits(8 * kMiB) / 4 + 1);
  reductions.finish();
}

void scale(Probe& probe) {
  Reductions reductions(probe);
  for (auto type = static_cast<int>(DType::f8e4m3); type <= static_cast<int>(DType::c128); ++type) {
    const auto of = static_cast<DType>(type);
    for (const std::uint32_t divisor : {1, 7}) {
      reductions.check({of, of, Op::sum, divisor, 0.3}, Reductions::inputs(of, 3, 1000));
    }
  }
  for (const DType narrow : kNarrowTypes) {
    reductions.check({narrow, DType::f32, Op::sum}, Reductions::inputs(narrow, 3, 1000));
    reductions.check({DType::f32, narrow, Op::sum, 3}, Reductions::inputs(DType::f32, 3, 1000));
  }
  reductions.finish();
}

void convert(Probe& probe) {
  Reductions conversions(probe, true);
  const Layout layout{.converts = true};
  for (const DType narrow : kNarrowTypes) {
    const std::size_t size = element_size(narrow);
    Bytes codes(size << 8 * size);
    Bytes edges;
    float previous = 0;
    for (std::uint32_t code = 0; code < codes.size() / size; ++code) {
      std::memcpy(&codes[code * size], &code, size);
      // The inputs are each value, the tie below it, and that tie's neighbour on either side.
      const float value = yoke_from_bits_f32(
          static_cast<std::uint32_t>(yoke_accumulator(static_cast<int>(narrow), {code, 0}).low));
      const std::uint32_t tie = yoke_bits_f32(value / 2 + std::exchange(previous, value) / 2);
      std::ranges::copy(bytes_of(std::array{yoke_bits_f32(value), tie, tie - 1, tie + 1}),
                        std::back_inserter(edges));
    }
    conversions.check({narrow, DType::f32, Op::sum}, {codes}, layout);
    conversions.check({DType::f32, narrow, Op::sum}, {edges}, layout);
    conversions.check({DType::f32, narrow, Op::sum}, Reductions::inputs(DType::f32, 1, 1000, true),
                      layout);
    for (const DType other : {DType::f32, DType::bf16, narrow}) {
      conversions.check({other, narrow, Op::sum, 1, 100.3}, Reductions::inputs(other, 1, 1001),
                        {1, false, false, true});
    }
  }
  for (const DType type : {DType::f32, DType::f64}) {
    conversions.check({type, type, Op::sum, 1, 0.3}, Reductions::inputs(type, 1, 1001),
                      {0, true, false, true});
  }
  conversions.finish();
}

void check_fill(Probe& probe, KernelCheck& check, std::uint32_t size, std::size_t count,
                Layout layout) {
  probe.doing("filling {} x {} bytes at offset {}{}", count, size, layout.offset,
              layout.on_stream ? ", on a stream" : "");
  const Bytes pattern = random_bytes(size, size);
  Bytes expected(count * size);
  for (std::size_t at = 0; at < expected.size(); ++at) expected[at] = pattern[at % size];
  Bytes argument;
  const auto launch = [&](const YokePointer& destination, YokeStream stream) {
    argument = pattern;
    Outcome outcome =
        YOKE_TRY(probe, kernels.fill, stream, &destination, argument.data(), size, count);
    std::ranges::fill(argument, std::byte{0});
    return outcome;
  };
  if (layout.on_stream)
    return check.run_in_order(DType::u8, random_bytes(expected.size(), 3), expected, launch);
  check.run(DType::u8, random_bytes(expected.size(), 3), expected, layout.offset, launch);
}

void fill(Probe& probe) {
  probe.needs(probe.tables().kernels.fill != nullptr, "fill kernel");
  KernelCheck check(probe);
  for (const std::uint32_t size : {1, 2, 4, 8, 16}) {
    for (const std::size_t count : {0, 1, 7, 4099}) {
      for (const std::size_t offset : {0, 1, 4}) check_fill(probe, check, size, count, {offset});
    }
  }
  if (probe.tables().has_streams()) check_fill(probe, check, 4, 1000, {.on_stream = true});
  check.finish();
}

void on_stream(Probe& probe) {
  probe.needs_streams();
  const YokeKernelHooks& hooks = probe.tables().kernels;
  Reductions reductions(probe, hooks.reduce == nullptr);
  if (hooks.reduce != nullptr) reductions.check(DType::f32, Op::sum, 2, 1000, {0, true, true});
  if (hooks.convert != nullptr) {
    reductions.check({DType::f32, DType::f32, Op::sum, 1, 3},
                     Reductions::inputs(DType::f32, 1, 1000), {0, true, true, true});
  }
  reductions.finish();
}

constexpr Rule kKernelsRules[] = {
    {"kernel.types",
     "reduce gives the element math's bits for every type and operation, or declines.",
     [](Probe& probe) { every_pair(probe, false); }},
    {"kernel.special",
     "So it does for subnormals, infinities, NaNs, signed zeros and extreme integers.",
     [](Probe& probe) { every_pair(probe, true); }},
    {"kernel.tree", "Up to 64 sources are combined by the fixed tree.", tree},
    {"kernel.shape",
     "reduce takes any count and alignment, works in place, and writes only its destination.",
     shape},
    {"kernel.scale", "Inputs are scaled before the sum, which is divided once and rounded once.",
     scale},
    {"kernel.convert", "convert is exact for every narrow float, and rounds to nearest even.",
     convert},
    {"kernel.fill",
     "fill writes its pattern, and only that, at any count and alignment and in stream order.",
     fill},
    {"kernel.stream", "On a stream, reduce and convert run in their turn.", on_stream},
};

}  // namespace

std::span<const Rule> kernel_rules() { return kKernelsRules; }

}  // namespace yoke::conformance
