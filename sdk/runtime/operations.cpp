#include "runtime/operations.hpp"

#include <cstring>

#include "base/fail.hpp"
#include "device/tasks.hpp"
#include "kernels/random_fill.hpp"
#include "memory/foreign_memory.hpp"
#include "memory/registration.hpp"
#include "program/random_program.hpp"
#include "runtime/copy.hpp"
#include "runtime/fallbacks.hpp"

namespace yoke::detail {
namespace {

// The host works on this many elements at a time. It is a multiple of the elements in a Philox
// block, whatever their type.
constexpr std::size_t kPiece = 64 * kKiB;

// Works like `run_work`, for a kernel whose operands must all be device memory. The destination
// comes first.
template <class Hook, class Launch>
void run_kernel(const std::shared_ptr<StreamImpl>& stream, const char* what,
                std::span<const PointerInfo> operands, Hook YokeKernelHooks::*hook,
                const Launch& launch, StreamImpl::HostWork fallback) {
  Kernel kernel;
  if (std::ranges::find(operands, nullptr, &PointerInfo::driver) == operands.end()) {
    const Driver& driver = stream ? stream->driver() : *operands[0].driver;
    if (driver.tables().kernels.*hook != nullptr) {
      kernel = [=](Driver& on, YokeStream plugin_stream) {
        return launch(on, on.tables().kernels.*hook, plugin_stream);
      };
    }
  }
  run_work(stream, what, operands, std::move(kernel), std::move(fallback), true);
}

// Has `produce(out, first, count)` write the destination on the host, a piece at a time.
template <class Produce>
void produce_on_host(const PointerInfo& destination, std::size_t element_bytes, std::size_t count,
                     Produce produce) {
  std::vector<std::byte> stage(
      destination.host_addressable ? 0 : std::min(count, kPiece) * element_bytes);
  for (std::size_t at = 0; at < count; at += kPiece) {
    const std::size_t length = std::min(kPiece, count - at);
    const PointerInfo piece = destination + at * element_bytes;
    produce(stage.empty() ? piece.address : stage.data(), at, length);
    if (!stage.empty()) copy(piece, PointerInfo{stage.data()}, length * element_bytes);
  }
}

// Vendors' copies are asynchronous only with host memory that they have pinned.
bool allows_async_copy(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& info,
                       std::size_t bytes) {
  const Driver& driver = stream->driver();
  if (info.driver != nullptr) return true;
  if (info.segment != nullptr) return info.pinned_by == &driver;
  const Driver* registrar = Registration::find(info.address, bytes, stream);
  const Driver* pinner = info.pinned_by != nullptr ? info.pinned_by : registrar;
  if (pinner != &driver) return false;
  const YokeAllocatorHooks& hooks = driver.tables().allocator;
  return info.pinned_by != nullptr || hooks.register_host != nullptr ||
         hooks.allocate_pinned == nullptr;
}

using ReduceHook = decltype(&YokeKernelHooks::reduce);

ReduceHook hook_for(const Reduction& reduction, std::size_t sources) {
  const bool converts =
      sources == 1 && is_real_float(reduction.source_type) && reduction.divisor == 1;
  return converts ? &YokeKernelHooks::convert : &YokeKernelHooks::reduce;
}

Outcome launch_reduction(Driver& driver, YokeStream plugin_stream, const Reduction& reduction,
                         const PointerInfo& destination, std::span<const PointerInfo> sources,
                         std::size_t count) {
  std::array<YokePointer, kMaxRanks> pointers{};
  std::ranges::transform(sources, pointers.begin(), &PointerInfo::pointer);
  const ReductionTask task(reduction, destination.pointer(),
                           std::span(pointers.data(), sources.size()), count);
  return driver.call(driver.tables().kernels.*hook_for(reduction, sources.size()), plugin_stream,
                     task.get());
}

}  // namespace

bool note_use(const PointerInfo& info, const std::shared_ptr<StreamImpl>& stream) {
  record_use(info, stream);
  if (info.segment != nullptr) return false;
  if (info.driver != nullptr) return ForeignMemory::overlapping(info.address, 1) != nullptr;
  // A blocking hook relies on a registration as much as an asynchronous copy does.
  return Registration::find(info.address, 1, stream) != nullptr;
}

YokePointer use_own_memory(const std::shared_ptr<StreamImpl>& stream, const void* address,
                           std::size_t bytes, const char* role, bool& needs_checkpoint) {
  const PointerInfo info = locate(address, bytes, role);
  if (info.driver != &stream->driver()) {
    fail(ErrorCode::invalid_argument, "{} at {} is memory of {}, but the stream is on {}", role,
         address, info.driver != nullptr ? info.driver->name() : "the host",
         stream->driver().name());
  }
  needs_checkpoint |= note_use(info, stream);
  return info.pointer();
}

void run_work(const std::shared_ptr<StreamImpl>& stream, const char* what,
              std::span<const PointerInfo> operands, Kernel kernel, StreamImpl::HostWork fallback,
              bool staged) {
  Driver* driver = stream ? &stream->driver() : operands[0].driver;
  bool needs_checkpoint = false;
  for (const PointerInfo& info : operands) {
    if (stream) needs_checkpoint |= note_use(info, stream);
    if (!kernel) continue;
    if (info.driver != nullptr && !driver->reaches(*info.driver)) kernel = nullptr;
  }
  if (staged) watch_fallback(operands, kernel, fallback);
  if (stream && driver->tables().has_streams()) {
    StreamImpl::DeviceWork work;
    if (kernel) work = [=](YokeStream plugin_stream) { return kernel(*driver, plugin_stream); };
    stream->submit(what, std::move(work), std::move(fallback));
    if (needs_checkpoint) stream->checkpoint();
    return;
  }
  const auto blocking = [=] {
    const Outcome outcome = kernel ? kernel(*driver, nullptr) : Outcome{YOKE_UNSUPPORTED, ""};
    if (outcome.declined()) return fallback();
    outcome.check(driver->name(), what);
  };
  if (stream) {
    stream->submit(what, nullptr, blocking);
  } else {
    blocking();
  }
}

Element read_element(const void* address, DType type) {
  Element element{};
  copy(PointerInfo{element.data()}, locate(address, element_size(type), "fill: the element"),
       element_size(type));
  return element;
}

bool stream_can_copy(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
                     const PointerInfo& source, std::size_t bytes) {
  Driver& driver = stream->driver();
  const auto suits = [&](const PointerInfo& info) {
    return allows_async_copy(stream, info, bytes) &&
           (info.driver == nullptr || driver.reaches(*info.driver));
  };
  return driver.tables().has_streams() &&
         (destination.driver != nullptr || source.driver != nullptr) && suits(destination) &&
         suits(source);
}

bool try_reduce(const Reduction& reduction, const PointerInfo& destination,
                std::span<const PointerInfo> sources, std::size_t count) {
  Driver* const driver = destination.driver;
  if (driver == nullptr || driver->tables().kernels.*hook_for(reduction, sources.size()) == nullptr)
    return false;
  for (const PointerInfo& source : sources) {
    if (source.driver == nullptr || !driver->reaches(*source.driver)) return false;
  }
  const Outcome outcome =
      launch_reduction(*driver, nullptr, reduction, destination, sources, count);
  if (outcome.declined()) return false;
  outcome.check(driver->name(), "a kernel");
  return true;
}

void reduce_through_host(const Reduction& reduction, const PointerInfo& destination,
                         std::span<const PointerInfo> sources, std::size_t count) {
  const std::size_t size = element_size(reduction.source_type);
  std::vector<std::vector<std::byte>> stages(sources.size());
  std::vector<const std::byte*> inputs(sources.size());
  const auto produce = [&](std::byte* out, std::size_t first, std::size_t length) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const PointerInfo piece = sources[i] + first * size;
      inputs[i] = piece.address;
      if (piece.host_addressable) continue;
      stages[i].resize(length * size);
      copy(PointerInfo{stages[i].data()}, piece, length * size);
      inputs[i] = stages[i].data();
    }
    reduce(reduction, inputs, out, nullptr, length);
  };
  produce_on_host(destination, element_size(reduction.destination_type), count, produce);
}

