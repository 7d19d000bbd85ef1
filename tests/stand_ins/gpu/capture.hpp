// Stream capture, as the CUDA programming guide and the source of HIP have it.
#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "gpu/graph.hpp"

namespace stand_in::gpu {

// These have both vendors' numbers.
enum class CaptureMode { global, thread_only, relaxed };
enum class CaptureStatus { none, active, invalidated };

struct Capture {
  void* origin;
  int device;
  CaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  std::atomic<CaptureStatus> status{CaptureStatus::active};
  Graph graph = {origin, {}};  // Only the functions below may use this.
};

CaptureMode& thread_capture_mode();

void begin_capture(void* stream, int device, bool blocking, CaptureMode mode);
// Throws if the capture was invalidated, or has work that `stream` hasn't waited for, and ends it
// all the same.
Graph end_capture(void* stream);
// `stream` has waited for an event of `capture`, which was recorded after `nodes`.
void join_capture(void* stream, bool blocking, const std::shared_ptr<Capture>& capture,
                  const Nodes& nodes);
void add_node(void* stream, int device, std::vector<Streams::Work> work);
// The nodes on which the stream's next one will depend.
Nodes last_nodes_of(void* stream);
// Returns null unless `stream` is being captured.
std::shared_ptr<Capture> capture_of(void* stream);
bool is_capturing_globally();
// Throws for the default stream while a blocking one is captured, and leaves that capture as it is.
CaptureStatus capture_status(void* stream);

// Each of these invalidates the captures that forbid the call, and then throws. The first is for a
// call such as Malloc or EventQuery, which the thread's mode may allow.
void check_unsafe_call();
// These are for a query or synchronisation of one stream, and of a whole device. No mode allows
// them.
void check_not_captured(void* stream);
void check_none_captured(int device);
// This is for any use of the default stream.
void check_default_stream(int device);

}  // namespace stand_in::gpu
