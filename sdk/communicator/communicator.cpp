#include <yoke/communicator.hpp>

#include "base/fail.hpp"
#include "collective/validate.hpp"
#include "communicator/exchange.hpp"
#include "communicator/state.hpp"

namespace yoke {

using namespace detail;

namespace {

// `call` is a reference, since copying what was just written stalls the processor for some 40 ns.
void run(CommunicatorState& state, Operation&& call) { state.run(call); }

Communicator split_blocking(CommunicatorState& state, Kind kind, int colour, int key) {
  Split split{colour, key};
  run(state, {.kind = kind, .split = &split});
  return CommunicatorState::make(std::move(split.result), state.first_device());
}

Request enqueue_split(CommunicatorState& state, const Stream& stream, Kind kind, int colour,
                      int key, std::optional<Communicator>& result) {
  const auto split = std::make_shared<Split>(Split{colour, key});
  return state.enqueue(stream, {.kind = kind, .split = split.get()},
                       [split, &result, &device = state.first_device()] {
                         result = CommunicatorState::make(std::move(split->result), device);
                       });
}

Request enqueue_exchange(CommunicatorState& state, const Stream& stream, const char* name,
                         std::span<const Send> sends, std::span<const Recv> recvs) {
  const auto exchange = std::make_shared<Exchange>(state, sends, recvs);
  return state.enqueue(stream, exchange->transfers(), name,
                       [exchange](auto& request) { request.sources = exchange->run(); });
}

Request start_transfer(CommunicatorState& state, bool sends, ConstView data, int peer, int tag) {
  const auto transfer = std::make_shared<AsyncTransfer>();
  state.validate(*transfer, sends, data, peer, tag);
  transfer->hold = BufferHold(transfer->buffer);
  state.p2p().start(transfer);
  return RequestState::handle(transfer->request);
}

void abort_with(CommunicatorState& state, const std::function<void(Group&)>& publish_error) {
  state.group().check_process();
  state.note_progress();
  publish_error(state.group());
  // This tells the kernels that have yet to begin.
  state.note_progress();
}

}  // namespace

const char* name_of(Backend backend) noexcept {
  constexpr std::array kNames = {"host", "device", "hierarchical", "vendor"};
  const auto index = static_cast<std::size_t>(backend);
  return index < kNames.size() ? kNames[index] : "unknown";
}

Communicator::Communicator(std::shared_ptr<CommunicatorState> state) : state_(std::move(state)) {}
Communicator::Communicator(Communicator&& other) noexcept = default;
Communicator& Communicator::operator=(Communicator&& other) noexcept = default;
Communicator::~Communicator() = default;

CommunicatorState& Communicator::state() const {
  if (!state_) fail(ErrorCode::failed_precondition, "this communicator was moved from");
  return *state_;
}

int Communicator::rank() const { return state().group().rank(); }
int Communicator::size() const { return state().group().size(); }
Device Communicator::device() const { return Access::handle(state().device()); }
Backend Communicator::backend() const { return state().backend(); }
const std::string& Communicator::name() const { return state().group().name(); }
const std::vector<int>& Communicator::parent_ranks() const {
  return state().group().ranks.info.parent_ranks;
}
std::uint64_t Communicator::first_unfinished() const {
  return state().group().ranks.info.first_unfinished;
}

void Communicator::set_timeout(double seconds) {
  set_timeout(seconds, "set_timeout, in place of YOKE_TIMEOUT");
}

void Communicator::set_timeout(double seconds, const char* name) {
  if (name == nullptr) fail(ErrorCode::invalid_argument, "set_timeout: the name is null");
  state().group().view.set_timeout(checked_timeout(seconds), name);
}

void Communicator::set_reduction_order(ReductionOrder order) {
  if (order != ReductionOrder::tree && order != ReductionOrder::any)
    fail(ErrorCode::invalid_argument, "{} is no ReductionOrder", static_cast<int>(order));
  state().group().allows_any_order = order == ReductionOrder::any;
}

// ---- Blocking ----

void Communicator::all_reduce(View data, ReduceOp op) {
  run(state(), {Kind::all_reduce, data, data, op});
}
void Communicator::all_reduce(ConstView input, View output, ReduceOp op) {
  run(state(), {Kind::all_reduce, input, output, op});
}
void Communicator::reduce(ConstView input, View output, ReduceOp op, int root) {
  run(state(), {Kind::reduce, input, output, op, root});
}
void Communicator::broadcast(View data, int root) {
  run(state(), {Kind::broadcast, {}, data, Op::sum, root});
}
void Communicator::barrier() { run(state(), {Kind::barrier}); }
void Communicator::reduce_scatter(ConstView input, View output, ReduceOp op, const Counts& counts) {
  run(state(), {Kind::reduce_scatter, input, output, op, 0, counts});
}
void Communicator::all_gather(ConstView input, View output, const Counts& counts) {
  run(state(), {Kind::all_gather, input, output, Op::sum, 0, counts});
}
void Communicator::gather(ConstView input, View output, int root, const Counts& counts) {
  run(state(), {Kind::gather, input, output, Op::sum, root, counts});
}
void Communicator::scatter(ConstView input, View output, int root, const Counts& counts) {
  run(state(), {Kind::scatter, input, output, Op::sum, root, counts});
}
void Communicator::all_to_all(ConstView input, View output, const Counts& input_counts,
                              const Counts& output_counts) {
  run(state(), {Kind::all_to_all, input, output, Op::sum, 0, input_counts, output_counts});
}

void Communicator::send(ConstView data, int destination, int tag) {
  state().run_transfer(true, data, destination, tag);
}
int Communicator::recv(View data, int source, int tag) {
  return state().run_transfer(false, data, source, tag);
}
std::vector<int> Communicator::exchange(const std::vector<Send>& sends,
                                        const std::vector<Recv>& recvs) {
  state().group().check_process();
  return Exchange(state(), sends, recvs).run();
}
Request Communicator::start_send(ConstView data, int destination, int tag) {
  return start_transfer(state(), true, data, destination, tag);
}
Request Communicator::start_recv(View data, int source, int tag) {
  return start_transfer(state(), false, data, source, tag);
}

Communicator Communicator::split(int colour, int key) {
  return split_blocking(state(), Kind::split, colour, key);
}
Communicator Communicator::duplicate() { return split_blocking(state(), Kind::duplicate, 0, 0); }

// ---- On a stream ----

Request Communicator::all_reduce(const Stream& stream, View data, ReduceOp op) {
  return state().enqueue(stream, {Kind::all_reduce, data, data, op});
}
Request Communicator::all_reduce(const Stream& stream, ConstView input, View output, ReduceOp op) {
  return state().enqueue(stream, {Kind::all_reduce, input, output, op});
}
Request Communicator::reduce(const Stream& stream, ConstView input, View output, ReduceOp op,
                             int root) {
  return state().enqueue(stream, {Kind::reduce, input, output, op, root});
}
Request Communicator::broadcast(const Stream& stream, View data, int root) {
  return state().enqueue(stream, {Kind::broadcast, {}, data, Op::sum, root});
}
Request Communicator::barrier(const Stream& stream) {
  return state().enqueue(stream, {Kind::barrier});
}
Request Communicator::reduce_scatter(const Stream& stream, ConstView input, View output,
                                     ReduceOp op, const Counts& counts) {
  return state().enqueue(stream, {Kind::reduce_scatter, input, output, op, 0, counts});
}
Request Communicator::all_gather(const Stream& stream, ConstView input, View output,
                                 const Counts& counts) {
  return state().enqueue(stream, {Kind::all_gather, input, output, Op::sum, 0, counts});
}
Request Communicator::gather(const Stream& stream, ConstView input, View output, int root,
                             const Counts& counts) {
  return state().enqueue(stream, {Kind::gather, input, output, Op::sum, root, counts});
}
Request Communicator::scatter(const Stream& stream, ConstView input, View output, int root,
                              const Counts& counts) {
  return state().enqueue(stream, {Kind::scatter, input, output, Op::sum, root, counts});
}
Request Communicator::all_to_all(const Stream& stream, ConstView input, View output,
                                 const Counts& input_counts, const Counts& output_counts) {
  return state().enqueue(
      stream, {Kind::all_to_all, input, output, Op::sum, 0, input_counts, output_counts});
}

Request Communicator::send(const Stream& stream, ConstView data, int destination, int tag) {
  return enqueue_exchange(state(), stream, "send", std::array{Send{data, destination, tag}}, {});
}
Request Communicator::recv(const Stream& stream, View data, int source, int tag) {
  return enqueue_exchange(state(), stream, "recv", {}, std::array{Recv{data, source, tag}});
}
Request Communicator::exchange(const Stream& stream, const std::vector<Send>& sends,
                               const std::vector<Recv>& recvs) {
  return enqueue_exchange(state(), stream, "exchange", sends, recvs);
}

Request Communicator::split(const Stream& stream, std::optional<Communicator>& result, int colour,
                            int key) {
  return enqueue_split(state(), stream, Kind::split, colour, key, result);
}
Request Communicator::duplicate(const Stream& stream, std::optional<Communicator>& result) {
  return enqueue_split(state(), stream, Kind::duplicate, 0, 0, result);
}

// ---- After a failure ----

void Communicator::refuse(std::string_view reason) { state().refuse(std::string(reason)); }

void Communicator::check() const {
  Group& group = state().group();
  group.check_process();
  if (group.errors.any()) throw group.errors.take();
}

void Communicator::before_release(std::function<void(const Error& error)> handler) {
  state().on_failure().set(std::move(handler));
}

void Communicator::abort(std::string_view reason) {
  abort_with(state(), [&](Group& group) {
    group.errors.publish({ErrorCode::aborted,
                          fmt::format("\"{}\" was aborted by rank {}: {}", name(), rank(), reason),
                          {rank()}});
  });
}

void Communicator::abort(const Error& cause) {
  abort_with(state(),
             [&](Group& group) { group.errors.publish_inherited(group.describe(), cause); });
}

Communicator Communicator::shrink() { return state().shrink({}); }

Communicator Communicator::shrink(const std::vector<int>& excluded) {
  return state().shrink(excluded);
}

}  // namespace yoke
