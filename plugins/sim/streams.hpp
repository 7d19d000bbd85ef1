// Sim's streams. Each has a thread, holds its work back until it is flushed, and delays each piece
// by a random time.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include "sim/settings.hpp"

namespace yoke::sim {

// One recording of an event.
struct Record {
  bool reached = false;
  std::optional<plugin::Failure> failure;
  std::chrono::steady_clock::time_point time;
};

struct Stream {
  struct Step {
    std::function<bool()> may_start;  // This and `on_finish` are called under the lock.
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
  bool stopping = false;
  std::thread thread;
};

class Streams {
 public:
  explicit Streams(const Settings& settings) : settings_(settings) {}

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
  bool reached(const Record& record, bool block);

  void wait(Stream& stream, const std::shared_ptr<std::uint64_t>& signal, std::uint64_t value);
  void release(std::uint64_t& signal, std::uint64_t value);

 private:
  void add(Stream& stream, Stream::Step step);
  void worker_loop(Stream& stream);

  const Settings& settings_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::shared_ptr<Stream>> streams_;
  std::uint64_t created_ = 0;
};

}  // namespace yoke::sim
