#include <yoke/plan.hpp>

#include "communicator/agreement.hpp"
#include "plan/replayer.hpp"
#include "runtime/copy.hpp"

namespace yoke {
namespace detail {

class PlanState {
 public:
  explicit PlanState(Communicator& user) : communicator_(CommunicatorState::of(user).share()) {
    static std::atomic<std::uint64_t> plans{0};
    number_ = ++plans;
  }

  static void destroy(PlanState* state) {
    if (CommunicatorState::of(state->communicator_).group().job().is_inherited()) return;
    const auto end = [state] {
      if (state->replayer_) state->replayer_->wait_for_replays();
      delete state;
    };
    // A replay may be queued behind the very callback that destroys the plan, so that callback
    // can't wait for it.
    if (state->replayer_ && state->replayer_->is_on_own_stream()) {
      start_thread("yoke-closer", end).detach();
    } else {
      end();
    }
  }

  Recording& recording() {
    if (replayer_)
      fail(ErrorCode::failed_precondition,
           "the plan has been distributed, so nothing can be added");
    return recording_;
  }

  Replayer& replayer(const char* call) {
    if (!replayer_)
      fail(ErrorCode::failed_precondition, "{}: the plan has not been distributed", call);
    return *replayer_;
  }

  // Appends a task, and returns its index.
  template <class Work>
  std::size_t add(const Stream& stream, Work work) {
    std::vector<Stream>& streams = recording().streams;
    const auto stream_index =
        static_cast<std::size_t>(std::ranges::find(streams, stream) - streams.begin());
    if (stream_index == streams.size()) streams.push_back(stream);
    return add(stream_index, std::move(work));
  }
  template <class Work>
  std::size_t add(std::size_t stream_index, Work work) {
    recording().tasks.push_back({stream_index, std::move(work)});
    return recording_.tasks.size() - 1;
  }

  void add_collective(const Stream& stream, const Operation& arguments) {
    auto call = std::make_unique<StoredOperation>(arguments);
    try {
      CommunicatorState::of(communicator_).validate(*call);
    } catch (const Error& error) {
      fail(error.code(), "{} in a plan: {}", name_of_kind(call->kind), error.what());
    }
    watch(*call->from, call->input.count * element_size(call->type));
    if (call->to != call->from) watch(*call->to, call->output.count * element_size(call->type));
    add(stream, task::Collective{std::move(call), priority.value_or(stream.priority())});
  }

  void watch(const PointerInfo& start, std::size_t bytes) { recording().memory.add(start, bytes); }

  // Events and labels carry their plan's number.
  template <class Handle>
  Handle handle_of(std::size_t index) const {
    return static_cast<Handle>(number_ << 32 | index);
  }
  std::size_t index_of(Plan::Label label) const {
    return index_in(static_cast<std::uint64_t>(label), recording_.labels.size(), "label");
  }
  std::size_t index_of(Plan::Event event) const {
    return records_[index_in(static_cast<std::uint64_t>(event), records_.size(), "event")];
  }
  Plan::Event add_event(const Stream& stream) {
    records_.push_back(add(stream, task::Record{}));
    return handle_of<Plan::Event>(records_.size() - 1);
  }

  void distribute() {
    if (replayer_) return;
    const std::vector<FusedOp> ops = schedule(communicator_, recording_);
    std::unique_ptr<Replayer> replayer;
    succeed_together(communicator_, "distribute", [&] {
      replayer = std::make_unique<Replayer>(CommunicatorState::of(communicator_), recording_, ops);
    });
    replayer_ = std::move(replayer);
    for (const Stream& stream : recording_.streams)
      recording_.memory.record_use(Access::impl(stream));
  }

  std::optional<int> priority;

 private:
  std::size_t index_in(std::uint64_t handle, std::size_t size, const char* noun) const {
    const std::size_t index = handle & UINT32_MAX;
    if (handle >> 32 != (number_ & UINT32_MAX) || index >= size)
      fail(ErrorCode::invalid_argument, "the {} is not this plan's", noun);
    return index;
  }

