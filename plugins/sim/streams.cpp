#include "sim/streams.hpp"

#include <thread>
#include <utility>

namespace yoke::sim {
namespace {

// A stream with this many steps pending is late enough without delays.
constexpr std::size_t kLongQueue = 64;

}  // namespace

Stream& Streams::create(std::int32_t device) {
  const std::lock_guard lock(mutex_);
  auto stream = std::make_shared<Stream>();
  stream->device = device;
  stream->random.seed(settings_.seed * 1'000'003 + created_++);
  workers_.add_stream();
  return *(streams_[stream.get()] = stream);
}

void Streams::destroy(Stream& stream) {
  std::unique_lock lock(mutex_);
  start_submitted(stream);
  stream.advanced.wait(lock, [&] { return !stream.is_active; });
  streams_.erase(&stream);
  workers_.remove_stream();
}

Stream& Streams::find(std::int32_t device, const void* native) {
  const std::lock_guard lock(mutex_);
  const auto known = streams_.find(native);
  if (known != streams_.end() && known->second->device == device) return *known->second;
  throw plugin::Failure(YOKE_INVALID_ARGUMENT, "that is no stream of this device");
}

void Streams::add(Stream& stream, Stream::Step step) {
  const std::lock_guard lock(mutex_);
  if (stream.captured) {
    stream.captured = step.work && *stream.captured >= 0 ? *stream.captured + 1 : -1;
    if (step.work) return stream.graph.push_back(std::move(step.work));
  }
  busy_.insert(&stream);
  stream.steps.push_back(std::move(step));
  ++stream.submitted;
}

void Streams::enqueue(Stream& stream, std::function<void()> work) {
  add(stream, {nullptr, nullptr, std::move(work)});
}

void Streams::flush(Stream& stream) {
  const std::lock_guard lock(mutex_);
  start_submitted(stream);
}

void Streams::start_submitted(Stream& stream) {
  stream.flushed = stream.submitted;
  if (stream.is_active || stream.finished == stream.flushed) return;
  workers_.schedule(stream);
  stream.is_active = true;
}

void Streams::resume(std::vector<Stream*>& waiting) {
  for (Stream* stream : waiting) workers_.schedule(*stream);
  waiting.clear();
}

void Streams::synchronize(std::int32_t device) {
  std::unique_lock lock(mutex_);
  std::vector<std::pair<std::shared_ptr<Stream>, std::uint64_t>> goals;
  for (Stream* stream : busy_) {
    if (stream->device != device) continue;
    start_submitted(*stream);
    goals.emplace_back(streams_.at(stream), stream->flushed);
  }
  for (const auto& goal : goals)
    goal.first->advanced.wait(lock, [&] { return goal.first->finished >= goal.second; });
}

YokeStreamState Streams::state_of(const Stream& stream) {
  const std::lock_guard lock(mutex_);
  if (stream.captured) return YOKE_STREAM_CAPTURING;
  return stream.finished == stream.submitted ? YOKE_STREAM_IDLE : YOKE_STREAM_BUSY;
}

void Streams::begin_capture(Stream& stream) {
  const std::lock_guard lock(mutex_);
  stream.captured = 0;
  stream.graph.clear();
}

std::int64_t Streams::end_capture(Stream& stream) {
  const std::lock_guard lock(mutex_);
  return std::exchange(stream.captured, std::nullopt).value_or(-1);
}

void Streams::replay(const Stream& captured, Stream& stream) {
  for (const auto& work : captured.graph) enqueue(stream, work);
  flush(stream);
}

std::shared_ptr<Record> Streams::record(Stream& stream) {
  auto record = std::make_shared<Record>();
  const auto reach = [this, record, &stream] {
    record->reached = true;
    record->failure = stream.failure;
    record->time = std::chrono::steady_clock::now();
    record->was_reached.notify_all();
    resume(record->waiting);
  };
  add(stream, {nullptr, reach, nullptr});
  return record;
}

void Streams::wait(Stream& stream, const std::shared_ptr<Record>& record) {
  const auto inherit = [record, &stream] {
    if (!stream.failure) stream.failure = record->failure;
  };
  const auto is_reached = [record, &stream] {
    if (!record->reached) record->waiting.push_back(&stream);
    return record->reached;
  };
  add(stream, {is_reached, inherit, nullptr});
}

bool Streams::reached(Record& record, bool block) {
  std::unique_lock lock(mutex_);
  if (block) record.was_reached.wait(lock, [&] { return record.reached; });
  if (record.failure) throw plugin::Failure(record.failure->status(), record.failure->what());
  return record.reached;
}

void Streams::wait(Stream& stream, const std::shared_ptr<Signal>& signal, std::uint64_t value) {
  const auto is_released = [signal, value, &stream] {
    if (signal->value < value) signal->waiting.push_back(&stream);
    return signal->value >= value;
  };
  add(stream, {is_released, nullptr, nullptr});
}

void Streams::release(Signal& signal, std::uint64_t value) {
  const std::lock_guard lock(mutex_);
  signal.value = value;
  resume(signal.waiting);
}

void Streams::run(Stream& stream, std::unique_lock<std::mutex>& lock) {
  while (stream.finished < stream.flushed) {
    if (const auto& may_start = stream.steps.front().may_start; may_start && !may_start()) return;
    Stream::Step step = std::move(stream.steps.front());
    stream.steps.pop_front();
    std::optional<plugin::Failure> failure = stream.failure;
    const bool delays = settings_.longest_delay != 0 && stream.steps.size() < kLongQueue;
    lock.unlock();

    // Half of the steps have no delay, so that both orders of every race come up.
    const std::uint64_t draw = stream.random();
    if (draw % 2 == 1 && delays) {
      std::this_thread::sleep_for(std::chrono::microseconds(draw / 2 % settings_.longest_delay));
    }
    try {
      if (step.work && !failure) step.work();
    } catch (const plugin::Failure& thrown) {
      failure = thrown;
    }
    step.work = nullptr;

    lock.lock();
    stream.failure = failure;
    if (step.on_finish) step.on_finish();
    if (++stream.finished == stream.submitted) busy_.erase(&stream);
    stream.advanced.notify_all();
  }
  stream.is_active = false;
}

}  // namespace yoke::sim
