#include "engine/streams.hpp"

#include <pthread.h>

#include <algorithm>
#include <cfenv>
#include <csignal>
#include <deque>
#include <random>
#include <thread>

namespace stand_in {

struct Stream {
  struct Step {
    Streams::Work work;
    std::shared_ptr<Record> record;
  };

  int device = 0;
  std::minstd_rand random;
  std::deque<Step> steps;
  std::condition_variable given;
  std::uint64_t given_count = 0;
  std::uint64_t finished_count = 0;
  bool destroyed = false;
  bool only_collects = false;
};

namespace {

using std::chrono::microseconds;

thread_local bool inside_callback = false;

std::atomic_ref<std::uint64_t> word(const Span& span) {
  return std::atomic_ref(*reinterpret_cast<std::uint64_t*>(span.data()));
}

}  // namespace

std::shared_ptr<Stream> Streams::create(int device) {
  auto stream = std::make_shared<Stream>();
  const std::lock_guard lock(mutex_);
  stream->device = device;
  stream->random.seed(++created_);
  streams_.insert(stream);
  // The program's signals are for its own threads.
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  std::thread([this, stream] { serve(stream); }).detach();
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return stream;
}

void Streams::destroy(Stream& stream) {
  const std::lock_guard lock(mutex_);
  stream.destroyed = true;
  stream.given.notify_one();
}

int Streams::device_of(const Stream& stream) { return stream.device; }

std::vector<Streams::Work> Streams::collect(int device, const std::function<void(Stream&)>& add) {
  Stream stream;
  stream.device = device;
  stream.only_collects = true;
  add(stream);
  std::vector<Work> work;
  work.reserve(stream.steps.size());
  for (Stream::Step& step : stream.steps) work.push_back(std::move(step.work));
  return work;
}

bool Streams::only_collects(const Stream& stream) { return stream.only_collects; }

void Streams::add(Stream& stream, Work work, std::shared_ptr<Record> record) {
  const std::lock_guard lock(mutex_);
  stream.steps.push_back({std::move(work), std::move(record)});
  ++stream.given_count;
  stream.given.notify_one();
}

void Streams::enqueue(Stream& stream, Work work) { add(stream, std::move(work), nullptr); }

void Streams::call(Stream& stream, Work callback) {
  enqueue(stream, [this, callback = std::move(callback)] {
    const std::lock_guard lock(callback_mutex_);
    inside_callback = true;
    callback();
    inside_callback = false;
  });
}

bool Streams::in_callback() { return inside_callback; }

void Streams::wait_until(Stream& stream, std::function<bool()> ready) {
  enqueue(stream, [this, device = stream.device, ready = std::move(ready)] {
    for (microseconds pause(10); !ready() && !failure(device);) {
      std::this_thread::sleep_for(pause);
      pause = std::min(pause * 2, microseconds(500));
    }
  });
}

void Streams::wait_at_least(Stream& stream, const Span& value, std::uint64_t least) {
  wait_until(stream, [value, least] { return word(value).load() >= least; });
}

std::shared_ptr<const Record> Streams::record(Stream& stream) {
  auto record = std::make_shared<Record>();
  add(stream, nullptr, record);
  return record;
}

void Streams::wait(Stream& stream, const std::shared_ptr<const Record>& record) {
  enqueue(stream, [this, record] { reached(*record, true); });
}

bool Streams::reached(const Record& record, bool block) {
  std::unique_lock lock(mutex_);
  if (block) progress_.wait(lock, [&] { return record.reached; });
  return record.reached;
}

bool Streams::idle(const Stream& stream) {
  const std::lock_guard lock(mutex_);
  return stream.finished_count == stream.given_count;
}

void Streams::wait_for_room(const Stream& stream, std::uint64_t most) {
  std::unique_lock lock(mutex_);
  progress_.wait(lock, [&] { return stream.given_count - stream.finished_count < most; });
}

void Streams::synchronize(Stream& stream) {
  std::unique_lock lock(mutex_);
  progress_.wait(lock, [&, goal = stream.given_count] { return stream.finished_count >= goal; });
}

void Streams::synchronize(int device) {
  std::unique_lock lock(mutex_);
  std::vector<std::pair<std::shared_ptr<Stream>, std::uint64_t>> goals;
  for (const auto& stream : streams_) {
    if (stream->device == device) goals.emplace_back(stream, stream->given_count);
  }
  for (const auto& goal : goals) {
    progress_.wait(lock, [&] { return goal.first->finished_count >= goal.second; });
  }
}

std::optional<Refusal> Streams::failure(int device) {
  const std::lock_guard lock(mutex_);
  const auto found = failures_.find(device);
  return found == failures_.end() ? std::nullopt : std::optional(found->second);
}

void Streams::serve(const std::shared_ptr<Stream>& stream) {
  pthread_setname_np(pthread_self(), "stand-in-stream");
  std::fesetenv(FE_DFL_ENV);
  std::unique_lock lock(mutex_);
  for (;;) {
    stream->given.wait(lock, [&] { return stream->destroyed || !stream->steps.empty(); });
    if (stream->steps.empty()) break;
    Stream::Step step = std::move(stream->steps.front());
    stream->steps.pop_front();
    const bool runs = step.work && !failures_.contains(stream->device);
    lock.unlock();

    std::optional<Refusal> failure;
    try {
      // Most steps have no delay, so that both orders of every race come up.
      if (runs && stream->random() % 4 == 0)
        std::this_thread::sleep_for(microseconds(stream->random() % 50));
      if (runs) step.work();
    } catch (const Refusal& refusal) {
      failure = refusal;
    }
    step.work = nullptr;

    lock.lock();
    if (failure) failures_.emplace(stream->device, *failure);
    if (step.record) *step.record = {true, std::chrono::steady_clock::now()};
    ++stream->finished_count;
    progress_.notify_all();
  }
  streams_.erase(stream);
}

}  // namespace stand_in
