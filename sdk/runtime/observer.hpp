// Tells the process's WorkObserver of the work that is added to streams.
#pragma once

#include <yoke/observer.hpp>

namespace yoke::detail {

inline std::atomic<WorkObserver*> work_observer{nullptr};

// The work is what its thread adds to the stream while this lives.
class ObservedWork {
 public:
  ObservedWork(const Stream& stream, WorkKind kind, std::string_view name)
      : observer_(work_observer.load(std::memory_order_acquire)) {
    if (observer_ != nullptr) observer_->begin(stream, kind, name);
  }
  ObservedWork(const ObservedWork&) = delete;
  ObservedWork& operator=(const ObservedWork&) = delete;
  ~ObservedWork() {
    if (observer_ != nullptr) observer_->end(was_added);
  }

  bool was_added = true;

 private:
  WorkObserver* const observer_;
};

}  // namespace yoke::detail
