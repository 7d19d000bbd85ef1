#include "plan/schedule.hpp"

#include "collective/validate.hpp"
#include "communicator/agreement.hpp"
#include "plan/batch.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kDistribute = "distribute";

// On one host a call costs as much as copying a few KiB twice. A device or a network adds many
// microseconds to it.
struct Limits {
  std::size_t member;  // A collective of more bytes than this isn't fused.
  std::size_t round;   // A round has at most this many bytes.
};
constexpr Limits kInHostMemory{4 * kKiB, 64 * kKiB};
constexpr Limits kOnDevices{64 * kKiB, 512 * kKiB};
constexpr Limits kAcrossHosts{64 * kKiB, 4 * kMiB};
// This bounds the quadratic check of each member against those before it.
constexpr std::size_t kMostFused = 1024;

// What a rank knows about one collective. An all-reduce makes each field the maximum over the
// ranks.
struct Traits {
  std::uint64_t unfusable;  // It can't be fused with the one before.
  std::uint64_t discrete;   // The host can't address its memory.
  std::uint64_t indirect;   // The device can't do the work on the ranks' own buffers.
  std::uint64_t longest;    // This counts the elements of its longest block.
  // The backend can't put it on a stream of its device.
  std::uint64_t off_device;
};

struct Member {
  std::size_t task;
  StoredOperation& call;
};

bool reduces(Kind kind) { return pattern_of(kind).sources == Pattern::all; }

// Describes everything about the call but its counts.
std::string form_of(const Operation& call) {
  std::string text = name_of_kind(call.kind);
  if (call.kind == Kind::barrier) return text;
  text += fmt::format(" of {}", name_of(call.type));
  if (reduces(call.kind)) text += fmt::format(" by {}", name_of(call.op.op));
  if (call.op.scale != 1) text += fmt::format(" with scale {}", call.op.scale);
  if (call.root != 0) text += fmt::format(" with root {}", call.root);
  return text;
}

std::string describe_member(const Member& member) {
  const Operation& call = member.call;
  if (!call.output_counts.empty()) return form_of(call) + " (uneven counts)";
  if (call.counts.empty()) return form_of(call) + fmt::format(" (count {})", call.count);
  std::string text = form_of(call) + " (counts";
  for (const std::size_t count : call.counts) text += fmt::format(" {}", count);
  return text + ")";
}

void compare_pairs(Communicator& communicator, const Operation& call, std::size_t number) {
  Counts offered(call.counts.size());
  communicator.all_to_all({call.counts.data(), offered.size(), DType::u64},
                          {offered.data(), offered.size(), DType::u64});
  succeed_together(communicator, kDistribute, [&] {
    if (const auto pair = find_uneven_pair(communicator.rank(), offered, call.output_counts))
      throw describe_uneven_pair(fmt::format("collective {}", number), *pair);
  });
}

bool can_fuse(const Recording& recording, std::span<const Member> earlier, const Member& next) {
  if (earlier.empty() || earlier.size() >= kMostFused) return false;
  const Member& last = earlier.back();
  const std::size_t stream = recording.tasks[next.task].stream;
  for (std::size_t between = last.task + 1; between < next.task; ++between) {
    const std::size_t other = recording.tasks[between].stream;
    if (other == stream || other == Task::kAllStreams) return false;
  }
  // A round reads all inputs before it writes any output.
  return recording.tasks[last.task].stream == stream && last.call.counts.empty() &&
         next.call.counts.empty() && form_of(last.call) == form_of(next.call) &&
         std::ranges::none_of(
             earlier, [&](const Member& one) { return overlap(one.call.output, next.call.input); });
}

// Whether the collective can run on the user's buffers without allocating. It would need bounce
// buffers for memory that can't be exported, and staging for a reduction that the plugin declines.
bool suits_device(const Operation& call, int ranks) {
  for (const PointerInfo* pointer : {call.from, call.to}) {
    if (!pointer->host_addressable && pointer->segment == nullptr) return false;
  }
  if (!reduces(call.kind) || call.to->host_addressable || ranks > kMaxRanks) return true;
  const Buffer probe = device(call.to->driver->name()).allocate(sizeof(Element));
  const PointerInfo pointer = locate(probe.data(), probe.size(), "a probe");
  return try_reduce(reduction_of(call, ranks), pointer,
                    std::vector(static_cast<std::size_t>(ranks), pointer), 1);
}

