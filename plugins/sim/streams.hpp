// Sim's streams. Each holds its work back until it is flushed, and delays each piece by a random
// time. A stream has a thread only while it has a step that can start.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "sim/settings.hpp"
#include "sim/workers.hpp"

namespace yoke::sim {

// One recording of an event.
struct Record {
  bool reached = false;
  std::optional<plugin::Failure> failure;
  std::chrono::steady_clock::time_point time;
  std::vector<Stream*> waiting;
  std::condition_variable was_reached;
};

struct Signal {
  std::uint64_t value = 0;
  std::vector<Stream*> waiting;
};

struct Stream {
  struct Step {
    // These two are called under the lock. If the first returns false, it has put the stream on a
    // list of waiting ones.
    std::function<bool()> may_start;
    std::function<void()> on_finish;
    std::function<void()> work;  // This is called without the lock, and is skipped after a failure.
  };

  std::int32_t device = 0;
  std::mt19937_64 random;
  std::deque<Step> steps;
  std::uint64_t submitted = 0;
  std::uint64_t flushed = 0;
  std::uint64_t finished = 0;
  std::optional<plugin::Failure> failure;
  // During a capture, this is what `end_capture` would return.
  std::optional<std::int64_t> captured;
  std::vector<std::function<void()>> graph;  // This is the work of the last capture.
  bool is_active = false;  // It is scheduled, running, or on a list of waiting streams.
  std::condition_variable advanced;
};

class Streams {
 public:
  explicit Streams(const Settings& settings)
      : settings_(settings), workers_(mutex_, std::bind_front(&Streams::run, this)) {}

  Stream& create(std::int32_t device);
  // Waits for the stream's work first.
  void destroy(Stream& stream);
  // Throws unless `native` is a live stream of that device.
  Stream& find(std::int32_t device, const void* native);

  void enqueue(Stream& stream, std::function<void()> work);
  void flush(Stream& stream);
  // Waits for all that the device's streams have been given.
  void synchronize(std::int32_t device);
  YokeStreamState state_of(const Stream& stream);

  void begin_capture(Stream& stream);
  std::int64_t end_capture(Stream& stream);
  void replay(const Stream& captured, Stream& stream);

  std::shared_ptr<Record> record(Stream& stream);
  void wait(Stream& stream, const std::shared_ptr<Record>& record);
  // Throws the failure of the work before the record.
  bool reached(Record& record, bool block);

  void wait(Stream& stream, const std::shared_ptr<Signal>& signal, std::uint64_t value);
  void release(Signal& signal, std::uint64_t value);

 private:
  void add(Stream& stream, Stream::Step step);
  // The caller of these holds the lock.
  void start_submitted(Stream& stream);
  void resume(std::vector<Stream*>& waiting);
  void run(Stream& stream, std::unique_lock<std::mutex>& lock);

  const Settings& settings_;
  std::mutex mutex_;
  Workers workers_;
  std::unordered_map<const void*, std::shared_ptr<Stream>> streams_;
  std::unordered_set<Stream*> busy_;  // These have steps that have not finished.
  std::uint64_t created_ = 0;
};

}  // namespace yoke::sim
