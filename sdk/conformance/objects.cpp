#include "conformance/objects.hpp"

#include <thread>

namespace yoke::conformance {

using detail::host_pointer;

Memory::Memory(Probe& probe, std::size_t bytes, std::uint32_t flags)
    : Owner(probe), memory_{sizeof(YokeMemory), bytes, nullptr, nullptr} {
  YOKE_MUST(probe, allocator.allocate, flags, &memory_);
  probe.check(memory_.address != nullptr || memory_.handle != nullptr,
              "allocate gives an address or a handle", "it reported success and gave neither");
  memory_.bytes = bytes;
}

Memory::Memory(Probe& probe, const Bytes& contents, std::uint32_t flags)
    : Memory(probe, contents.size(), flags) {
  write(contents);
}

Memory::~Memory() { YOKE_MUST(probe_, allocator.release, &memory_); }

YokePointer Memory::pointer_into(const YokeMemory& memory, std::size_t offset) {
  auto* base = static_cast<std::byte*>(memory.address);
  return {sizeof(YokePointer), base != nullptr ? base + offset : nullptr, memory.handle, offset, 1};
}

void Memory::write(const Bytes& contents, std::size_t offset) const {
  const YokePointer to = at(offset);
  const YokePointer from = host_pointer(contents.data());
  YOKE_MUST(probe_, allocator.copy, &to, &from, contents.size());
}

Bytes Memory::read_at(Probe& probe, const YokePointer& from, std::size_t bytes) {
  Bytes contents(bytes, std::byte{0xee});
  const YokePointer to = host_pointer(contents.data());
  YOKE_MUST(probe, allocator.copy, &to, &from, bytes);
  return contents;
}

Pinned::Pinned(Probe& probe, std::size_t bytes) : Owner(probe) {
  probe.shared().last_hook = "allocator.allocate_pinned or register_host";
  allocation_ = probe.driver().allocate(MemoryKind::pinned, bytes);
  std::memset(allocation_.base(), 0, bytes);
}

Pinned::~Pinned() { probe_.driver().release(MemoryKind::pinned, allocation_); }

Stream::Stream(Probe& probe, int priority) : Owner(probe) {
  YOKE_MUST(probe, streams.create_stream, priority, &stream_);
  probe.check(stream_ != nullptr, "a stream is never NULL", "create_stream gave NULL");
}

Stream::~Stream() {
  finish();
  YOKE_MUST(probe_, streams.destroy_stream, stream_);
}

void Stream::copy(const YokePointer& destination, const YokePointer& source,
                  std::size_t bytes) const {
  // The structs are zeroed after the call, to catch a plugin that keeps pointers to them.
  std::array pointers{destination, source};
  YOKE_MUST(probe_, streams.copy_async, stream_, &pointers[0], &pointers[1], bytes);
  explicit_bzero(pointers.data(), sizeof pointers);
}

void Stream::flush() const { YOKE_MUST(probe_, streams.flush, stream_); }
void Stream::finish() const { Event(probe_, *this).synchronize(); }

Event::Event(Probe& probe, std::uint32_t flags) : Owner(probe) {
  YOKE_MUST(probe, streams.create_event, flags, &event_);
  probe.check(event_ != nullptr, "an event is never NULL", "create_event gave NULL");
}

Event::Event(Probe& probe, const Stream& stream, std::uint32_t flags) : Event(probe, flags) {
  record(stream);
}

Event::~Event() { YOKE_MUST(probe_, streams.destroy_event, event_); }

void Event::record(const Stream& stream) const {
  YOKE_MUST(probe_, streams.record_event, event_, stream.get());
  stream.flush();
}

bool Event::reached() const {
  const Outcome outcome = YOKE_TRY(probe_, streams.query_event, event_);
  if (outcome.status != YOKE_NOT_READY) probe_.succeed("streams.query_event", outcome);
  return outcome.ok();
}

void Event::synchronize() const { YOKE_MUST(probe_, streams.synchronize_event, event_); }

Signal::Signal(Probe& probe) : Owner(probe) { YOKE_MUST(probe, signals.create_signal, &signal_); }
Signal::~Signal() { YOKE_MUST(probe_, signals.destroy_signal, signal_); }

void Signal::park(const Stream& stream, std::uint64_t value) const {
  YOKE_MUST(probe_, signals.wait_signal, stream.get(), signal_, value);
}

void Signal::release(std::uint64_t value) const {
  YOKE_MUST(probe_, signals.release_signal, signal_, value);
}

Delay::Delay(Probe& probe) : Owner(probe), scratch_(probe, probe.size_that_fits(32 * kMiB)) {
  if (probe.tables().has_signals()) signal_.emplace(probe);
}

void Delay::enqueue_copies(const Stream& stream) const {
  const std::size_t half = scratch_.size() / 2;
  for (int i = 0; i < 4; ++i) stream.copy(scratch_.at(half), scratch_.at(0), half);
}

void Delay::hold(const Stream& stream) {
  if (signal_) {
    // A plugin may decline, as for a stream that is wrapped.
    const auto outcome =
        YOKE_TRY(probe_, signals.wait_signal, stream.get(), signal_->get(), ++holds_);
    if (!outcome.declined()) probe_.succeed("wait_signal", outcome);
  }
  enqueue_copies(stream);
}

void Delay::release() {
  if (!signal_) return;
  pause_briefly();
  signal_->release(holds_);
}

Sentinel::Sentinel(Probe& probe)
    : Owner(probe), message_(64, std::byte{1}), source_(probe, message_), destination_(probe, 64) {}

void Sentinel::send(const Stream& stream) const {
  stream.copy(destination_.at(), source_.at(), message_.size());
}

// This races with the device's write on purpose.
__attribute__((no_sanitize("thread"))) bool Sentinel::arrived() const {
  const volatile std::byte* bytes = destination_.bytes().data();
  for (std::size_t i = 0; i < message_.size(); ++i) {
    if (bytes[i] != message_[i]) return false;
  }
  return true;
}

void Sentinel::must_have_arrived(std::string_view expected) const {
  probe_.check(arrived(), expected, "a copy from before it had not arrived");
}

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

}  // namespace yoke::conformance