  Communicator communicator_;
  std::uint64_t number_;
  Recording recording_;
  std::vector<std::size_t> records_;  // This has the index of each event's Record task.
  std::unique_ptr<Replayer> replayer_;
};

}  // namespace detail

using detail::fail;
using detail::Kind;
namespace task = detail::task;

Plan::Plan(Communicator& communicator)
    : state_(new detail::PlanState(communicator), detail::PlanState::destroy) {}
Plan::Plan(Plan&& other) noexcept = default;
Plan& Plan::operator=(Plan&& other) noexcept = default;
Plan::~Plan() = default;

detail::PlanState& Plan::state() const {
  if (!state_) fail(ErrorCode::failed_precondition, "this plan was moved from");
  return *state_;
}

void Plan::all_reduce(const Stream& stream, View data, ReduceOp op) {
  all_reduce(stream, data, data, op);
}
void Plan::all_reduce(const Stream& stream, ConstView input, View output, ReduceOp op) {
  state().add_collective(stream, {Kind::all_reduce, input, output, op});
}
void Plan::reduce(const Stream& stream, ConstView input, View output, ReduceOp op, int root) {
  state().add_collective(stream, {Kind::reduce, input, output, op, root});
}
void Plan::broadcast(const Stream& stream, View data, int root) {
  state().add_collective(stream, {Kind::broadcast, {}, data, Op::sum, root});
}
void Plan::barrier(const Stream& stream) { state().add_collective(stream, {Kind::barrier}); }
void Plan::reduce_scatter(const Stream& stream, ConstView input, View output, ReduceOp op,
                          const Counts& counts) {
  state().add_collective(stream, {Kind::reduce_scatter, input, output, op, 0, counts});
}
void Plan::all_gather(const Stream& stream, ConstView input, View output, const Counts& counts) {
  state().add_collective(stream, {Kind::all_gather, input, output, Op::sum, 0, counts});
}
void Plan::gather(const Stream& stream, ConstView input, View output, int root,
                  const Counts& counts) {
  state().add_collective(stream, {Kind::gather, input, output, Op::sum, root, counts});
}
void Plan::scatter(const Stream& stream, ConstView input, View output, int root,
                   const Counts& counts) {
  state().add_collective(stream, {Kind::scatter, input, output, Op::sum, root, counts});
}
void Plan::all_to_all(const Stream& stream, ConstView input, View output,
                      const Counts& input_counts, const Counts& output_counts) {
  state().add_collective(
      stream, {Kind::all_to_all, input, output, Op::sum, 0, input_counts, output_counts});
}
void Plan::set_priority(int priority) { state().priority = priority; }

void Plan::copy(const Stream& stream, void* destination, const void* source, std::size_t bytes) {
  const auto [to, from] = detail::locate_copy(destination, source, bytes);
  state().watch(to, bytes);
  state().watch(from, bytes);
  if (bytes != 0 && destination != source) state().add(stream, task::Copy{to, from, bytes});
}

void Plan::fill(const Stream& stream, View destination, const void* element) {
  const detail::PointerInfo to = detail::locate(destination, "fill: the destination");
  const task::Fill fill{to, detail::read_element(element, destination.type),
                        size_of(destination.type), destination.count};
  state().watch(to, fill.count * fill.element_bytes);
  if (fill.count != 0) state().add(stream, fill);
}

Plan::Event Plan::record(const Stream& stream) { return state().add_event(stream); }
void Plan::wait(const Stream& stream, Event event) {
  state().add(stream, task::Wait{state().index_of(event)});
}

void Plan::kernel(const Stream& stream, std::string_view name, std::function<void(void*)> launch) {
  if (!launch) fail(ErrorCode::invalid_argument, "kernel: the function for \"{}\" is empty", name);
  state().add(stream, task::Kernel{std::string(name), std::move(launch)});
}

void Plan::mark(const Stream& stream, std::string_view name) {
  state().add(stream, task::Mark{std::string(name)});
}

Plan::Label Plan::make_label() {
  std::vector<std::size_t>& labels = state().recording().labels;
  labels.push_back(detail::Recording::kUnplaced);
  return state().handle_of<Label>(labels.size() - 1);
}

void Plan::place(Label label) {
  const std::size_t index = state().index_of(label);
  std::size_t& position = state().recording().labels[index];
  if (position != detail::Recording::kUnplaced)
    fail(ErrorCode::invalid_argument, "place: label {} has been placed already", index);
  position = state().add(detail::Task::kAllStreams, task::Label{});
}

void Plan::branch(ConstView selector, const std::vector<Label>& labels) {
  if (selector.count != 1 ||
      (selector.type != DType::boolean && !detail::is_integer(selector.type))) {
    fail(ErrorCode::invalid_argument,
         "branch: the selector is {} of {}, but must be one integer or boolean", selector.count,
         name_of(selector.type));
  }
  if (labels.empty()) fail(ErrorCode::invalid_argument, "branch: there are no labels");
  task::Branch branch{detail::locate(selector, "branch: the selector"), selector.type, {}};
  for (const Label label : labels) branch.labels.push_back(state().index_of(label));
  state().watch(branch.selector, size_of(selector.type));
  state().add(detail::Task::kAllStreams, std::move(branch));
}

void Plan::jump(Label label) {
  state().add(detail::Task::kAllStreams, task::Branch{{}, DType::u8, {state().index_of(label)}});
}

void Plan::distribute() { state().distribute(); }
const PlanSummary& Plan::summary() const { return state().replayer("summary").summary(); }
void Plan::replay() { state().replayer("replay").replay(); }
void Plan::enqueue() { state().replayer("enqueue").enqueue(); }

}  // namespace yoke
