#include "device/validator.hpp"

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "base/types.hpp"
#include "device/tasks.hpp"
#include "kernels/strided.hpp"

namespace yoke::detail {
namespace {

[[noreturn]] void reject(const Validator::Call& call, const std::string& fault) {
  fail(ErrorCode::invalid_argument, "YOKE_VALIDATE stopped a call into {}: {}", call.device_name,
       fault);
}

std::uint64_t bytes_of(std::uint64_t count, YokeType type) {
  return count * element_size(static_cast<DType>(type));
}

std::uint64_t position(const YokePointer* pointer) {
  return pointer->address != nullptr ? address_of(pointer->address) : pointer->offset;
}

}  // namespace

bool validation_wanted() {
  const std::string text = lower_case(read_setting("YOKE_VALIDATE").value_or("0"));
  if (text == "1" || text == "on" || text == "true" || text == "yes") return true;
  if (text == "0" || text == "off" || text == "false" || text == "no") return false;
  fail(ErrorCode::invalid_argument, "YOKE_VALIDATE is \"{}\", but must be 1 or 0", text);
}

void Validator::check_range(const Call& call, const char* role, const YokePointer& pointer,
                            std::uint64_t bytes, bool host_allowed) {
  if (pointer.on_device == 0) {
    if (!host_allowed) reject(call, fmt::format("the {} is host memory", role));
    if (pointer.address == nullptr && bytes != 0) reject(call, fmt::format("the {} is null", role));
    return;
  }
  const std::uintptr_t base =
      pointer.address != nullptr ? address_of(pointer.address) - pointer.offset : 0;
  const auto [first, last] = allocations_.equal_range({pointer.handle, base});
  if (first == last) {
    // Memory that someone else allocated was checked when the plugin located it.
    if (pointer.handle == nullptr && call.plugin_locates) return;
    reject(call, fmt::format("the {} is in no live allocation: use after free", role));
  }
  const auto usable = std::find_if(first, last, [&](const auto& entry) {
    return entry.second.device == call.device ||
           peers_.contains({call.device, entry.second.device});
  });
  if (usable == last) {
    reject(call, fmt::format("the {} is on device {}: wrong device", role, first->second.device));
  }
  const std::uint64_t size = usable->second.bytes;
  if (pointer.offset > size || bytes > size - pointer.offset) {
    reject(call, fmt::format("the {} is {} bytes at offset {} of {}: out of bounds", role, bytes,
                             pointer.offset, size));
  }
}

void Validator::check_all(const Call& call, const YokePointer* destination,
                          const YokePointer* source, std::uint64_t bytes) {
  check_range(call, "destination", *destination, bytes, true);
  check_range(call, "source", *source, bytes, true);
  const std::uint64_t distance = std::max(position(destination), position(source)) -
                                 std::min(position(destination), position(source));
  if (destination->on_device == source->on_device && destination->handle == source->handle &&
      distance < bytes) {
    reject(call, "the source and the destination overlap");
  }
}

void Validator::check_all(const Call& call, YokeStream stream, const YokePointer* destination,
                          const YokePointer* source, std::uint64_t bytes) {
  check(call, stream);
  check_all(call, destination, source, bytes);
}

void Validator::check_all(const Call& call, YokeStream stream, const YokePointer* destination,
                          const void* /*pattern*/, std::uint32_t pattern_bytes,
                          std::uint64_t count) {
  check(call, stream);
  check_range(call, "destination", *destination, count * pattern_bytes, false);
}

void Validator::check(const Call& call, const YokeReduction* task) {
  check_range(call, "destination", *task->destination,
              bytes_of(task->count, task->destination_type), false);
  for (std::uint32_t i = 0; i < task->source_count; ++i) {
    check_range(call, "source", *task->sources[i], bytes_of(task->count, task->source_type), false);
  }
}

void Validator::check(const Call& call, const YokeRandomFill* task) {
  check_range(call, "destination", *task->destination, bytes_of(task->count, task->type), false);
}

void Validator::check(const Call& call, const YokeStridedCopy* task) {
  std::vector<Axis> axes(YOKE_STRIDED_AXES);
  std::uint64_t runs = 1;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    axes[i] = {task->counts[i], task->destination_strides[i], task->source_strides[i]};
    runs *= task->counts[i];
  }
  if (runs == 0 || task->run_bytes == 0) reject(call, "the strided copy is empty");
  const Strided shape(task->run_bytes, axes);
  check_range(call, "destination", *task->destination, shape.extent(Strided::kDestination), false);
  check_range(call, "source", *task->source, shape.extent(Strided::kSource), false);
  if (task->mask != nullptr) check_range(call, "mask", *task->mask, runs, false);
  if (!shape.is_nested()) reject(call, "the runs of the destination overlap");
  if (task->destination->handle == task->source->handle &&
      shape.may_overlap(position(task->destination), position(task->source))) {
    reject(call, "the source and the destination overlap");
  }
}

