#include "profiler/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <mutex>

#include "device/first_use.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"

namespace torch_yoke {
namespace {

std::int64_t system_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::int64_t nanoseconds_between(const yoke::Event& start, const yoke::Event& end) {
  return std::llround(1e9 * end.seconds_since(start));
}

struct PendingRecord {
  WorkRecord record;
  yoke::Event before = {};
  yoke::Event after = {};
};

// One moment on both a device's clock and the host's.
struct ClockAnchor {
  explicit ClockAnchor(const yoke::Stream& stream) : event(stream.record(yoke::Timing::on)) {
    // The host hears of an event late, so the best of several tries is the earliest.
    for (int attempt = 0; attempt < 4; ++attempt) {
      const yoke::Event later = stream.record(yoke::Timing::on);
      later.synchronize();
      const std::int64_t now = system_nanoseconds();
      time = std::min(time, now - nanoseconds_between(event, later));
    }
  }

  yoke::Event event;
  std::int64_t time = INT64_MAX;
};

// Each recording has a new number. This is 0 between them.
std::atomic<std::uint64_t> current_recording{0};

struct ThreadRecording {
  std::uint64_t recording = 0;
  std::array<std::vector<std::uint64_t>, 2> ids;
  int depth = 0;  // Of nested work, only the outermost is recorded.
  std::optional<PendingRecord> open;
};

ThreadRecording& thread_recording() {
  thread_local ThreadRecording own;
  if (const std::uint64_t now = current_recording; std::exchange(own.recording, now) != now) {
    own.ids = {};
    own.open.reset();
  }
  return own;
}

std::vector<std::uint64_t>& correlation_ids(Correlation kind) {
  return thread_recording().ids[static_cast<std::size_t>(kind)];
}

PendingRecord new_record(c10::Stream stream, yoke::WorkKind kind, std::string_view name) {
  thread_local const std::int32_t thread = gettid();
  const auto innermost = [](Correlation of) {
    return correlation_ids(of).empty() ? 0 : correlation_ids(of).back();
  };
  return {{stream, kind, std::string(name), innermost(Correlation::of_operator),
           innermost(Correlation::of_annotation), thread, system_nanoseconds()}};
}

class Recorder final : public yoke::WorkObserver {
 public:
  void begin(const yoke::Stream& stream, yoke::WorkKind kind,
             std::string_view name) noexcept override {
    ThreadRecording& own = thread_recording();
    if (own.depth++ != 0 || !is_in_use()) return;
    const auto device = std::ranges::find(devices(), stream.device());
    if (device == devices().end()) return;
    try {
      const c10::Stream current =
          current_stream_on(static_cast<c10::DeviceIndex>(device - devices().begin()));
      if (stream_of(current) != stream) return;
      PendingRecord pending = new_record(current, kind, name);
      pending.record.is_on_host = false;
      pending.before = stream.record(yoke::Timing::on);
      own.open = std::move(pending);
    } catch (const std::exception&) {
      // The stream has failed or is being captured, so its work has no time.
    }
  }

  void end(bool was_added) noexcept override {
    ThreadRecording& own = thread_recording();
    if (--own.depth != 0) return;
    std::optional<PendingRecord> pending = std::exchange(own.open, std::nullopt);
    if (!pending || !was_added) return;
    try {
      if (!pending->record.is_on_host)
        pending->after = stream_of(pending->record.stream).record(yoke::Timing::on);
      pending->record.call_end = system_nanoseconds();
      const std::lock_guard lock(mutex_);
      if (current_recording != 0) ended_.push_back(std::move(*pending));
    } catch (const std::exception&) {
      // The stream has failed, which its next wait reports.
    }
  }

  std::vector<PendingRecord> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(ended_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<PendingRecord> ended_;
};

}  // namespace

void start_recording() {
  static std::atomic<std::uint64_t> recordings{0};
  current_recording = ++recordings;
  yoke::set_work_observer(immortal<Recorder>());
}

std::vector<WorkRecord> stop_recording() {
  yoke::set_work_observer(nullptr);
  current_recording = 0;
  std::vector<WorkRecord> records;
  std::map<c10::DeviceIndex, ClockAnchor> anchors;
  for (auto& [record, before, after] : immortal<Recorder>()->take()) {
    record.start = record.call_start;
    record.end = record.call_end;
    try {
      if (!record.is_on_host) {
        const ClockAnchor& anchor =
            anchors.try_emplace(record.stream.device_index(), stream_of(record.stream))
                .first->second;
        record.start =
            std::max(record.start, anchor.time - nanoseconds_between(before, anchor.event));
        record.end = record.start + nanoseconds_between(before, after);
      }
      records.push_back(std::move(record));
    } catch (const yoke::Error&) {
      // The stream's next wait reports the failure.
    }
  }
  // The two clocks agree only roughly, and a viewer can't show events that partly overlap.
  std::ranges::stable_sort(records, {}, &WorkRecord::start);
  std::unordered_map<c10::Stream, std::int64_t> busy_until;
  for (WorkRecord& record : records) {
    std::int64_t& until = busy_until[record.stream];
    record.start = std::max(record.start, until);
    until = record.end = std::max(record.end, record.start);
  }
  return records;
}

void push_correlation(Correlation kind, std::uint64_t id) { correlation_ids(kind).push_back(id); }

void pop_correlation(Correlation kind) {
  // The operator may have begun before the recording.
  if (!correlation_ids(kind).empty()) correlation_ids(kind).pop_back();
}

HostWork::HostWork(c10::Device device, yoke::WorkKind kind, std::string_view name)
    : is_recorded_(current_recording != 0) {
  if (!is_recorded_) return;
  ThreadRecording& own = thread_recording();
  if (own.depth == 0) own.open = new_record(current_stream_on(device.index()), kind, name);
  ++own.depth;
}

HostWork::~HostWork() {
  if (is_recorded_) immortal<Recorder>()->end(true);
}

}  // namespace torch_yoke
