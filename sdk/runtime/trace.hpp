// The timeline that YOKE_TRACE asks for. Any thread may call anything here.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>

namespace yoke::detail {

class EventImpl;
class StreamImpl;

struct TraceEvent {
  using Clock = std::chrono::steady_clock;

  const char* category;
  std::string name;
  std::string detail = {};
  std::size_t bytes = 0;
  Clock::time_point begin = {};
  Clock::time_point end = {};
};

// This is set once YOKE_TRACE is known to be unset.
extern std::atomic<bool> trace_is_off;
inline bool may_be_tracing() { return !trace_is_off.load(std::memory_order_relaxed); }
// Opens the file the first time, and throws if it can't.
bool start_tracing();
inline bool tracing() { return may_be_tracing() && start_tracing(); }

// The remaining functions may be called only if `tracing` has returned true.
//
// Adds an event to this thread's track.
void trace(TraceEvent event) noexcept;
// Adds an event to the stream's track, for its work since the timed event `before`.
void trace_on_stream(TraceEvent event, StreamImpl& stream, std::shared_ptr<EventImpl> before);
// Names this process after its ranks, the first time.
void trace_ranks(int first, int count);
// Writes all events that have ended. Does nothing if the trace was never started.
void flush_trace() noexcept;

// Traces its own lifetime. `describe` gives the event, and is called only if there is a trace.
class Span {
 public:
  template <class Describe>
  explicit Span(const Describe& describe) {
    if (!tracing()) [[likely]]
      return;
    event_ = std::make_unique<TraceEvent>(describe());
    event_->begin = TraceEvent::Clock::now();
  }
  Span(const Span&) = delete;
  Span& operator=(const Span&) = delete;
  ~Span() {
    if (!event_) [[likely]]
      return;
    event_->end = TraceEvent::Clock::now();
    trace(std::move(*event_));
  }

 private:
  std::unique_ptr<TraceEvent> event_;
};

}  // namespace yoke::detail
