// RAII owners of a plugin's memory, streams and events, for the rules. If a hook fails, so does the
// rule.
#pragma once

#include <chrono>

#include "conformance/probe.hpp"

namespace yoke::conformance {

class Owner {
 public:
  explicit Owner(Probe& probe) : probe_(probe) {}
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;

 protected:
  ~Owner() = default;
  Probe& probe_;
};

class Memory : Owner {
 public:
  Memory(Probe& probe, std::size_t bytes, std::uint32_t flags = 0);
  Memory(Probe& probe, const Bytes& contents, std::uint32_t flags = 0);
  ~Memory();

  const YokeMemory* get() const { return &memory_; }
  std::size_t size() const { return memory_.bytes; }
  YokePointer at(std::size_t offset = 0) const { return pointer_into(memory_, offset); }
  void write(const Bytes& contents, std::size_t offset = 0) const;
  Bytes read(std::size_t offset, std::size_t bytes) const {
    return read_at(probe_, at(offset), bytes);
  }
  Bytes read() const { return read(0, size()); }

  static YokePointer pointer_into(const YokeMemory& memory, std::size_t offset);
  static Bytes read_at(Probe& probe, const YokePointer& from, std::size_t bytes);

 private:
  YokeMemory memory_;
};

// Host memory that streams may copy: pinned in whatever way the plugin has. It starts as zeros.
class Pinned : Owner {
 public:
  Pinned(Probe& probe, std::size_t bytes);
  ~Pinned();

  std::span<std::byte> bytes() const { return {allocation_.base(), allocation_.memory.bytes}; }
  YokePointer at(std::size_t offset = 0) const {
    return detail::host_pointer(allocation_.base() + offset);
  }

 private:
  detail::Allocation allocation_;
};

class Stream : Owner {
 public:
  explicit Stream(Probe& probe, int priority = 0);
  Stream(Probe& probe, YokeStream adopted) : Owner(probe), stream_(adopted) {}
  ~Stream();

  YokeStream get() const { return stream_; }
  void copy(const YokePointer& destination, const YokePointer& source, std::size_t bytes) const;
  void flush() const;
  void finish() const;

 private:
  YokeStream stream_ = nullptr;
};

class Event : Owner {
 public:
  explicit Event(Probe& probe, std::uint32_t flags = 0);
  // Records the event on the stream, and flushes that.
  Event(Probe& probe, const Stream& stream, std::uint32_t flags = 0);
  ~Event();

  YokeEvent get() const { return event_; }
  void record(const Stream& stream) const;
  bool reached() const;
  void synchronize() const;

 private:
  YokeEvent event_ = nullptr;
};

class Signal : Owner {
 public:
  explicit Signal(Probe& probe);
  ~Signal();

  YokeSignal get() const { return signal_; }
  void park(const Stream& stream, std::uint64_t value) const;
  void release(std::uint64_t value) const;

 private:
  YokeSignal signal_ = nullptr;
};

// Delays a stream's later work. Large copies do that on any plugin, for some milliseconds. If the
// plugin has signals, `hold` blocks the stream until `release`. A Delay must outlive the stream.
class Delay : Owner {
 public:
  // Copies delay a stream only probably, so rules repeat their check this many times.
  static constexpr int kAttempts = 6;

  explicit Delay(Probe& probe);
  void enqueue_copies(const Stream& stream) const;
  void hold(const Stream& stream);
  // Pauses first, so that work which wrongly ignores the stream's order has time to run.
  void release();

 private:
  Memory scratch_;
  std::optional<Signal> signal_;
  std::uint64_t holds_ = 0;
};

// A few bytes that a stream copies to the host, which shows that it has come that far.
class Sentinel : Owner {
 public:
  explicit Sentinel(Probe& probe);
  void send(const Stream& stream) const;
  bool arrived() const;
  void must_have_arrived(std::string_view expected) const;

 private:
  Bytes message_;
  Memory source_;
  Pinned destination_;
};

// Pauses long enough for a device to do a small piece of work that nothing holds back.
void pause_briefly();

}  // namespace yoke::conformance
