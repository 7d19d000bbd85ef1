// A store and an all-gather for ranks that are threads, and ways to run such ranks.
#pragma once

#include <yoke/yoke.hpp>

#include <condition_variable>
#include <cstring>
#include <future>
#include <map>
#include <mutex>

#include "support/collectives.hpp"

namespace yoke::test {

class MapStore : public KeyValueStore {
 public:
  void set(const std::string& key, const std::string& value) override {
    ENSURE(key.starts_with("yoke/") && value.size() <= 1 << 20);
    const std::lock_guard lock(mutex_);
    values_[key] = value;
    changed_.notify_all();
  }

  std::optional<std::string> get(const std::string& key, double seconds) override {
    std::unique_lock lock(mutex_);
    const auto is_set = [&] { return values_.contains(key); };
    if (seconds > 0) changed_.wait_for(lock, std::chrono::duration<double>(seconds), is_set);
    return is_set() ? std::optional(values_[key]) : std::nullopt;
  }

  std::map<std::string, std::string> contents() {
    const std::lock_guard lock(mutex_);
    return values_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, std::string> values_;
};

// Throws if the threads differ in how often they call it, or with what length.
class ThreadGather {
 public:
  explicit ThreadGather(int threads) : calls_(threads) {}

  std::function<void(const void*, void*, std::size_t)> at(int index) {
    return [this, index](const void* mine, void* all, std::size_t bytes) {
      std::unique_lock lock(mutex_);
      std::map<int, std::string>& blocks = rounds_[calls_[index]++];
      blocks[index].assign(static_cast<const char*>(mine), bytes);
      changed_.notify_all();
      ENSURE(changed_.wait_for(lock, std::chrono::minutes(1),
                               [&] { return blocks.size() == calls_.size(); }));
      for (const auto& [from, block] : blocks) {
        ENSURE(block.size() == bytes);
        std::memcpy(static_cast<char*>(all) + from * bytes, block.data(), bytes);
      }
    };
  }

  bool has_equal_call_counts() const {
    return std::ranges::count(calls_, calls_[0]) == std::ssize(calls_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<int> calls_;
  std::map<int, std::map<int, std::string>> rounds_;
};

// Runs `body` on `count` threads at once, and throws what one of them threw.
inline void run_concurrently(int count, const std::function<void(int index)>& body) {
  std::vector<std::future<void>> threads;
  threads.reserve(count);
  for (int index = 0; index < count; ++index) {
    threads.push_back(std::async(std::launch::async, body, index));
  }
  for (auto& thread : threads) REQUIRE_NOTHROW(thread.get());
}

inline void require_world(Communicator world, int rank, int size) {
  ENSURE(world.rank() == rank && world.size() == size);
  int sum = rank + 1;
  world.all_reduce(one(sum), Op::sum);
  ENSURE(sum == size * (size + 1) / 2);
}

}  // namespace yoke::test