// If the call is on another device's stream, its blocking form still runs on the rank's device.
bool can_launch(const CommunicatorState& communicator, const Operation& call, Stream stream) {
  if (communicator.backend() == Backend::host) return false;
  DeviceContext& device = communicator.device();
  if (&Access::impl(stream)->driver() != &device.driver) stream = device.default_stream();
  return communicator.enqueueing(call, *Access::impl(stream)) != Enqueueing::never;
}

std::vector<Traits> find_traits(const CommunicatorState& communicator, const Recording& recording,
                                std::span<const Member> members) {
  const int ranks = communicator.group().size();
  std::vector<Traits> traits;
  for (std::size_t first = 0, index = 0; index < members.size(); ++index) {
    const Operation& call = members[index].call;
    if (!can_fuse(recording, members.subspan(first, index - first), members[index])) first = index;
    const Stream& stream = recording.streams[recording.tasks[members[index].task].stream];
    traits.push_back({first == index, !call.from->host_addressable || !call.to->host_addressable,
                      !suits_device(call, ranks),
                      call.counts.empty() ? call.count : std::ranges::max(call.counts),
                      !can_launch(communicator, call, stream)});
  }
  return traits;
}

std::vector<FusedOp> choose(CommunicatorState& communicator, std::span<const Member> members,
                            std::span<const Traits> traits) {
  const int ranks = communicator.group().size();
  const auto limits_of = [&](std::size_t index) {
    return communicator.group().spans_hosts() ? kAcrossHosts
           : traits[index].discrete != 0      ? kOnDevices
                                              : kInHostMemory;
  };
  // An element of each block takes this many bytes in all.
  const auto width_of = [&](std::size_t index) {
    return blocks_in(members[index].call.kind, ranks) * element_size(members[index].call.type);
  };
  const auto bytes_at = [&](std::size_t index) { return traits[index].longest * width_of(index); };
  // A launch costs less than a detour through the workspace, so only the others are fused.
  const auto is_small = [&](std::size_t index) {
    return traits[index].off_device != 0 && bytes_at(index) <= limits_of(index).member;
  };

  std::vector<FusedOp> ops;
  for (std::size_t next = 0; next < members.size();) {
    const std::size_t first = next++;
    FusedOp& op = ops.emplace_back(FusedOp{members[first].task, {&members[first].call}});
    for (std::size_t bytes = bytes_at(first); is_small(first) && next < members.size(); ++next) {
      bytes += bytes_at(next);
      if (traits[next].unfusable != 0 || !is_small(next) || bytes > limits_of(first).round) break;
      op.members.push_back(&members[next].call);
    }

    const Traits& own = traits[first];
    if (own.off_device == 0) {
      op.is_on_devices = true;
    } else if (op.members.size() > 1) {
      op.rounds = 1;
      op.piece = SIZE_MAX;
    } else if (own.discrete == 0) {
      if (bytes_at(first) > kLongestAlwaysStaged) communicator.warm_up(members[first].call);
    } else if (own.indirect != 0 || !communicator.warm_up(members[first].call)) {
      op.piece = std::max<std::size_t>(limits_of(first).round / width_of(first), kCacheLine);
      op.rounds = divide_up(own.longest, op.piece);
    }
  }
  return ops;
}

}  // namespace

std::vector<FusedOp> schedule(Communicator& communicator, Recording& recording) {
  CommunicatorState& state = CommunicatorState::of(communicator);
  const std::uint64_t plan = state.next_plan_number();
  std::vector<Member> members;
  std::vector<std::string> descriptions;
  for (std::size_t index = 0; index < recording.tasks.size(); ++index) {
    if (auto* collective = std::get_if<task::Collective>(&recording.tasks[index].work)) {
      collective->call->site = plan << 32 | members.size();
      descriptions.push_back(
          describe_member(members.emplace_back(Member{index, *collective->call})));
    }
  }
  require_same(communicator, kDistribute, "collective", descriptions);
  for (std::size_t number = 0; number < members.size(); ++number) {
    if (!members[number].call.output_counts.empty())
      compare_pairs(communicator, members[number].call, number);
  }

  std::vector<Traits> traits;
  succeed_together(communicator, kDistribute, [&] {
    recording.memory.check();
    traits = find_traits(state, recording, members);
  });
  communicator.all_reduce(
      {traits.data(), traits.size() * sizeof(Traits) / sizeof(std::uint64_t), DType::u64}, Op::max);
  return choose(state, members, traits);
}

}  // namespace yoke::detail
