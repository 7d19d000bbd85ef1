#include "gpu/capture.hpp"

#include <algorithm>

#include "gpu/rules.hpp"

namespace stand_in::gpu {
namespace {

struct Member {
  std::shared_ptr<Capture> capture;
  bool blocking;
  Nodes last = {};
};

struct Captured {
  std::mutex mutex;
  std::map<void*, Member> streams;
};

Captured& captured() {
  static auto* const instance = new Captured;
  return *instance;
}

template <class Predicate>
bool any_member(Predicate holds) {
  const std::lock_guard lock(captured().mutex);
  return std::ranges::any_of(captured().streams, [&](auto& entry) { return holds(entry.second); });
}

template <class Predicate>
void invalidate(Error error, Predicate forbids) {
  const std::lock_guard lock(captured().mutex);
  bool forbidden = false;
  for (const auto& [stream, member] : captured().streams) {
    if (!forbids(stream, member)) continue;
    member.capture->status = CaptureStatus::invalidated;
    forbidden = true;
  }
  if (forbidden) throw Error(error);
}

}  // namespace

CaptureMode& thread_capture_mode() {
  thread_local CaptureMode mode = CaptureMode::global;
  return mode;
}

void begin_capture(void* stream, int device, bool blocking, CaptureMode mode) {
  if (stream == nullptr) throw Error::capture_unsupported;
  const std::shared_ptr<Capture> capture(new Capture{stream, device, mode});
  const std::lock_guard lock(captured().mutex);
  if (!captured().streams.emplace(stream, Member{capture, blocking}).second) {
    throw Error::illegal_state;
  }
}

Graph end_capture(void* stream) {
  const auto capture = capture_of(stream);
  if (!capture) throw Error::illegal_state;
  if (capture->origin != stream) throw Error::capture_unmatched;
  if (capture->mode != CaptureMode::relaxed && capture->thread != std::this_thread::get_id()) {
    throw Error::capture_wrong_thread;
  }
  const std::lock_guard lock(captured().mutex);
  const bool is_joined = capture->graph.ends_in(captured().streams.at(stream).last);
  Graph graph = std::move(capture->graph);
  std::erase_if(captured().streams, [&](auto& entry) { return entry.second.capture == capture; });
  if (capture->status.exchange(CaptureStatus::none) == CaptureStatus::invalidated) {
    throw Error::capture_invalidated;
  }
  if (!is_joined) throw Error::capture_unjoined;
  return graph;
}

void join_capture(void* stream, bool blocking, const std::shared_ptr<Capture>& capture,
                  const Nodes& nodes) {
  const std::lock_guard lock(captured().mutex);
  Member& member = captured().streams.emplace(stream, Member{capture, blocking}).first->second;
  if (member.capture != capture) {
    member.capture->status = CaptureStatus::invalidated;
    capture->status = CaptureStatus::invalidated;
    throw Error::capture_merge;
  }
  member.last.insert(nodes.begin(), nodes.end());
}

void add_node(void* stream, int device, std::vector<Streams::Work> work) {
  const std::lock_guard lock(captured().mutex);
  const auto found = captured().streams.find(stream);
  if (found == captured().streams.end()) throw Error::illegal_state;
  Member& member = found->second;
  std::vector<Node>& nodes = member.capture->graph.nodes;
  nodes.push_back({stream, device, std::move(work), member.last});
  member.last = {nodes.size() - 1};
}

Nodes last_nodes_of(void* stream) {
  const std::lock_guard lock(captured().mutex);
  const auto found = captured().streams.find(stream);
  return found != captured().streams.end() ? found->second.last : Nodes{};
}

std::shared_ptr<Capture> capture_of(void* stream) {
  const std::lock_guard lock(captured().mutex);
  const auto found = captured().streams.find(stream);
  return found != captured().streams.end() ? found->second.capture : nullptr;
}

bool is_capturing_globally() {
  return any_member([](const Member& it) { return it.capture->mode == CaptureMode::global; });
}

CaptureStatus capture_status(void* stream) {
  const int device = device_of(stream);
  const auto blocks = [&](const Member& it) { return it.blocking && it.capture->device == device; };
  if (stream == nullptr && any_member(blocks)) throw Error::capture_implicit;
  const auto capture = capture_of(stream);
  return capture ? capture->status.load() : CaptureStatus::none;
}

void check_unsafe_call() {
  const CaptureMode mine = thread_capture_mode();
  if (mine == CaptureMode::relaxed) return;
  invalidate(Error::capture_unsupported, [mine](void*, const Member& member) {
    const Capture& capture = *member.capture;
    if (capture.thread == std::this_thread::get_id()) return capture.mode != CaptureMode::relaxed;
    return mine == CaptureMode::global && capture.mode == CaptureMode::global;
  });
}

void check_not_captured(void* stream) {
  invalidate(Error::capture_unsupported, [&](void* it, const Member&) { return it == stream; });
}

void check_none_captured(int device) {
  invalidate(Error::capture_unsupported,
             [&](void*, const Member& it) { return it.capture->device == device; });
}

void check_default_stream(int device) {
  invalidate(Error::capture_implicit,
             [&](void*, const Member& it) { return it.blocking && it.capture->device == device; });
}

}  // namespace stand_in::gpu
