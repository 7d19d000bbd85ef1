// Checks of streams that a program shares with Yoke.
#include "checks.hpp"
#include "measure.hpp"
#include "threads.hpp"
#include "vendor_api.hpp"

namespace hardware {
namespace {

constexpr std::size_t kWrappedCount = 100'000;
constexpr std::size_t kWrappedBytes = kWrappedCount * sizeof(float);
constexpr int kWrappedRounds = 3;
// The second rank waits this long for the first to read its result too early.
constexpr std::chrono::milliseconds kLateness{100};

using Reader = std::function<void(void* native, void* destination, const void* source)>;

void read_after_all_reduce(const yoke::Device& device, const std::string& what, const Reader& read,
                           std::chrono::seconds deadline) {
  std::array<std::promise<void>, kWrappedRounds> has_read;
  const Watchdog watchdog(device.name(), what, deadline);
  on_two_threads(device, [&](yoke::Communicator& world) {
    const yoke::Stream owner = device.create_stream();
    void* const native = owner.native_handle();
    const yoke::Stream wrapped = device.wrap_stream(native);
    const yoke::Buffer buffer = device.allocate(kWrappedBytes);
    const yoke::Buffer copy = device.allocate(kWrappedBytes);
    const yoke::View data{buffer.data(), kWrappedCount, yoke::DType::f32};
    for (int round = 0; round < kWrappedRounds; ++round) {
      const auto value = static_cast<float>(round + 1);
      yoke::copy(data.data, std::vector(kWrappedCount, value).data(), kWrappedBytes);
      world.barrier();
      if (world.rank() == 1) has_read[round].get_future().wait_for(kLateness);
      world.all_reduce(wrapped, data, yoke::Op::sum);
      read(native, copy.data(), data.data);
      if (world.rank() == 0) has_read[round].set_value();
      wrapped.synchronize();
      require_all(2 * value, copy.data(), kWrappedCount, what);
    }
  });
  std::printf("%s sees the result\n", what.c_str());
}

}  // namespace

void check_wrapped_stream(const yoke::Device& device, std::chrono::seconds deadline) {
  const auto by_wrapper = [&](void* native, void* destination, const void* source) {
    const yoke::Stream second = device.wrap_stream(native);
    second.copy(destination, source, kWrappedBytes);
    second.synchronize();
  };
  read_after_all_reduce(device, "a second wrapper's copy after all_reduce", by_wrapper, deadline);
  const VendorApi vendor(device);
  if (!vendor.can_copy()) return;
  const auto by_vendor = [&](void* native, void* destination, const void* source) {
    vendor.copy(native, destination, source, kWrappedBytes);
  };
  read_after_all_reduce(device, "the vendor's own copy after all_reduce", by_vendor, deadline);
}

void check_capture(const yoke::Device& device, std::chrono::seconds deadline) {
  const VendorApi vendor(device);
  const yoke::Stream owner = device.create_stream();
  void* const native = owner.native_handle();
  const yoke::Stream wrapped = device.wrap_stream(native);
  const std::array buffers = {device.allocate(kWrappedBytes), device.allocate(kWrappedBytes)};
  const auto data = [&](int rank) {
    return yoke::View{buffers[rank].data(), kWrappedCount, yoke::DType::f32};
  };
  std::vector<yoke::Communicator> ranks = yoke::Communicator::for_threads({device, device});

  const Watchdog watchdog(device.name(), "an all_reduce on a captured stream", deadline);
  std::optional<yoke::Error> refusal;
  vendor.begin_capture(native);
  try {
    ranks[0].all_reduce(wrapped, data(0), yoke::Op::sum);
  } catch (const yoke::Error& error) {
    refusal = error;
  }
  std::printf("all_reduce on a captured stream: %s\n", refusal ? refusal->what() : "no error");
  if (!refusal || refusal->code() != yoke::ErrorCode::failed_precondition ||
      std::string_view(refusal->what()).find("captured") == std::string_view::npos) {
    throw std::runtime_error("that should be a failed_precondition that names the capture");
  }
  // A capture in global mode forbids allocating and waiting in every thread, unless it opts out.
  const auto work_beside = [&] {
    const yoke::Buffer fresh = device.allocate(64 << 20);
    const yoke::Stream other = device.create_stream();
    other.fill({fresh.data(), fresh.size(), yoke::DType::u8}, "a");
    other.synchronize();
  };
  std::async(std::launch::async, work_beside).get();
  vendor.end_capture(native);

  on_two_threads(device, [&](yoke::Communicator& world) {
    const yoke::Stream stream = world.rank() == 0 ? wrapped : device.create_stream();
    const float one = 1;
    stream.fill(data(world.rank()), &one);
    world.all_reduce(stream, data(world.rank()), yoke::Op::sum);
    stream.synchronize();
    require_all(2, data(world.rank()).data, kWrappedCount, "all_reduce after the capture");
  });
}

}  // namespace hardware
