#include "device/capture.hpp"

#include "device/register.hpp"

namespace torch_yoke {
namespace {

struct ActiveCapture {
  std::mutex mutex;
  std::shared_ptr<Capture> capture;
};

// This spares every operator outside a capture the lock.
std::atomic<bool> has_active_capture{false};
std::atomic<std::uint64_t> last_capture_id{0};
thread_local Capture* running_capture = nullptr;

void set_membership(std::unordered_set<const void*>& set, const void* key, bool is_member) {
  if (is_member) {
    set.insert(key);
  } else {
    set.erase(key);
  }
}

}  // namespace

Capture::Capture(c10::Stream stream) : id_(++last_capture_id), origin_(stream), streams_{stream} {}

std::shared_ptr<Capture> Capture::active() {
  if (!has_active_capture || running_capture != nullptr) return nullptr;
  auto& [mutex, capture] = *immortal<ActiveCapture>();
  const std::lock_guard lock(mutex);
  return capture && capture->pauses_ == 0 ? capture : nullptr;
}

std::shared_ptr<Capture> Capture::of(c10::Stream stream) {
  const std::shared_ptr<Capture> capture = active();
  return capture && capture->has(stream) ? capture : nullptr;
}

Capture* Capture::of_running_operator() { return running_capture; }

void Capture::activate(std::shared_ptr<Capture> capture) {
  ActiveCapture& active = *immortal<ActiveCapture>();
  const std::lock_guard lock(active.mutex);
  TORCH_CHECK(!active.capture, "a process can capture only one graph at a time, and ",
              active.capture->origin(), " is being captured");
  active.capture = std::move(capture);
  has_active_capture = true;
}

void Capture::deactivate() {
  ActiveCapture& active = *immortal<ActiveCapture>();
  const std::lock_guard lock(active.mutex);
  active.capture = nullptr;
  has_active_capture = false;
}

bool Capture::has(c10::Stream stream) const {
  const std::lock_guard lock(mutex_);
  return streams_.contains(stream);
}

void Capture::join(c10::Stream stream) {
  const std::lock_guard lock(mutex_);
  streams_.insert(stream);
}

void Capture::note_event(const void* event, bool is_captured) {
  const std::lock_guard lock(mutex_);
  set_membership(events_, event, is_captured);
}

bool Capture::has_event(const void* event) const {
  const std::lock_guard lock(mutex_);
  return events_.contains(event);
}

void Capture::note_allocation(const void* data, c10::Stream stream) {
  const std::lock_guard lock(mutex_);
  set_membership(allocations_, data, streams_.contains(stream));
}

bool Capture::has_allocated(const void* data) const {
  const std::lock_guard lock(mutex_);
  return allocations_.contains(data);
}

void Capture::add_step(Step step) {
  const std::lock_guard lock(mutex_);
  steps_.push_back(std::move(step));
}

void Capture::add_undo(Action undo) {
  const std::lock_guard lock(mutex_);
  undos_.push_back(std::move(undo));
}

std::vector<Capture::Step> Capture::take_steps() {
  const std::lock_guard lock(mutex_);
  return std::exchange(steps_, {});
}

void Capture::undo() {
  std::unique_lock lock(mutex_);
  std::vector<Action> undos = std::exchange(undos_, {});
  lock.unlock();
  for (; !undos.empty(); undos.pop_back()) undos.back()();
}

Capture::Running::Running(Capture& capture, bool on_all_threads)
    : capture_(capture), pauses_(on_all_threads ? 1 : 0) {
  running_capture = &capture;
  capture_.pauses_ += pauses_;
}

Capture::Running::~Running() {
  capture_.pauses_ -= pauses_;
  running_capture = nullptr;
}

void refuse_in_capture(const Capture& capture, std::string_view action, std::string_view reason) {
  TORCH_CHECK(false, action, " is not permitted while a graph is being captured on ",
              capture.origin().device(), ": ", reason);
}

void refuse_wait_in_capture(c10::Stream stream, const char* action) {
  if (const auto capture = Capture::of(stream))
    refuse_in_capture(*capture, action, kWaitsForDevice);
}

void refuse_launch_in_capture(c10::Stream stream) {
  if (const auto capture = Capture::of(stream)) {
    refuse_in_capture(*capture, "work outside an operator",
                      "a graph holds only calls that go through PyTorch's dispatcher");
  }
}

}  // namespace torch_yoke
