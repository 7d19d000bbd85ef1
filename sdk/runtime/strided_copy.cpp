#include "runtime/strided_copy.hpp"

#include "device/tasks.hpp"
#include "runtime/contexts.hpp"
#include "runtime/operations.hpp"
#include "runtime/strided_default.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kMostScratch = 16 * kMiB;
// A copy with so few runs, or with runs so long, is fastest as one plain copy for each run.
constexpr std::size_t kFewRuns = 4;
constexpr std::size_t kLongRun = kMiB;

bool kernel_reaches(Driver& driver, const PointerInfo& info) {
  return driver.tables().kernels.copy_strided != nullptr && info.driver != nullptr &&
         driver.reaches(*info.driver);
}

// Returns an empty buffer if the device is full, or during a capture, since the graph would outlive
// the buffer.
Buffer try_scratch(const Stream& stream, std::size_t bytes) {
  if (stream.is_capturing()) return {};
  try {
    return stream.allocate(bytes);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::out_of_memory) throw;
    return {};
  }
}

// The hook takes the longest axes, and is called for each index along the others. If it declines
// part of the way, the fallback writes the same bytes again.
Outcome launch_strided(Driver& driver, YokeStream plugin_stream, const PointerInfo& destination,
                       const PointerInfo& source, const Strided& shape) {
  std::vector<Axis> inner = shape.axes();
  std::vector<Axis> outer;
  while (inner.size() > YOKE_STRIDED_AXES) {
    const auto shortest = std::ranges::min_element(inner, {}, &Axis::count);
    outer.push_back(*shortest);
    inner.erase(shortest);
  }
  Outcome outcome;
  for_each_index(outer, [&](std::size_t to, std::size_t from) {
    if (!outcome.ok()) return;
    const YokePointer out = (destination + to).pointer();
    const YokePointer in = (source + from).pointer();
    const YokeStridedCopy task = strided_task(&out, &in, shape.run_bytes(), inner);
    outcome = driver.call(driver.tables().kernels.copy_strided, plugin_stream, &task);
  });
  return outcome;
}

void copy_directly(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
                   const PointerInfo& source, const Strided& shape) {
  Kernel kernel;
  if (!shape.axes().empty() && kernel_reaches(stream->driver(), destination) &&
      kernel_reaches(stream->driver(), source)) {
    kernel = [=](Driver& driver, YokeStream plugin_stream) {
      return launch_strided(driver, plugin_stream, destination, source, shape);
    };
  } else if (shape.runs() <= kFewRuns || shape.run_bytes() >= kLongRun) {
    return for_each_index(shape.axes(), [&](std::size_t to, std::size_t from) {
      copy(stream, destination + to, source + from, shape.run_bytes());
    });
  }
  run_work(
      stream, "a strided copy", std::array{destination, source}, std::move(kernel),
      [=] { copy_strided_by_host(destination, source, shape); }, true);
}

// Returns whether the kernel can access just one side, and that side has gaps and isn't
// host-addressable.
bool wants_scratch(Driver& driver, const PointerInfo& destination, const PointerInfo& source,
                   const Strided& shape) {
  const bool scatters = kernel_reaches(driver, destination);
  if (scatters == kernel_reaches(driver, source)) return false;
  if (shape.runs() <= kFewRuns || shape.run_bytes() >= kLongRun) return false;
  return !(scatters ? destination : source).host_addressable &&
         shape.extent(scatters ? Strided::kDestination : Strided::kSource) > shape.bytes();
}

}  // namespace

