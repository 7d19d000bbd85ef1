#include "training/bucket_runner.hpp"

#include "communicator/state.hpp"
#include "runtime/operations.hpp"
#include "runtime/trace.hpp"
#include "training/bucket_hooks.hpp"

namespace yoke::detail {
namespace {

// On one host, copying more than this to a bucket and back costs more than another call.
constexpr std::size_t kLargestPacked = 32 * kKiB;

std::size_t length_of(View view) { return view.count * element_size(view.type); }

}  // namespace

Stream make_background_stream(const Device& device) {
  Stream stream = device.create_stream(device.info().highest_priority);
  Access::impl(stream)->make_background();
  return stream;
}

BucketRunner::BucketRunner(Communicator communicator, std::vector<Parameter> parameters,
                           std::vector<Stream> streams)
    : communicator_(std::move(communicator)),
      parameters_(std::move(parameters)),
      streams_(std::move(streams)) {
  enum Location : std::uint8_t { kBucket, kOwnMemory, kDiscrete };
  std::vector<Location> locations;
  for (const Parameter& parameter : parameters_) {
    const bool own = parameter.gradient != nullptr;
    const PointerInfo pointer = look_up(parameter.gradient).info;
    if (parameter.count != 0) holds_.emplace_back(pointer);
    const bool on_host = parameter.device->info().host_addressable && pointer.host_addressable;
    locations.push_back(!on_host ? kDiscrete : own ? kOwnMemory : kBucket);
  }
  communicator_.all_reduce({locations.data(), locations.size(), DType::u8}, Op::max);
  const bool spans = CommunicatorState::of(communicator_).group().spans_hosts();
  for (std::size_t index = 0; index < locations.size(); ++index) {
    const std::size_t bytes = parameters_[index].count * element_size(parameters_[index].type);
    unpacked_.push_back(locations[index] == kOwnMemory && bytes > kLargestPacked && !spans);
  }
}

View BucketRunner::view_to_reduce(const Layout& layout, std::size_t parameter, bool hooked) const {
  View view = layout.slice(parameter);
  void* const own = parameters_[parameter].gradient;
  if (!hooked && unpacked_[parameter] && own != nullptr) view.data = own;
  return view;
}

// A failure shows when the bucket's stream is synchronized.
void BucketRunner::reduce_without_hook(const Layout& layout, const Bucket& bucket) const {
  Bucket part = bucket;
  const auto reduce = [&part](View next) {
    if (part.data.count != 0) default_hook(part);
    part.data = next;
  };
  part.data.count = 0;
  bool packed = false;
  for (const std::size_t member : bucket.parameters) {
    const View view = view_to_reduce(layout, member, false);
    const bool joins = std::exchange(packed, !unpacked_[member]) && packed;
    if (joins) {
      part.data.count += view.count;
    } else {
      reduce(view);
    }
  }
  reduce({});
}

void BucketRunner::run(const Layout& layout, std::size_t index, std::span<const Gradient> gradients,
                       const CommunicationHook& hook) noexcept {
  if (failed_) return;
  const Indices& members = layout.buckets()[index];
  const Stream& stream =
      *std::ranges::find(streams_, *parameters_[members[0]].device, &Stream::device);
  const Bucket bucket{
      communicator_, stream, layout.bucket(index), index, index + 1 == layout.buckets().size(),
      members};
  try {
    const Span span([&] {
      return TraceEvent{"bucket", fmt::format("bucket {}", index),
                        fmt::format("{} to {}", parameters_[members.front()].name,
                                    parameters_[members.back()].name),
                        length_of(bucket.data)};
    });
    const bool hooked = static_cast<bool>(hook);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const View view = view_to_reduce(layout, members[i], hooked);
      stream.wait(gradients[i].ready);
      if (!gradients[i].used) {
        stream.fill(view, Element{}.data());
      } else if (const void* own = parameters_[members[i]].gradient) {
        stream.copy(view.data, own, length_of(view));
      }
    }
    if (hooked) {
      hook(bucket).wait();
    } else {
      reduce_without_hook(layout, bucket);
    }
    for (const std::size_t member : members) {
      const View view = view_to_reduce(layout, member, hooked);
      if (void* own = parameters_[member].gradient) stream.copy(own, view.data, length_of(view));
    }
    stream.synchronize();
  } catch (...) {
    failed_ = true;
    const Error error = current_error();
    Group& group = CommunicatorState::of(communicator_).group();
    const std::string call = fmt::format("bucket {} on \"{}\"", index, communicator_.name());
    if (error.ranks().empty()) {
      group.errors.publish_own(call, error);
    } else {
      group.errors.publish_inherited(call, error);
    }
    try {
      stream.synchronize();
    } catch (const std::exception&) {
      // This wait only makes sure that no work still touches the user's memory.
    }
  }
}

void BucketRunner::end_step(Indices* order) {
  if (failed_) throw CommunicatorState::of(communicator_).group().errors.take();
  if (order != nullptr) communicator_.broadcast({order->data(), order->size(), DType::u64}, 0);
}

}  // namespace yoke::detail
