#include "runtime/trace.hpp"

#include <pthread.h>
#include <unistd.h>

#include <numeric>

#include "base/clock_origin.hpp"
#include "base/fail.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "device/stream_impl.hpp"
#include "os/files.hpp"
#include "runtime/trace_file.hpp"

namespace yoke::detail {
namespace {

// A job that hangs or is killed loses at most this much of its trace.
constexpr std::chrono::milliseconds kBetweenFlushes{100};
constexpr std::size_t kMostUnwritten = 65536;
// Streams' tracks are numbered from here, which is above any thread's id.
constexpr int kFirstStreamTrack = 1 << 23;

class Tracer {
 public:
  explicit Tracer(const std::string& path) : file_(path) {
    made_.set();
    start_thread("yoke-trace", [this] {
      for (bool exiting = false; !exiting;) {
        std::this_thread::sleep_for(kBetweenFlushes);
        const std::lock_guard lock(flushing_);
        exiting = exiting_;
        if (!exiting) flush();
      }
    }).detach();
  }

  bool inherited() const { return made_.inherited(); }

  void add(TraceEvent event) {
    thread_local int track = 0;
    std::unique_lock lock(mutex_);
    if (track == 0) {
      std::array<char, 16> name{};
      pthread_getname_np(pthread_self(), name.data(), name.size());
      track = gettid();
      name_track(track, name.data());
    }
    entries_.push_back({std::move(event), track});
    const bool due = exiting_ || entries_.size() >= kMostUnwritten;
    lock.unlock();
    if (due) flush();
  }

  void add(TraceEvent event, StreamImpl& stream, std::shared_ptr<EventImpl> before) {
    std::shared_ptr<EventImpl> after = stream.record_event(true);
    const std::lock_guard lock(mutex_);
    const auto [track, is_new] = stream_tracks_.try_emplace(
        {&stream.driver(), &stream}, kFirstStreamTrack + std::ssize(stream_tracks_));
    if (is_new)
      name_track(track->second,
                 fmt::format("{} stream {}", stream.driver().name(), stream_tracks_.size()));
    on_streams_.push_back(
        {std::move(event), track->second, &stream.driver(), std::move(before), std::move(after)});
  }

  void name_process(int first, int count) {
    Ranks ranks(static_cast<std::size_t>(count));
    std::iota(ranks.begin(), ranks.end(), first);
    const std::lock_guard lock(mutex_);
    if (std::exchange(named_, true)) return;
    note("process_name", 0, "name", json_string(format_ranks(ranks)));
    note("process_sort_index", 0, "sort_index", std::to_string(first));
  }

  void flush() {
    const std::lock_guard flushing(flushing_);
    std::unique_lock lock(mutex_);
    std::string text = std::exchange(notes_, {});
    std::vector<Entry> entries = std::exchange(entries_, {});
    std::vector<Entry> on_streams = std::exchange(on_streams_, {});
    lock.unlock();
    if (!exiting_) take_ended(on_streams, entries);
    for (const Entry& entry : entries) write(entry, text);
    if (text.empty() || failed_) return;
    try {
      file_.append(text);
    } catch (const Error& error) {
      failed_ = true;
      write_all(STDERR_FILENO, fmt::format("yoke: the trace ends here: {}\n", error.what()));
    }
  }

  // After this, events are written one by one, and no plugin is called.
  void exit() {
    const std::lock_guard lock(flushing_);
    flush();
    exiting_ = true;
  }

 private:
  using Ranks = std::vector<int>;
  struct Entry {
    TraceEvent event;
    int track;
    Driver* driver = nullptr;
    std::shared_ptr<EventImpl> before = nullptr;
    std::shared_ptr<EventImpl> after = nullptr;
  };

