// Records the work on PyTorch's streams while a profiler runs.
#pragma once

#include <c10/core/Stream.h>

#include <yoke/observer.hpp>

#include <string>
#include <vector>

namespace torch_yoke {

// Times are in nanoseconds of the system clock, as Kineto's are.
struct WorkRecord {
  c10::Stream stream;
  yoke::WorkKind kind;
  std::string name;
  // Kineto's correlation ids for the innermost operator and `record_function`, or 0 for none.
  std::uint64_t operator_id;
  std::uint64_t annotation_id;
  // The thread whose call added the work, and when that call began and ended.
  std::int32_t thread;
  std::int64_t call_start;
  std::int64_t call_end = 0;
  bool is_on_host = true;  // Whether the call did the work itself.
  std::int64_t start = 0;
  std::int64_t end = 0;
};

void start_recording();
// Waits for the recorded work, and leaves out any that failed. The records of one stream are in
// order, and don't overlap.
std::vector<WorkRecord> stop_recording();

// Each thread has a stack for each kind of id. A new recording empties them.
enum class Correlation : std::uint8_t { of_operator, of_annotation };
void push_correlation(Correlation kind, std::uint64_t id);
void pop_correlation(Correlation kind);

// While it lives, the host does a piece of the device's work, which is recorded for the current
// stream. That stream must be idle. Work that this thread adds meanwhile counts as a part of it.
class HostWork {
 public:
  HostWork(c10::Device device, yoke::WorkKind kind, std::string_view name);
  HostWork(const HostWork&) = delete;
  HostWork& operator=(const HostWork&) = delete;
  ~HostWork();

 private:
  const bool is_recorded_;
};

}  // namespace torch_yoke