void repeat(std::byte* out, const Element& element, std::size_t element_bytes, std::size_t count) {
  std::memcpy(out, element.data(), element_bytes);
  for (std::size_t done = 1; done < count; done *= 2) {
    std::memcpy(out + done * element_bytes, out, std::min(done, count - done) * element_bytes);
  }
}

void copy(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
          const PointerInfo& source, std::size_t bytes) {
  if (bytes == 0) return;
  Kernel kernel;
  if (stream_can_copy(stream, destination, source, bytes)) {
    kernel = [to = destination.pointer(), from = source.pointer(), bytes](
                 Driver& driver, YokeStream plugin_stream) {
      return driver.call(driver.tables().streams.copy_async, plugin_stream, &to, &from, bytes);
    };
  }
  const bool staged = !kernel && is_staged(destination, source);
  run_work(
      stream, "a copy", std::array{destination, source}, std::move(kernel),
      [=] { copy(destination, source, bytes); }, staged);
}

void fill(const std::shared_ptr<StreamImpl>& stream, const PointerInfo& destination,
          const Element& element, std::size_t element_bytes, std::size_t count) {
  if (count == 0) return;
  const auto launch = [=](Driver& driver, const auto& hook, YokeStream plugin_stream) {
    const YokePointer to = destination.pointer();
    return driver.call(hook, plugin_stream, &to, element.data(),
                       static_cast<std::uint32_t>(element_bytes), count);
  };
  const auto produce = [=](std::byte* out, std::size_t /*first*/, std::size_t length) {
    repeat(out, element, element_bytes, length);
  };
  run_kernel(stream, "a fill", {&destination, 1}, &YokeKernelHooks::fill, launch,
             [=] { produce_on_host(destination, element_bytes, count, produce); });
}

