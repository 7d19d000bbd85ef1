#include "communicator/state.hpp"

#include "collective/arguments.hpp"
#include "membership/shrink.hpp"
#include "memory/foreign_memory.hpp"
#include "runtime/operations.hpp"

namespace yoke::detail {
namespace {

constexpr PointerInfo kNowhere;

// Passes a ticket when it goes.
class Turn {
 public:
  Turn(OpSequencer& turns, OpSequencer::Ticket ticket) : turns_(turns), ticket_(ticket) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { turns_.pass(ticket_); }
  OpSequencer::Ticket ticket() const { return ticket_; }

 private:
  OpSequencer& turns_;
  OpSequencer::Ticket ticket_;
};

// `find(address, bytes, role)` gives a reference to a PointerInfo.
template <class Find>
void check_call(Operation& call, const Group& group, const Find& find) {
  collective_of(call.kind).check(call, group.rank(), group.size());
  const auto place_of = [&](ConstView view, const char* role) {
    const std::size_t bytes = checked_bytes(view, role);
    return bytes == 0 ? &kNowhere : &find(view.data, bytes, role);
  };
  const bool same = call.input.data == call.output.data && call.input.count == call.output.count;
  const bool one_buffer = same || call.kind == Kind::broadcast;
  call.from = place_of(call.input, one_buffer ? "the data" : "the input");
  call.to = same ? call.from : place_of(call.output, one_buffer ? "the data" : "the output");
}

bool is_discrete(const Operation& call, const DeviceContext& device) {
  // A rank with no elements goes along with whatever suits its device.
  const bool empty = call.from == &kNowhere && call.to == &kNowhere;
  return empty ? !call.counts.empty() && !device.driver.info().host_addressable
               : !call.from->host_addressable || !call.to->host_addressable;
}

std::atomic<Progress::Source> last_source{0};

}  // namespace

thread_local const CommunicatorState* replaying = nullptr;

Communicator CommunicatorState::make(std::shared_ptr<Group> group, DeviceContext& device) {
  // A forked child has none of the threads, and may have inherited a lock that is held.
  const auto destroy = [](CommunicatorState* state) {
    if (!state->group().commons().inherited()) delete state;
  };
  return Communicator({new CommunicatorState(std::move(group), device), destroy});
}

CommunicatorState::CommunicatorState(std::shared_ptr<Group> group, DeviceContext& device)
    : group_(std::move(group)),
      device_(device),
      p2p_(std::make_shared<P2pEngine>(group_, device.driver)),
      source_(++last_source),
      workspace_(*group_, device.driver) {}

CommunicatorState::~CommunicatorState() { p2p_->close(); }

void CommunicatorState::run(Operation& call) {
  group_->check_process();
  const Turn turn(turns_, turns_.take());
  await_turn(turn.ticket());
  open(call.kind);
  try {
    check_call(
        call, *group_,
        [this](const void* address, std::size_t bytes, const char* role) -> const PointerInfo& {
          return places_.locate(address, bytes, role);
        });
  } catch (...) {
    refuse(current_error());
  }
  perform(call);
}

void CommunicatorState::stand_down(const std::string& reason) {
  group_->check_process();
  const Turn turn(turns_, turns_.take());
  await_turn(turn.ticket());
  open(Kind::barrier);
  workspace_.with_team([&](auto& team) { team.refuse({ErrorCode::invalid_argument, reason}); });
}

void CommunicatorState::check(StoredOperation& call) const {
  std::size_t found = 0;
  check_call(call, *group_,
             [&](const void* address, std::size_t bytes, const char* role) -> const PointerInfo& {
               return call.places[found++] = locate(address, bytes, role);
             });
}

void CommunicatorState::book(const std::shared_ptr<StreamImpl>& queue, const char* name,
                             const std::function<void(OpSequencer::Ticket)>& add) {
  const std::lock_guard lock(submit_mutex_);
  const OpSequencer::Ticket ticket = turns_.take();
  try {
    {
      const std::lock_guard streams_lock(streams_mutex_);
      use_of(queue).unbegun.push_back(ticket);
    }
    add(ticket);
  } catch (...) {
    group_->publish_own(fmt::format("{} on \"{}\"", name, group_->roster().name), current_error());
    end_turn(ticket);
    throw group_->first_error();
  }
}

void CommunicatorState::note_work(const std::shared_ptr<StreamImpl>& queue, std::uint64_t ticket) {
  const std::lock_guard lock(streams_mutex_);
  std::uint64_t& last_ticket = use_of(queue).last_ticket;
  last_ticket = std::max(last_ticket, ticket);
}

void CommunicatorState::strike_off(OpSequencer::Ticket ticket) {
  const std::lock_guard lock(streams_mutex_);
  for (StreamUse& use : streams_) {
    const auto found = std::ranges::lower_bound(use.unbegun, ticket);
    if (found != use.unbegun.end() && *found == ticket) use.unbegun.erase(found);
  }
}

void CommunicatorState::begin_turn(OpSequencer::Ticket ticket) {
  strike_off(ticket);
  if (turns_.is_due(ticket)) return;
  if (!turns_.wait(ticket, [this] { return group_->has_error(); })) throw group_->first_error();
}

void CommunicatorState::run_in_turn(const Operation& call) {
  open(call.kind);
  perform(call);
}

void CommunicatorState::end_turn(OpSequencer::Ticket ticket) {
  strike_off(ticket);
  turns_.pass(ticket);
}

bool CommunicatorState::rehearse(const Operation& call) {
  if (workspace_.cluster) return false;
  const Turn turn(turns_, turns_.take());
  await_turn(turn.ticket());
  open(call.kind);
  try {
    workspace_.team.declare(call, is_discrete(call, device_));
    const PeerBuffers::Part part{
        .lends_input = true, .lends_output = call.kind == Kind::all_reduce, .reads = true};
    const bool opened = workspace_.peers.open(call, part, true);
    workspace_.peers.finish();
    workspace_.team.end();
    return opened;
  } catch (...) {
    fail_here();
  }
}

void CommunicatorState::wait_for_turn(OpSequencer::Ticket ticket, bool even_after_error) {
  const auto deadlock = [this](const char* cause) {
    group_->publish_own(fmt::format("\"{}\"", group_->roster().name),
                        {ErrorCode::failed_precondition, cause});
    return group_->first_error();
  };
  if (replaying == this) throw deadlock("a plan's kernel made a blocking call behind that plan");
  if (current_stream != nullptr) {
    const std::lock_guard lock(streams_mutex_);
    for (const StreamUse& use : streams_) {
      const auto queue = use.queue.lock();
      if (use.unbegun.empty() || !queue || !queue->is_own_thread()) continue;
      throw deadlock("a callback made a blocking call behind one on its own stream");
    }
  }
  // After an error, a call that has not begun never will, however long its stream takes.
  const auto over = [&] { return group_->has_error() && (!even_after_error || turn_is_unbegun()); };
  if (!turns_.wait(ticket, over) && !even_after_error) throw group_->first_error();
}

bool CommunicatorState::turn_is_unbegun() {
  const std::lock_guard lock(streams_mutex_);
  return std::ranges::any_of(streams_, [this](const StreamUse& use) {
    return !use.unbegun.empty() && turns_.is_due(use.unbegun.front());
  });
}

void CommunicatorState::inherit(const std::string& call, const RequestState& request,
                                const Progress::Failure& earlier) {
  const auto queue = request.queue.lock();
  if (group_->publish_inherited(call, earlier.error) && queue) {
    queue->hand_over_failure(earlier.ticket, source_);
  }
  throw group_->first_error();
}

void CommunicatorState::open(Kind kind) {
  try {
    workspace_.with_team([kind](auto& team) { team.open(kind); });
  } catch (...) {
    fail_here();
  }
}

void CommunicatorState::perform_traced(const Operation& call) {
  const Span span([&] {
    return TraceEvent{"collective", collective_of(call.kind).name,
                      fmt::format("{}, rank {}", workspace_.describe(), group_->rank()),
                      std::max(call.input.count, call.output.count) * element_size(call.type)};
  });
  perform_untraced(call);
}

void CommunicatorState::perform_untraced(const Operation& call) {
  try {
    if (workspace_.cluster) [[unlikely]] {
      call.offspring != nullptr ? collective_of(call.kind).run(workspace_, call)
                                : workspace_.cluster->run(call);
      return workspace_.cluster->end();
    }
    workspace_.team.declare(call, is_discrete(call, device_));
    collective_of(call.kind).run(workspace_, call);
    workspace_.staging.finish();
    workspace_.team.end();
  } catch (...) {
    fail_here();
  }
}

// The exception being handled becomes the communicator's error, unless it has one.
void CommunicatorState::fail_here() {
  if (!group_->has_error()) group_->publish_own(workspace_.describe(), current_error());
  const Error error = group_->first_error();
  workspace_.staging.abandon();
  workspace_.peers.close();
  group_->memory().close_idle();
  throw Error(error);
}

void CommunicatorState::refuse(const Error& error) {
  workspace_.with_team([&](auto& team) { team.refuse(error); });
  throw Error(error.code(),
              fmt::format("{}: rank {} passed a bad argument: {}", workspace_.describe(),
                          group_->rank(), error.what()),
              {group_->rank()});
}

CommunicatorState::StreamUse& CommunicatorState::use_of(const std::shared_ptr<StreamImpl>& queue) {
  std::erase_if(streams_, [](const StreamUse& use) { return use.queue.expired(); });
  for (StreamUse& use : streams_) {
    if (use.queue.lock() == queue) return use;
  }
  return streams_.emplace_back(
      StreamUse{queue, 0, std::pmr::deque<OpSequencer::Ticket>(&stream_memory_)});
}

Request CommunicatorState::submit(const std::shared_ptr<StreamImpl>& queue, Work work,
                                  bool uses_stream) {
  const auto request = std::make_shared<RequestState>();
  request->queue = queue;
  request->source = source_;
  request->ticket = std::invoke(
      uses_stream ? &StreamImpl::communicate : &StreamImpl::communicate_on_host, queue, source_,
      [request, self = shared_from_this(),
       work = std::move(work)](const StreamImpl::Earlier& earlier) mutable {
        std::optional<Error> failure;
        try {
          work(*request, earlier);
        } catch (...) {
          failure = current_error();
        }
        // Whoever has waited for the request may then be the one to end the communicator.
        work = nullptr;
        self = nullptr;
        request->settle(failure);
        if (failure) throw Error(*failure);
      },
      [request] { request->run_callbacks(); });
  note_work(queue, request->ticket);
  return RequestState::handle(request);
}

Request CommunicatorState::enqueue(const Stream& stream, Operation arguments,
                                   const std::function<void()>& succeeded) {
  group_->check_process();
  const std::shared_ptr<StreamImpl>& queue = Access::impl(stream);
  const auto call = std::make_shared<StoredOperation>(arguments);
  const char* const name = collective_of(call->kind).name;
  try {
    queue->refuse_if_capturing("a collective");
    check(*call);
    for (const PointerInfo& place : call->places) record_use(place, queue);
  } catch (...) {
    enqueue_refusal(queue, call->kind, name, current_error());
  }

  Request request;
  book(queue, name, [&](OpSequencer::Ticket ticket) {
    Work work = [=, this](RequestState& state, const StreamImpl::Earlier& earlier) {
      const Turn turn(turns_, ticket);
      begin_turn(ticket);
      open(call->kind);
      if (earlier) inherit(workspace_.describe(), state, *earlier);
      perform(*call);
      if (succeeded) succeeded();
    };
    request = submit(queue, std::move(work));
  });
  queue->wait_if_shared();
  return request;
}

void CommunicatorState::enqueue_refusal(const std::shared_ptr<StreamImpl>& queue, Kind kind,
                                        const char* name, const Error& error) {
  book(queue, name, [&](OpSequencer::Ticket ticket) {
    Work work = [=, this](RequestState& /*state*/, const StreamImpl::Earlier& /*earlier*/) {
      const Turn turn(turns_, ticket);
      begin_turn(ticket);
      open(kind);
      workspace_.with_team([&](auto& team) { team.refuse(error); });
    };
    submit(queue, std::move(work), /*uses_stream=*/false);
  });
  throw Error(error.code(),
              fmt::format("{} on \"{}\": rank {} passed a bad argument: {}", name,
                          group_->roster().name, group_->rank(), error.what()),
              {group_->rank()});
}

void CommunicatorState::prepare(Transfer& transfer, bool sends, ConstView data, int peer,
                                std::int64_t tag) {
  group_->check_process();
  transfer.sends = sends;
  transfer.peer = peer;
  transfer.tag = tag;
  transfer.count = data.count;
  transfer.type = data.type;
  try {
    if (sends || peer != any_source || transfer.keyed != nullptr) {
      check_rank(peer, group_->size(), sends ? "the destination" : "the source");
    }
    if (transfer.keyed != nullptr && transfer.keyed->key.size() > P2pEngine::kLongestKey) {
      fail(ErrorCode::invalid_argument, "the key has {} bytes, but may have {}",
           transfer.keyed->key.size(), P2pEngine::kLongestKey);
    }
    const std::size_t bytes = checked_bytes(data, "the data");
    const std::lock_guard lock(transfer_places_mutex_);
    if (bytes != 0) transfer.place = transfer_places_.locate(data.data, bytes, "the data");
  } catch (...) {
    group_->publish_own(describe_transfer(transfer, group_->roster().name), current_error());
    throw group_->first_error();
  }
}

Request CommunicatorState::on_stream(const Stream& stream, std::span<const Transfer> transfers,
                                     const char* name, std::function<void(RequestState&)> work,
                                     std::function<void()> withdraw) {
  group_->check_process();
  const auto call = [this, name] {
    return fmt::format("{} on \"{}\"", name, group_->roster().name);
  };
  const bool sends = std::ranges::any_of(transfers, &Transfer::sends);
  const std::shared_ptr<StreamImpl>& queue = Access::impl(stream);
  try {
    queue->refuse_if_capturing(name);
    for (const Transfer& transfer : transfers) record_use(transfer.place, queue);
    Request result =
        submit(queue, [this, call, sends, work = std::move(work), withdraw = std::move(withdraw)](
                          RequestState& request, const StreamImpl::Earlier& earlier) {
          // A receive has no input that a failed call could have left undefined.
          if (!earlier || (earlier->source != 0 && !sends)) return work(request);
          if (withdraw) withdraw();
          inherit(call(), request, *earlier);
        });
    queue->wait_if_shared();
    return result;
  } catch (...) {
    group_->publish_own(call(), current_error());
    throw group_->first_error();
  }
}

Communicator CommunicatorState::shrink() {
  group_->check_process();
  const Turn turn(turns_, turns_.take());
  await_turn(turn.ticket(), true);
  if (!group_->has_error()) workspace_.with_team([](auto& team) { team.publish_refusal(); });
  group_->publish({ErrorCode::aborted, fmt::format("\"{}\" has ended: rank {} called shrink",
                                                   group_->roster().name, group_->rank())});
  // Otherwise this communicator's failures would fail the next one's calls on the same streams.
  std::vector<StreamUse> streams;
  {
    const std::lock_guard lock(streams_mutex_);
    streams = streams_;
  }
  for (const StreamUse& use : streams) {
    if (const auto queue = use.queue.lock()) queue->forget_failures(source_, use.last_ticket);
  }
  return make(detail::shrink(*group_), device_);
}

}  // namespace yoke::detail
