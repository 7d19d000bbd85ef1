#include "device/streams.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <torch_yoke.hpp>

#include "device/capture.hpp"

namespace torch_yoke {
namespace {

struct DeviceStreams {
  std::mutex making;
  bool has_other_streams = false;
  yoke::Event last_upload;  // Streams that are made later wait for it.
  std::array<std::atomic<const yoke::Stream*>, kStreamsOnADevice> streams{};
  std::array<std::atomic<std::uint32_t>, 2> next_in_pool{};
};

DeviceStreams& streams_on(c10::DeviceIndex index) {
  static auto* const all = new std::vector<DeviceStreams>(devices().size());
  return (*all)[checked_index(index)];
}

c10::StreamId& current_id(c10::DeviceIndex index) {
  thread_local std::array<c10::StreamId, INT8_MAX> ids{};
  return ids[checked_index(index)];
}

c10::Stream with_id(c10::DeviceIndex index, c10::StreamId id) {
  return c10::Stream(c10::Stream::UNSAFE, {kYoke, checked_index(index)}, id);
}

}  // namespace

const yoke::Stream& stream_of(c10::Stream stream) {
  const yoke::Device device = device_of(stream.device());
  DeviceStreams& own = streams_on(stream.device_index());
  TORCH_CHECK(stream.id() >= 0 && stream.id() < std::ssize(own.streams), "there is no ", stream);
  std::atomic<const yoke::Stream*>& slot = own.streams[stream.id()];
  if (slot == nullptr) {
    const std::lock_guard lock(own.making);
    const int priority = stream.id() > kPoolSize ? device.info().highest_priority : 0;
    if (slot == nullptr && stream.id() == 0) slot = new yoke::Stream(device.default_stream());
    if (slot == nullptr) {
      const yoke::Stream made = device.create_stream(priority);
      made.wait(own.last_upload);
      own.has_other_streams = true;
      slot = new yoke::Stream(made);
    }
  }
  return *slot;
}

bool order_before_all_streams(c10::DeviceIndex index) {
  const yoke::Stream& stream = stream_of(default_stream_on(index));
  DeviceStreams& own = streams_on(index);
  const std::lock_guard lock(own.making);
  if (!own.has_other_streams) own.last_upload = stream.record();
  return !own.has_other_streams;
}

void wait_and_clear_failure(const yoke::Stream& stream) {
  try {
    stream.synchronize();
  } catch (const yoke::Error&) {
    // The stream now counts the failure as reported, unless it is the device's own.
  }
}

void wait_and_clear_failures(c10::DeviceIndex index) {
  for (const yoke::Stream* stream : streams_on(index).streams) {
    if (stream != nullptr) wait_and_clear_failure(*stream);
  }
}

c10::Stream default_stream_on(c10::DeviceIndex index) { return with_id(index, 0); }

c10::Stream pooled_stream_on(c10::DeviceIndex index, bool high_priority) {
  const c10::StreamId offset = streams_on(index).next_in_pool[high_priority ? 1 : 0]++ % kPoolSize;
  return with_id(index, 1 + (high_priority ? kPoolSize : 0) + offset);
}

c10::Stream current_stream_on(c10::DeviceIndex index) { return with_id(index, current_id(index)); }
void set_current_stream(c10::Stream stream) { current_id(stream.device_index()) = stream.id(); }

yoke::Stream current_stream(c10::Device device) {
  TORCH_CHECK(device.type() == kYoke, device, " is no yoke device");
  const c10::Stream stream = current_stream_on(device.index());
  refuse_launch_in_capture(stream);
  return stream_of(stream);
}

}  // namespace torch_yoke
