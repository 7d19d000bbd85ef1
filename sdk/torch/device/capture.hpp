// The state of a graph's capture that streams, events, memory and generators have to follow. The
// folder graphs records the operators.
#pragma once

#include <c10/core/Stream.h>

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_set>

#include "device/devices.hpp"

namespace torch_yoke {

// As in CUDA, a capture takes the work of one stream from all threads, and that of each stream that
// waits for it. The work does run, because only running it tells the shapes of its results. What it
// changes is put back when the capture ends. Any thread may call any method.
class Capture {
 public:
  using Action = std::function<void()>;
  struct Step {
    std::string name;
    Action run;
  };

  explicit Capture(c10::Stream stream);
  virtual ~Capture() = default;

  // Returns the process's capture, or null. It is null too for the work of a captured operator.
  static std::shared_ptr<Capture> active();
  // Works like `active`, but is null unless the stream is part of the capture.
  YOKE_API static std::shared_ptr<Capture> of(c10::Stream stream);
  // Returns the capture whose operator this thread is running, or null.
  static Capture* of_running_operator();
  // Throws if another capture is active.
  static void activate(std::shared_ptr<Capture> capture);
  static void deactivate();

  std::uint64_t id() const { return id_; }
  c10::Stream origin() const { return origin_; }
  bool has(c10::Stream stream) const;
  void join(c10::Stream stream);

  // An event belongs to the capture if its latest record was on one of the capture's streams.
  void note_event(const void* event, bool is_captured);
  bool has_event(const void* event) const;
  void note_allocation(const void* data, c10::Stream stream);
  bool has_allocated(const void* data) const;

  // Adds a step for each replay to run.
  void add_step(Step step);
  // Adds an action that runs when the capture ends. The latest runs first.
  void add_undo(Action undo);
  std::vector<Step> take_steps();
  void undo();

  // While it lives, this thread's work is part of one captured operator. With `on_all_threads`, so
  // is any other thread's, for an operator that hands its work to other threads.
  class Running {
   public:
    Running(Capture& capture, bool on_all_threads);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    Capture& capture_;
    const int pauses_;
  };

 private:
  const std::uint64_t id_;
  const c10::Stream origin_;
  std::atomic<int> pauses_{0};

  mutable std::mutex mutex_;
  std::unordered_set<c10::Stream> streams_;
  std::unordered_set<const void*> events_;
  std::unordered_set<const void*> allocations_;
  std::vector<Step> steps_;
  std::vector<Action> undos_;
};

// Throws the error for an `action` that no replay could repeat. The capture goes on.
[[noreturn]] void refuse_in_capture(const Capture& capture, std::string_view action,
                                    std::string_view reason);
// Throws if the stream is being captured, since the host can't wait for work that has yet to be
// replayed.
void refuse_wait_in_capture(c10::Stream stream, const char* action);
// Throws if the stream is being captured, unless this thread is running a captured operator.
void refuse_launch_in_capture(c10::Stream stream);

inline constexpr std::string_view kWaitsForDevice = "it makes the host wait for the device";

}  // namespace torch_yoke