  // One moment on both a device's clock and the host's, for converting between them.
  struct Anchor {
    explicit Anchor(Driver& driver) {
      StreamImpl stream(driver, driver.info().highest_priority, std::nullopt);
      const std::unique_ptr<StreamImpl, void (*)(StreamImpl*)> closer(
          &stream, [](StreamImpl* own) { own->close(); });
      event = stream.record_event(true);
      time = origin_of_clock(
          [&] { return Seconds(stream.record_event(true)->seconds_since(*event)); });
    }
    TraceEvent::Clock::time_point time_of(const EventImpl& earlier) const {
      return time - std::chrono::duration_cast<TraceEvent::Clock::duration>(
                        Seconds(event->seconds_since(earlier)));
    }
    std::shared_ptr<EventImpl> event;
    TraceEvent::Clock::time_point time;
  };

  void take_ended(std::vector<Entry>& on_streams, std::vector<Entry>& ended) {
    const auto rest =
        std::stable_partition(on_streams.begin(), on_streams.end(),
                              [](const Entry& entry) { return entry.after->passed(); });
    std::map<Driver*, Anchor> anchors;
    for (auto entry = on_streams.begin(); entry != rest; ++entry) {
      try {
        const Anchor& anchor = anchors.try_emplace(entry->driver, *entry->driver).first->second;
        entry->event.begin = anchor.time_of(*entry->before);
        entry->event.end = anchor.time_of(*entry->after);
        ended.push_back(std::move(*entry));
      } catch (const Error& error) {
        log(Level::debug, "the trace leaves out work that failed: {}", error.what());
      }
    }
    const std::lock_guard lock(mutex_);
    on_streams_.insert(on_streams_.begin(), rest, on_streams.end());
  }

  void write(const Entry& entry, std::string& text) const {
    using Microseconds = std::chrono::duration<double, std::micro>;
    const TraceEvent& event = entry.event;
    fmt::format_to(std::back_inserter(text),
                   ",\n"
                   R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f},)"
                   R"("args":{{"detail":{},"bytes":{}}}}})",
                   event.category, json_string(event.name), file_.process(), entry.track,
                   Microseconds(event.begin - file_.origin()).count(),
                   Microseconds(event.end - event.begin).count(), json_string(event.detail),
                   event.bytes);
  }

  void name_track(int track, const std::string& name) {
    note("thread_name", track, "name", json_string(name));
  }
  void note(const char* kind, int track, const char* key, const std::string& value) {
    notes_ += fmt::format(
        ",\n"
        R"({{"ph":"M","name":"{}","pid":{},"tid":{},"args":{{"{}":{}}}}})",
        kind, file_.process(), track, key, value);
  }

  ProcessMark made_;
  std::recursive_mutex flushing_;  // This mutex is taken before `mutex_`.
  TraceFile file_;
  bool failed_ = false;
  std::atomic<bool> exiting_{false};

  std::mutex mutex_;
  std::string notes_;
  std::vector<Entry> entries_;
  std::vector<Entry> on_streams_;
  std::map<std::pair<const Driver*, const StreamImpl*>, int> stream_tracks_;
  bool named_ = false;
};

std::atomic<Tracer*> tracer{nullptr};

void end_trace_at_exit() {
  std::atexit([] {
    if (!tracer.load()->inherited()) tracer.load()->exit();
  });
}

}  // namespace

std::atomic<bool> trace_is_off{false};

bool start_tracing() {
  if (tracer == nullptr) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (const auto path = read_setting("YOKE_TRACE"); path && tracer == nullptr) {
      reserve_standard_descriptors();
      tracer = new Tracer(*path);
      end_trace_at_exit();
    }
  }
  if (tracer != nullptr && !tracer.load()->inherited()) return true;
  trace_is_off = true;
  return false;
}

void trace(TraceEvent event) noexcept {
  if (!tracer.load()->inherited()) tracer.load()->add(std::move(event));
}

void trace_on_stream(TraceEvent event, StreamImpl& stream, std::shared_ptr<EventImpl> before) {
  // The handler is registered again, so that it runs before the exit handlers of the vendor's
  // runtime.
  static std::once_flag registered;
  std::call_once(registered, end_trace_at_exit);
  tracer.load()->add(std::move(event), stream, std::move(before));
}

void trace_ranks(int first, int count) { tracer.load()->name_process(first, count); }

void flush_trace() noexcept {
  if (tracer != nullptr && !tracer.load()->inherited()) tracer.load()->flush();
}

}  // namespace yoke::detail