void Validator::check(const Call& call, const YokeLaunch* task) {
  check(call, task->program);
  for (const YokePointer* pointer : std::span(task->pointers, task->pointer_count)) {
    check_range(call, "kernel's operand", *pointer, 1, false);
  }
}

void Validator::check(const Call& call, const YokeMatmul* task) {
  const auto [result, left, right] = extents_of(*task);
  check_range(call, "result", *task->result->data, result, false);
  check_range(call, "left operand", *task->left->data, left, false);
  check_range(call, "right operand", *task->right->data, right, false);
}

void Validator::check(const Call& call, const YokeConvolution* task) {
  const auto [input, weight, output] = extents_of(*task);
  check_range(call, "input", *task->input, input, false);
  check_range(call, "weight", *task->weight, weight, false);
  check_range(call, "output", *task->output, output, false);
}

void Validator::check_all(const Call& call, YokeCommunicator communicator, YokeStream stream,
                          const YokeCollective* task) {
  check(call, communicator);
  check(call, stream);
  const std::uint64_t ranks = rank_counts_.at(communicator);
  std::uint64_t input = bytes_of(task->count, task->type);
  std::uint64_t output = input;
  if (task->kind == YOKE_REDUCE_SCATTER) input *= ranks;
  if (task->kind == YOKE_ALL_GATHER) output *= ranks;
  for (std::uint64_t rank = 0; task->kind == YOKE_ALL_TO_ALL && rank < ranks; ++rank) {
    if (const std::uint64_t bytes = task->input_bytes[rank]; bytes != 0) {
      input = std::max(input, task->input_offsets[rank] + bytes);
    }
    if (const std::uint64_t bytes = task->output_bytes[rank]; bytes != 0) {
      output = std::max(output, task->output_offsets[rank] + bytes);
    }
  }
  check_range(call, "input", *task->input, input, false);
  check_range(call, "output", *task->output, output, false);
}

void Validator::check(const Call& call, YokeCommunicator communicator) {
  const void* const destroyer = &call.tables.collectives.destroy_communicator;
  check_object(call, "communicator", communicator, destroyer);
  if (call.hook == destroyer) rank_counts_.erase(communicator);
}

void Validator::after(const Call& call, const YokeRanks* ranks, YokeCommunicator* communicator) {
  const std::lock_guard lock(mutex_);
  objects_.insert({"communicator", call.device, *communicator});
  rank_counts_[*communicator] = static_cast<std::uint64_t>(ranks->count);
}

// An object is forgotten before the call that destroys it, after which its address may be reused.
void Validator::check_object(const Call& call, const char* kind, const void* object,
                             const void* destroyer) {
  const auto live = objects_.find({kind, call.device, object});
  if (live == objects_.end()) {
    reject(call, fmt::format("the {} {} was destroyed, or is another device's", kind, object));
  }
  if (call.hook == destroyer) objects_.erase(live);
}

void Validator::check(const Call& call, YokeStream stream) {
  if (stream != nullptr) check_object(call, "stream", stream, &call.tables.streams.destroy_stream);
}

void Validator::check(const Call& call, YokeEvent event) {
  check_object(call, "event", event, &call.tables.streams.destroy_event);
}

void Validator::check(const Call& call, YokeSignal signal) {
  check_object(call, "signal", signal, &call.tables.signals.destroy_signal);
}

void Validator::check(const Call& call, YokeProgram program) {
  check_object(call, "program", program, &call.tables.programs.release_program);
}

void Validator::check(const Call& call, const YokeMemory* memory) {
  const auto [first, last] =
      allocations_.equal_range({memory->handle, address_of(memory->address)});
  const auto own = std::find_if(
      first, last, [&](const auto& entry) { return entry.second.device == call.device; });
  if (own == last) reject(call, "the allocation was released, or is another device's");
  if (call.hook == &call.tables.allocator.release ||
      call.hook == &call.tables.sharing.unimport_memory ||
      call.hook == &call.tables.sharing.unmap_host) {
    allocations_.erase(own);
  }
}

void Validator::note(const Call& call, YokeMemory* memory) {
  allocations_.emplace(Key{memory->handle, address_of(memory->address)},
                       Record{call.device, memory->bytes});
}

void Validator::note(const Call& call, std::int32_t peer) {
  if (call.hook == &call.tables.sharing.enable_peer) peers_.emplace(call.device, peer);
}

}  // namespace yoke::detail