std::optional<Strided> checked_shape(std::size_t run_bytes, std::span<const Axis> axes) {
  if (run_bytes == 0 || std::ranges::find(axes, 0U, &Axis::count) != axes.end()) return {};
  constexpr std::size_t kMostBytes = std::size_t{1} << 56;
  for (const Strided::Side side : {Strided::kDestination, Strided::kSource}) {
    std::size_t room = kMostBytes - std::min(run_bytes, kMostBytes);
    for (const Axis& axis : axes) {
      if (axis.count > 1 && axis.*side > room / (axis.count - 1)) {
        fail(ErrorCode::invalid_argument,
             "copy_strided: {} runs at a stride of {} bytes are more than any memory; was one of "
             "them negative?",
             axis.count, axis.*side);
      }
      room -= (axis.count - 1) * axis.*side;
    }
  }
  // Merging axes with a stride of 0 could make their count wrap round.
  const auto has_zero_stride = [](const Axis& axis) {
    return axis.count > 1 && axis.destination_stride == 0;
  };
  Strided shape(run_bytes, {axes.begin(), axes.end()});
  if (std::ranges::any_of(axes, has_zero_stride) || !shape.is_nested()) {
    fail(ErrorCode::invalid_argument,
         "copy_strided: the destination's runs of {} bytes may overlap each other, since one of "
         "its strides doesn't step over all that the smaller ones cover",
         run_bytes);
  }
  return shape;
}

void copy_strided(const Stream& stream, const PointerInfo& destination, const PointerInfo& source,
                  const Strided& shape) {
  const std::shared_ptr<StreamImpl>& impl = Access::impl(stream);
  Buffer buffer;
  if (wants_scratch(impl->driver(), destination, source, shape)) {
    buffer = try_scratch(stream, std::min(shape.bytes(), kMostScratch));
  }
  if (buffer.size() == 0) return copy_directly(impl, destination, source, shape);

  const PointerInfo scratch = locate(buffer.data(), buffer.size(), "a scratch buffer");
  // The runs are packed in the order of the side that the kernel can't access, so that this side
  // may need only one plain copy.
  const Strided::Side order =
      kernel_reaches(impl->driver(), source) ? Strided::kDestination : Strided::kSource;
  const auto fits = [](const Strided& piece) { return piece.bytes() <= kMostScratch; };
  shape.for_each_piece(order, fits, [&](std::size_t to, std::size_t from, const Strided& piece) {
    const auto [pack, unpack] = piece.through_packed(order);
    copy_directly(impl, scratch, source + from, pack);
    copy_directly(impl, destination + to, scratch, unpack);
  });
}

void copy_masked(const Stream& stream, const PointerInfo& destination, const PointerInfo& source,
                 const PointerInfo& mask, std::size_t element_bytes, std::size_t count) {
  const std::shared_ptr<StreamImpl>& impl = Access::impl(stream);
  const auto reaches = [&](const PointerInfo& info) {
    return kernel_reaches(impl->driver(), info);
  };
  const auto submit = [&](const PointerInfo& to, const PointerInfo& from, const PointerInfo& flags,
                          std::size_t length) {
    Kernel kernel;
    if (reaches(to) && reaches(from) && reaches(flags)) {
      kernel = [=](Driver& driver, YokeStream on) {
        const std::array pointers = {to.pointer(), from.pointer(), flags.pointer()};
        YokeStridedCopy task = strided_task(pointers.data(), &pointers[1], element_bytes,
                                            std::array{Axis{length, element_bytes, element_bytes}});
        task.mask = &pointers[2];
        return driver.call(driver.tables().kernels.copy_strided, on, &task);
      };
    }
    run_work(
        impl, "a masked copy", std::array{to, from, flags}, std::move(kernel),
        [=] { copy_masked_by_host(to, from, flags, element_bytes, length); }, true);
  };

  const std::size_t piece = std::min(count, kMostScratch / (element_bytes + 1));
  Buffer buffer;
  if (reaches(destination) && !destination.host_addressable &&
      !(reaches(source) && reaches(mask))) {
    buffer = try_scratch(stream, piece * (element_bytes + 1));
  }
  if (buffer.size() == 0) return submit(destination, source, mask, count);

  const PointerInfo elements = locate(buffer.data(), buffer.size(), "a scratch buffer");
  const PointerInfo flags = elements + piece * element_bytes;
  for (std::size_t at = 0; at < count; at += piece) {
    const std::size_t length = std::min(piece, count - at);
    copy(impl, elements, source + at * element_bytes, length * element_bytes);
    copy(impl, flags, mask + at, length);
    submit(destination + at * element_bytes, elements, flags, length);
  }
}

}  // namespace yoke::detail
