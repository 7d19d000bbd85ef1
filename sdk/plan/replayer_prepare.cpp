// Allocates and decides, once, all that a plan's replays need.
#include "plan/replayer.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {

Replayer::Replayer(CommunicatorState& communicator, Recording& recording,
                   std::span<const FusedOp> ops)
    : communicator_(communicator), recording_(recording), prepared_(recording.tasks.size()) {
  for (const Stream& stream : recording.streams) {
    const auto& impl = workers_.emplace_back(*this, workers_.size(), stream).direct.impl();
    communicator.sequencer().note_task(impl, 0);
  }
  prepare_collectives(ops);
  for (std::size_t index = 0; const Task& task : recording.tasks) {
    if (std::holds_alternative<task::Record>(task.work)) {
      prepared_[index].event =
          std::make_unique<DeviceEvent>(workers_[task.stream].direct.impl()->driver());
    } else if (const auto* copy = std::get_if<task::Copy>(&task.work)) {
      // The first time, this enables peers and notes the use of registered memory.
      stream_can_copy(workers_[task.stream].direct.impl(), copy->to, copy->from, copy->bytes);
    } else if (const auto* branch = std::get_if<task::Branch>(&task.work)) {
      for (const std::size_t label : branch->labels) {
        if (recording.labels[label] == Recording::kUnplaced) {
          fail(ErrorCode::invalid_argument, "a branch goes to label {}, which was never placed",
               label);
        }
        if (index > last_to_communicate_ && recording.labels[label] < last_to_communicate_)
          last_to_communicate_ = SIZE_MAX;
      }
    }
    ++index;
  }
  attach_workspaces(ops);
  needs_host_ = find_host_task().has_value();
}

void Replayer::prepare_collectives(std::span<const FusedOp> ops) {
  Prepared* previous = nullptr;
  for (const FusedOp& op : ops) {
    Prepared& prepared = prepared_[op.task];
    if (op.rounds == 0) {
      prepared.call = op.members[0];
    } else {
      prepared.batch =
          std::make_unique<Batch>(op.members, communicator_.group().size(), op.rounds, op.piece);
    }
    if (op.is_on_devices) {
      const Worker& worker = workers_[recording_.tasks[op.task].stream];
      prepared.enqueueing = communicator_.enqueueing(*prepared.call, *worker.direct.impl());
    }
    if (previous != nullptr)
      previous->host_collective_follows = prepared.enqueueing == Enqueueing::never;
    previous = &prepared;
    summary_.algorithms.insert(summary_.algorithms.end(), op.members.size(), op.algorithm());
  }
  if (ops.empty()) return;
  first_to_communicate_ = &workers_[recording_.tasks[ops.front().task].stream];
  last_to_communicate_ = ops.back().task;
  if (std::ranges::none_of(ops, &FusedOp::is_on_devices)) return;
  for (const Worker& worker : workers_) communicator_.expect_launches(worker.direct.impl());
}

std::optional<std::string> Replayer::find_host_task() const {
  for (std::size_t index = 0; index < recording_.tasks.size(); ++index) {
    const Task& task = recording_.tasks[index];
    const auto describe = [&](const std::string& what) {
      return fmt::format("task {} ({})", index, what);
    };
    if (std::holds_alternative<task::Branch>(task.work)) return describe("a branch or a jump");
    if (task.stream == Task::kAllStreams) continue;
    const DirectStream& stream = workers_[task.stream].direct;
    const Driver& driver = stream.impl()->driver();
    if (!driver.tables().has_streams() || &driver != &workers_[0].direct.impl()->driver()) {
      return describe(fmt::format("on a stream of {}", driver.name()));
    }
    const auto* collective = std::get_if<task::Collective>(&task.work);
    if (collective != nullptr && prepared_[index].enqueueing != Enqueueing::at_once)
      return describe(name_of_kind(collective->call->kind));
    const auto* copy = std::get_if<task::Copy>(&task.work);
    if (copy != nullptr && !stream_can_copy(stream.impl(), copy->to, copy->from, copy->bytes))
      return describe("a copy");
    const auto* fill = std::get_if<task::Fill>(&task.work);
    if (fill != nullptr && !stream.can_fill(fill->to)) return describe("a fill");
  }
  return std::nullopt;
}

// A stream's tasks run one after another, so they share one workspace.
void Replayer::attach_workspaces(std::span<const FusedOp> ops) {
  std::vector<std::size_t> sizes(workers_.size());
  for (std::size_t index = 0; const Task& task : recording_.tasks) {
    const auto& batch = prepared_[index++].batch;
    const auto* copy = std::get_if<task::Copy>(&task.work);
    const auto* fill = std::get_if<task::Fill>(&task.work);
    if (batch) sizes[task.stream] = std::max(sizes[task.stream], batch->workspace_bytes());
    if ((copy != nullptr && DirectStream::needs_scratch(copy->to, copy->from)) ||
        (fill != nullptr && DirectStream::needs_scratch(fill->to))) {
      sizes[task.stream] = std::max(sizes[task.stream], DirectStream::kScratchBytes);
    }
  }
  std::vector<PointerInfo> workspaces;
  for (Worker& worker : workers_) {
    worker.workspace =
        recording_.streams[worker.index].device().allocate_pinned(sizes[worker.index]);
    worker.direct.set_scratch(workspaces.emplace_back(
        locate(worker.workspace.data(), worker.workspace.size(), "the workspace")));
    summary_.workspace_bytes += worker.workspace.size();
  }

  CopyStreamPool pool;
  for (const FusedOp& op : ops) {
    const Task& task = recording_.tasks[op.task];
    if (const auto& batch = prepared_[op.task].batch) {
      const int priority = std::get<task::Collective>(task.work).priority;
      batch->attach(workspaces[task.stream], pool.take(recording_.streams[task.stream],
                                                       batch->copy_streams_needed(), priority));
    }
  }
  summary_.secondary_streams = pool.streams();
}

}  // namespace yoke::detail