void reduce(const std::shared_ptr<StreamImpl>& stream, const Reduction& reduction,
            const PointerInfo& destination, const std::vector<PointerInfo>& sources,
            std::size_t count) {
  if (count == 0) return;
  const auto launch = [=](Driver& driver, const auto& /*hook*/, YokeStream plugin_stream) {
    return launch_reduction(driver, plugin_stream, reduction, destination, sources, count);
  };
  std::vector<PointerInfo> operands = {destination};
  operands.insert(operands.end(), sources.begin(), sources.end());
  run_kernel(stream, "a kernel", operands, hook_for(reduction, sources.size()), launch,
             [=] { reduce_through_host(reduction, destination, sources, count); });
}

void fill_random(const std::shared_ptr<StreamImpl>& stream, const yoke_random& random,
                 const PointerInfo& destination, std::size_t count) {
  if (count == 0) return;
  const auto launch = [=](Driver& driver, YokeStream plugin_stream) {
    const YokePointer to = destination.pointer();
    if (const auto& hook = driver.tables().generator.fill_random; hook != nullptr) {
      const YokeRandomFill task = random_task(random, &to, count);
      Outcome outcome = driver.call(hook, plugin_stream, &task);
      if (!outcome.declined()) return outcome;
    }
    // A program takes only its own device's memory.
    if (&driver != destination.driver) return Outcome{YOKE_UNSUPPORTED, ""};
    return launch_random_program(driver, plugin_stream, random, to, count);
  };
  Kernel kernel;
  if (destination.driver != nullptr) {
    const Tables& tables = (stream ? stream->driver() : *destination.driver).tables();
    if (tables.generator.fill_random != nullptr || tables.has_programs()) kernel = launch;
  }
  const auto produce = [=](std::byte* out, std::size_t first, std::size_t length) {
    yoke_random piece = random;
    piece.offset += first * yoke_random_stride(&random) / 16;
    fill_random(piece, out, length);
  };
  run_work(
      stream, "a random fill", {&destination, 1}, std::move(kernel),
      [=] { produce_on_host(destination, yoke_size_of(random.type), count, produce); }, true);
}

}  // namespace yoke::detail
