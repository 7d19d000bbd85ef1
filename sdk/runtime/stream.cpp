#include <yoke/stream.hpp>

#include "base/error_record.hpp"
#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"
#include "runtime/contexts.hpp"
#include "runtime/copy.hpp"
#include "runtime/observer.hpp"
#include "runtime/operations.hpp"
#include "runtime/strided_copy.hpp"

namespace yoke {

using detail::Access;
using detail::fail;
using detail::PointerInfo;

namespace {

// Looks up the sources of a kernel. Each must be the destination itself, or not overlap it.
std::vector<PointerInfo> locate_sources(const char* call, View destination,
                                        std::span<const ConstView> sources) {
  std::vector<PointerInfo> operands;
  for (const ConstView& source : sources) {
    operands.push_back(detail::locate(source, fmt::format("{}: a source", call).c_str()));
    if (source.count != destination.count || source.type != sources[0].type) {
      fail(ErrorCode::invalid_argument, "{}: a source is {} of {}, but must be {} of {}", call,
           source.count, name_of(source.type), destination.count, name_of(sources[0].type));
    }
    const auto from = detail::address_of(source.data);
    const auto to = detail::address_of(destination.data);
    const bool same = from == to && size_of(source.type) == size_of(destination.type);
    if (!same && from < to + destination.count * size_of(destination.type) &&
        to < from + source.count * size_of(source.type)) {
      fail(ErrorCode::invalid_argument, "{}: a source overlaps the destination without being it",
           call);
    }
  }
  return operands;
}

// Calls `enqueue`, which adds a copy to the stream, and puts that copy into the trace.
template <class Enqueue>
void trace_copy(detail::StreamImpl& stream, const PointerInfo& to, const PointerInfo& from,
                std::size_t bytes, const Enqueue& enqueue) {
  const bool traced = detail::tracing() && !stream.is_capturing();
  const auto before = traced ? stream.record_event(true) : nullptr;
  enqueue();
  if (before) detail::trace_on_stream(detail::copy_event(to, from, bytes), stream, before);
}

}  // namespace

bool Event::ready() const { return !impl_ || impl_->ready(); }

void Event::synchronize() const {
  if (impl_) impl_->wait();
}

double Event::seconds_since(const Event& start) const {
  if (!impl_ || !start.impl_) {
    fail(ErrorCode::invalid_argument, "seconds_since: an event was never recorded");
  }
  return impl_->seconds_since(*start.impl_);
}

Device Stream::device() const noexcept { return Access::handle(state_->device); }
int Stream::priority() const noexcept { return state_->impl->priority(); }
void* Stream::native_handle() const { return state_->impl->native_handle(); }
bool Stream::is_capturing() const { return state_->impl->is_capturing(); }

bool Device::is_capturing(void* native) const {
  detail::Driver& driver = context_->driver;
  const YokeStreamHooks& hooks = driver.tables().streams;
  if (hooks.query_stream == nullptr) return false;
  YokeStream plugin_stream = nullptr;
  driver.call(hooks.wrap_stream, native, &plugin_stream).check(name(), "wrapping a stream");
  YokeStreamState state = YOKE_STREAM_BUSY;
  const detail::Outcome outcome = driver.call(hooks.query_stream, plugin_stream, &state);
  driver.call_quietly(hooks.destroy_stream, plugin_stream);
  outcome.check(name(), "asking for a stream's state");
  return state == YOKE_STREAM_CAPTURING;
}

Buffer Stream::allocate(std::size_t bytes) const {
  return Access::allocate(state_->device.memory, bytes, state_->impl);
}

void Stream::record_use(const void* address) const {
  if (address == nullptr) return;
  const PointerInfo info = detail::locate(address, 1, "record_use: the memory");
  if (detail::note_use(info, state_->impl)) state_->impl->checkpoint();
}

void Stream::copy(void* destination, const void* source, std::size_t bytes) const {
  const auto [to, from] = detail::locate_copy(destination, source, bytes);
  if (destination == source) return;
  const detail::ObservedWork observed(*this, WorkKind::copy, "copy");
  trace_copy(*state_->impl, to, from, bytes,
             [&, &to = to, &from = from] { detail::copy(state_->impl, to, from, bytes); });
}

void Stream::copy_strided(void* destination, const void* source, std::size_t run_bytes,
                          std::span<const Axis> axes) const {
  using detail::Strided;
  const std::optional<Strided> shape = detail::checked_shape(run_bytes, axes);
  if (!shape) return;
  const PointerInfo to = detail::locate(destination, shape->extent(Strided::kDestination),
                                        "copy_strided: the destination");
  const PointerInfo from =
      detail::locate(source, shape->extent(Strided::kSource), "copy_strided: the source");
  if (shape->may_overlap(detail::address_of(destination), detail::address_of(source))) {
    fail(ErrorCode::invalid_argument,
         "copy_strided: the destination at {} overlaps the source at {}; they must lie apart, or "
         "have the same strides and share no byte",
         destination, source);
  }
  const detail::ObservedWork observed(*this, WorkKind::copy, "strided copy");
  trace_copy(*state_->impl, to, from, shape->bytes(),
             [&] { detail::copy_strided(*this, to, from, *shape); });
}

void Stream::copy_masked(View destination, const void* source, const void* mask) const {
  const PointerInfo to = detail::locate(destination, "copy_masked: the destination");
  const std::size_t size = size_of(destination.type);
  const std::size_t bytes = destination.count * size;
  const PointerInfo from = detail::locate(source, bytes, "copy_masked: the source");
  const PointerInfo flags = detail::locate(mask, destination.count, "copy_masked: the mask");
  if (bytes == 0) return;
  const auto first = detail::address_of(destination.data);
  if (detail::overlap(destination.data, source, bytes) ||
      (detail::address_of(mask) < first + bytes &&
       first < detail::address_of(mask) + destination.count)) {
    fail(ErrorCode::invalid_argument,
         "copy_masked: the {} bytes at {} overlap the source at {} or the mask at {}", bytes,
         destination.data, source, mask);
  }
  const detail::ObservedWork observed(*this, WorkKind::copy, "masked copy");
  trace_copy(*state_->impl, to, from, bytes,
             [&] { detail::copy_masked(*this, to, from, flags, size, destination.count); });
}

void Stream::fill(View destination, const void* element) const {
  const PointerInfo to = detail::locate(destination, "fill: the destination");
  const detail::ObservedWork observed(*this, WorkKind::fill, "fill");
  detail::fill(state_->impl, to, detail::read_element(element, destination.type),
               size_of(destination.type), destination.count);
}

void Stream::convert(View destination, ConstView source, double scale) const {
  const PointerInfo to = detail::locate(destination, "convert: the destination");
  const auto from = locate_sources("convert", destination, {&source, 1});
  if (source.type < DType::f8e4m3 ||
      detail::accumulator_of(source.type) != detail::accumulator_of(destination.type)) {
    fail(ErrorCode::invalid_argument,
         "convert: from {} to {} is not between f32 and narrower floats, nor within one float type",
         name_of(source.type), name_of(destination.type));
  }
  const detail::ObservedWork observed(*this, WorkKind::kernel, "convert");
  detail::reduce(state_->impl, {source.type, destination.type, Op::sum, 1, scale}, to, from,
                 destination.count);
}

void Stream::reduce(View destination, std::span<const ConstView> sources, Op op) const {
  const PointerInfo to = detail::locate(destination, "reduce: the destination");
  if (sources.empty() || sources.size() > detail::kMaxRanks) {
    fail(ErrorCode::invalid_argument, "reduce: there are {} sources, but must be 1 to {}",
         sources.size(), detail::kMaxRanks);
  }
  const auto from = locate_sources("reduce", destination, sources);
  auto reduction = detail::Reduction::of(sources[0].type, op, static_cast<int>(sources.size()));
  reduction.destination_type = destination.type;
  if (detail::accumulator_of(sources[0].type) != detail::accumulator_of(destination.type)) {
    fail(ErrorCode::invalid_argument, "reduce: sources of {} can't give {}",
         name_of(sources[0].type), name_of(destination.type));
  }
  if (!detail::has_meaning(sources[0].type, op)) {
    fail(ErrorCode::invalid_argument, "reduce: {} has no meaning for {}", name_of(op),
         name_of(sources[0].type));
  }
  const detail::ObservedWork observed(*this, WorkKind::kernel, "reduce");
  detail::reduce(state_->impl, reduction, to, from, destination.count);
}

void set_work_observer(WorkObserver* observer) noexcept { detail::work_observer = observer; }

void Stream::call(std::function<void()> callback) const {
  if (!callback) fail(ErrorCode::invalid_argument, "call: the callback is empty");
  state_->impl->call(std::move(callback));
}

Event Stream::record(Timing timing) const {
  return Access::event(state_->impl->record_event(timing == Timing::on));
}

void Stream::wait(const Event& event) const {
  if (Access::impl(event)) state_->impl->wait_for(Access::impl(event));
}

bool Stream::ready() const { return state_->impl->ready(); }
void Stream::synchronize() const { state_->impl->synchronize(); }

}  // namespace yoke
