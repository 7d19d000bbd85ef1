// Cases that deadlock if a stream that waits for another rank holds up more than its own work.
#include "checks.hpp"
#include "measure.hpp"
#include "threads.hpp"

namespace hardware {
namespace {

// These are more streams than a device has hardware queues, and more launches than such a queue
// holds.
constexpr std::size_t kStreams = 8;
constexpr int kFills = 2000;
// This many fit into the queue behind a kernel that waits.
constexpr int kFillsBehindAKernel = 400;
// This is enough for a runtime to choose a copy engine over a kernel.
constexpr std::size_t kCopiedBytes = 4 << 20;
constexpr std::size_t kSummed = 5000;

// A stream, and floats of its own to work on.
struct StreamBuffer {
  explicit StreamBuffer(const yoke::Device& device)
      : stream(device.create_stream()), buffer(device.allocate(kSummed * sizeof(float))) {}

  yoke::View data() const { return {buffer.data(), kSummed, yoke::DType::f32}; }
  void fill(float value) const { stream.fill(data(), &value); }

  void require_all(float value, const std::string& what) const {
    stream.synchronize();
    hardware::require_all(value, buffer.data(), kSummed, what);
  }

  yoke::Stream stream;
  yoke::Buffer buffer;
};

class LateRank {
 public:
  LateRank(yoke::Communicator& world, std::chrono::seconds deadline)
      : world_(world), side_(world.duplicate()), deadline_(deadline) {
    for (std::size_t i = 0; i < kStreams; ++i) stream_buffers_.emplace_back(world.device());
  }

  void sums_on_every_stream() {
    const std::string what = "an all_reduce on each of " + std::to_string(kStreams) + " streams";
    const Watchdog watchdog = watch(what);
    last_rank_late([&] {
      for (const StreamBuffer& stream_buffer : stream_buffers_) begin_sum(stream_buffer);
    });
    for (const StreamBuffer& stream_buffer : stream_buffers_) require_sum(stream_buffer, what);
  }

  void work_beside_a_sum() {
    const std::string what =
        "work on " + std::to_string(kStreams - 1) + " other streams beside an all_reduce";
    const Watchdog watchdog = watch(what);
    last_rank_late([&] {
      begin_sum(stream_buffers_[0]);
      for (std::size_t i = 1; i < kStreams; ++i) {
        stream_buffers_[i].fill(-1);
        stream_buffers_[i].require_all(-1, what);
      }
    });
    require_sum(stream_buffers_[0], what);
  }

  void work_behind_a_sum(int fills) {
    const std::string what = "a copy and " + std::to_string(fills) + " fills behind an all_reduce";
    const yoke::Stream& stream = stream_buffers_[0].stream;
    const yoke::Buffer source = world_.device().allocate(kCopiedBytes);
    const yoke::Buffer copy = world_.device().allocate_pinned(kCopiedBytes);
    yoke::Generator(1).bits({source.data(), kCopiedBytes, yoke::DType::u8});
    const Watchdog watchdog = watch(what);
    last_rank_late([&] {
      begin_sum(stream_buffers_[0]);
      stream.copy(copy.data(), source.data(), kCopiedBytes);
      for (int fill = 1; fill <= fills; ++fill) {
        const auto value = static_cast<float>(fill);
        stream.fill(stream_buffers_[1].data(), &value);
      }
    });
    require_sum(stream_buffers_[0], what);
    stream_buffers_[1].require_all(static_cast<float>(fills), what);
    require_same(source.data(), copy.data(), kCopiedBytes, what);
  }

 private:
  Watchdog watch(const std::string& what) {
    side_.barrier();
    return {"rank " + std::to_string(world_.rank()) + " on " + world_.device().name(),
            "with a late rank, " + what, deadline_};
  }

  // The last rank begins `work` only when all others have returned from it.
  void last_rank_late(const std::function<void()>& work) {
    const bool late = world_.rank() == world_.size() - 1;
    if (late) side_.barrier();
    work();
    if (!late) side_.barrier();
  }

  void begin_sum(const StreamBuffer& stream_buffer) {
    stream_buffer.fill(++addend_);
    world_.all_reduce(stream_buffer.stream, stream_buffer.data(), yoke::Op::sum);
  }

  // Sums must be checked in the order in which `begin_sum` started them.
  void require_sum(const StreamBuffer& stream_buffer, const std::string& what) {
    stream_buffer.require_all(++checked_addend_ * static_cast<float>(world_.size()), what);
  }

  yoke::Communicator& world_;
  yoke::Communicator side_;
  std::chrono::seconds deadline_;
  std::vector<StreamBuffer> stream_buffers_;
  float addend_ = 0;
  float checked_addend_ = 0;
};

}  // namespace

void check_late_rank(yoke::Communicator& world, std::chrono::seconds deadline) {
  LateRank cases(world, deadline);
  // A kernel that waits may hold up the streams that share its hardware queue, as NCCL's does.
  const bool waits_on_host = world.backend() == yoke::Backend::host;
  if (waits_on_host) cases.work_beside_a_sum();
  cases.work_behind_a_sum(waits_on_host ? kFills : kFillsBehindAKernel);
  cases.sums_on_every_stream();
}

}  // namespace hardware
