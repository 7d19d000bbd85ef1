#include "membership/error_state.hpp"

#include "membership/wait.hpp"

namespace yoke::detail {
namespace {

constexpr Seconds kLongestWaitForReport{0.1};

struct TiesMutex : std::recursive_mutex {};

}  // namespace

ErrorState::ErrorState(Transport& transport, const MembershipView& view)
    : transport_(transport),
      ranks_(transport.ranks),
      view_(view),
      shared_(*transport.segment.take<Shared>()),
      readers_(transport.segment.take<Readers>(ranks_.shape.local_ranks)),
      errors_(transport.segment.take<FirstError>(ranks_.shape.local_ranks)) {}

Error ErrorState::take() {
  Error error = first().error.error();
  // The rank that published it may not have lived to pass it on.
  tell_tied();
  if (error.code() != ErrorCode::mismatch && !error.ranks().empty() && !blamed_.exchange(true)) {
    transport_.job->blame(ranks_.process_of(error.ranks().front()));
  }
  // Otherwise all local ranks might exit before other hosts hear of the error, and be blamed.
  if (ranks_.shape.spans_hosts()) {
    sleep_until(transport_, transport_.group_bell(), [this](Seconds waited) {
      return shared_.is_reported || waited >= kLongestWaitForReport;
    });
    shared_.is_reported = true;
  }
  wait_for_readers();
  return error;
}

void ErrorState::mark_reported() {
  if (!shared_.is_reported.exchange(true)) transport_.wake_local_ranks();
}

void ErrorState::wait_for_readers() const {
  for (const LocalRank rank : transport_.peer_memory.in_process() & ranks_.other_local()) {
    while (readers_[index_of(rank)].threads.load() != 0) std::this_thread::yield();
  }
}

void ErrorState::tell_tied() {
  const std::lock_guard lock(immortal<TiesMutex>());
  for (ErrorState* other : tied_) other->publish(first().error.error());
}

void ErrorState::tie(ErrorState& other) {
  const std::lock_guard lock(immortal<TiesMutex>());
  tied_.push_back(&other);
  other.tied_.push_back(this);
  if (any()) tell_tied();
}

void ErrorState::untie_all() {
  const std::lock_guard lock(immortal<TiesMutex>());
  for (ErrorState* other : std::exchange(tied_, {})) std::erase(other->tied_, this);
}

bool ErrorState::publish(const Error& error) {
  if (any()) return false;
  const bool is_first = publish_remote({view_.finished(ranks_.own), ErrorRecord::of(error)});
  tell_tied();
  return is_first;
}

bool ErrorState::publish_remote(const FirstError& error) {
  const std::lock_guard lock(publishing_);
  if (any()) return false;
  const auto own = static_cast<std::uint32_t>(ranks_.own_local);
  errors_[own] = error;
  std::uint32_t none = 0;
  const bool is_first = shared_.reporter.compare_exchange_strong(none, own + 1);
  if (is_first) log(Level::error, "{}", load_text(error.error.message));
  transport_.wake_all();
  return is_first;
}

bool ErrorState::publish_own(const std::string& call, const Error& error) {
  if (error.code() == ErrorCode::invalid_argument) {
    return publish(describe_refusal(call, {ranks_.own}, error.what()));
  }
  return publish({error.code(),
                  fmt::format("{}: rank {} failed: {}", call, ranks_.own, error.what()),
                  {ranks_.own}});
}

void ErrorState::fail_with_current(const std::string& call) {
  publish_own(call, current_error());
  throw take();
}

bool ErrorState::publish_inherited(const std::string& call, const Error& earlier_on_stream) {
  const ErrorCode code = earlier_on_stream.code();
  const std::string cause = fmt::format("earlier work on its stream: {}", earlier_on_stream.what());
  if (earlier_on_stream.ranks().empty()) return publish_own(call, {code, cause});
  // It came from another call, whose ranks may be numbered otherwise, and isn't this rank's fault.
  const Ranks died = ranks_.where([this](int rank) { return view_.has_died(rank); });
  if (code == ErrorCode::peer_failed && !died.empty()) return publish_loss(call, died);
  return publish(
      {ErrorCode::aborted, fmt::format("{}: rank {} gave up after {}", call, ranks_.own, cause)});
}

Error ErrorState::describe_loss(const std::string& call, const Ranks& lost) const {
  Ranks died;
  Ranks left;
  std::ranges::partition_copy(lost, std::back_inserter(died), std::back_inserter(left),
                              [this](int rank) { return view_.has_died(rank); });
  std::vector<std::string> causes;
  if (!died.empty()) causes.push_back(format_ranks(died) + " died or exited");
  if (!left.empty()) causes.push_back(format_ranks(left) + " left the communicator");
  return {ErrorCode::peer_failed, fmt::format("{}: {}", call, format_list(causes)), lost};
}

bool ErrorState::publish_timeout(const std::string& call, const Ranks& absent) {
  // The fault lies with the ranks at the ends of the chains of waiting, unless all are loops.
  std::set<int> ends;
  std::string chains;
  std::set<int> visited{ranks_.own};
  for (std::set<int> next(absent.begin(), absent.end()); !next.empty();) {
    const int rank = next.extract(next.begin()).value();
    if (!visited.insert(rank).second) continue;
    const Ranks awaited = view_.awaited_by(rank);
    next.insert(awaited.begin(), awaited.end());
    if (awaited.empty()) ends.insert(rank);
    if (!awaited.empty())
      chains += fmt::format("; rank {} waits for {}", rank, format_ranks(awaited));
  }
  Ranks at_fault = ends.empty() ? absent : Ranks(ends.begin(), ends.end());
  // A broken connection ends the wait early, when the other ranks are not yet late.
  const auto is_broken = [this](int rank) {
    return view_.is_unreachable(rank) && !view_.is_gone(rank);
  };
  if (std::ranges::any_of(at_fault, is_broken))
    std::erase_if(at_fault, [this](int rank) { return !view_.is_silent(rank); });

  Ranks silent;
  std::map<std::uint64_t, Ranks> by_progress;
  for (const int rank : at_fault) {
    Ranks& list = view_.is_silent(rank) ? silent : by_progress[view_.finished(rank)];
    list.push_back(rank);
  }
  const double timeout = view_.timeout().count();
  std::string message = call + ": ";
  if (silent.empty()) {
    message += fmt::format("timed out after {} s ({}) waiting for {}", timeout,
                           view_.timeout_name(), format_ranks(absent));
  } else if (std::ranges::all_of(silent, is_broken)) {
    message += format_ranks(silent) +
               " cannot be reached: the connection broke, and nothing shows a death";
  } else {
    message += fmt::format("{} cannot be reached: cut off, or stopped, after {} s ({})",
                           format_ranks(silent), timeout, view_.timeout_name());
  }
  for (const auto& [finished, ranks] : by_progress) {
    message += finished == 0 ? fmt::format("; {} finished no collective", format_ranks(ranks))
                             : fmt::format("; {} last finished #{}", format_ranks(ranks), finished);
  }
  return publish({ErrorCode::timeout, message + chains, at_fault});
}

Error describe_refusal(const std::string& call, const Ranks& ranks, const std::string& reason) {
  return {ErrorCode::invalid_argument,
          fmt::format("{}: {} passed a bad argument: {}", call, format_ranks(ranks), reason),
          ranks};
}

}  // namespace yoke::detail
