// The threads that run sim's streams.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace yoke::sim {

struct Stream;

// A stream's work may block for any time, and no other stream waits for it: a thread that would
// leave streams in the queue with no thread free starts another. Threads that stay idle end, except
// for a few. The caller of every method holds the mutex.
class Workers {
 public:
  // `run` is called with the mutex held, and may release it meanwhile.
  using Run = std::function<void(Stream&, std::unique_lock<std::mutex>&)>;
  Workers(std::mutex& mutex, Run run) : mutex_(mutex), run_(std::move(run)) {}

  void add_stream();
  void remove_stream();
  void schedule(Stream& stream);

 private:
  void start();
  void provide_for_queue();
  void serve();

  std::mutex& mutex_;
  const Run run_;
  std::condition_variable has_work_;
  std::deque<Stream*> queue_;
  std::size_t streams_ = 0;
  std::size_t threads_ = 0;
  std::size_t free_ = 0;  // These threads are starting, or waiting for work.
};

}  // namespace yoke::sim
