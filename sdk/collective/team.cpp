#include "collective/team.hpp"

#include <sched.h>

#include "base/fail.hpp"
#include "base/log.hpp"

namespace yoke::detail {
namespace {

using Clock = std::chrono::steady_clock;

// A rank spins only if it has a processor to itself. Otherwise it would delay the rank that it
// waits for.
constexpr std::chrono::microseconds kSpinFor{50};
constexpr std::chrono::microseconds kYieldFor{2000};

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

}  // namespace

Team::Team(std::unique_ptr<Launcher> launcher, Seconds timeout)
    : launcher_(std::move(launcher)),
      group_(*launcher_, timeout),
      board_(group_.board()),
      rank_(group_.rank()),
      size_(group_.size()),
      timeout_(timeout) {}

void Team::wait_longer() {
  const auto spin = [this] {
    for (int turn = 0; turn < 128; ++turn) {
      relax();
      if (all_posted()) return true;
    }
    return false;
  };
  if (!group_.crowded() && spin()) return;
  const auto start = Clock::now();
  while (!group_.crowded() && Clock::now() - start < kSpinFor) {
    if (spin()) return;
  }
  do {
    sched_yield();
    if (all_posted()) return;
  } while (Clock::now() - start < kYieldFor);
  sleep();
}

void Team::sleep() {
  Doorbell& bell = board_.control().bell;
  Patience patience(timeout_);
  for (;;) {
    const std::uint32_t announcement = bell.announce();
    if (all_posted()) return;
    if (!has_error()) look_for_losses();
    if (!has_error() && patience.spent()) publish_timeout();
    if (has_error()) {
      check_step_counts();
    } else {
      bell.sleep(announcement, Patience::kTick);
    }
  }
}

std::vector<int> Team::absent_ranks() const {
  std::vector<int> absent;
  for (int peer = 0; peer < size_; ++peer) {
    if (!has_posted(peer, step_)) absent.push_back(peer);
  }
  return absent;
}

void Team::look_for_losses() {
  std::vector<int> lost;
  std::vector<int> dead;
  std::vector<int> left;
  for (int peer = missing_; peer < size_; ++peer) {
    const Pulse::State state = board_.seat(peer).pulse.state();
    // The signal is read after the pulse: a rank may post its last step and go at once.
    if (state == Pulse::State::beating || has_posted(peer, step_)) continue;
    lost.push_back(peer);
    (state == Pulse::State::dead ? dead : left).push_back(peer);
  }
  if (lost.empty()) return;
  std::vector<std::string> fates;
  if (!dead.empty()) fates.push_back(format_ranks(dead) + " died or exited");
  if (!left.empty()) fates.push_back(format_ranks(left) + " left the communicator");
  publish({ErrorCode::peer_failed, fmt::format("{}: {}", describe_call(call_), format_list(fates)),
           lost});
}

void Team::publish_timeout() {
  const std::vector<int> absent = absent_ranks();
  if (absent.empty()) return;
  std::map<std::uint32_t, std::vector<int>> by_progress;
  for (const int peer : absent) by_progress[board_.seat(peer).finished.load()].push_back(peer);
  std::string message = fmt::format("{}: timed out after {} s (YOKE_TIMEOUT) waiting for {}",
                                    describe_call(call_), timeout_.count(), format_ranks(absent));
  for (const auto& [finished, ranks] : by_progress) {
    message += finished == 0 ? fmt::format("; {} finished no collective", format_ranks(ranks))
                             : fmt::format("; {} last finished #{}", format_ranks(ranks), finished);
  }
  publish({ErrorCode::timeout, message, absent});
}

// The error is on the board before any rank returns it, so a survivor that then exits isn't blamed.
void Team::publish(const Error& error) {
  if (has_error()) return;
  board_.seat(rank_).error = ErrorRecord::of(error);
  std::uint32_t none = 0;
  if (board_.control().reporter.compare_exchange_strong(none,
                                                        static_cast<std::uint32_t>(rank_) + 1)) {
    log(Level::error, "{}", error.what());
  }
  board_.control().bell.ring();
}

// Only after an error. Any step that a rank saw complete before the error is at most the result.
std::uint64_t Team::last_step_that_counts() {
  std::uint64_t newest = 0;
  for (int peer = 0; peer < size_; ++peer) {
    newest = std::max({newest, board_.slot(peer, 0).step.load(), board_.slot(peer, 1).step.load()});
  }
  bool complete = true;
  for (int peer = 0; peer < size_; ++peer) complete = complete && has_posted(peer, newest);
  // Whoever posted the newest step had seen the one before it complete.
  const std::uint64_t proposal = complete ? newest : newest - 1;
  std::uint64_t fixed = 0;
  return board_.control().last_step.compare_exchange_strong(fixed, proposal + 1) ? proposal
                                                                                 : fixed - 1;
}

void Team::check_step_counts() {
  if (step_ > last_step_that_counts()) throw_first_error();
}

void Team::catch_up() {
  if (has_error()) throw_first_error();
  wait();
  unfinished_step_ = false;
}

void Team::refuse(const Error& error) {
  store_text(board_.seat(rank_).refusal[(step_ + 1) % 2], error.what());
  Slot& slot = outbox();
  slot.header = call_;
  slot.header.note = Header::kRefused;
  post();
  unfinished_step_ = true;
}

// Returns only if the headers differ in nothing but their notes.
void Team::reconcile() {
  std::vector<Header> headers;
  std::vector<int> refusers;
  for (int peer = 0; peer < size_; ++peer) {
    headers.push_back(peer == rank_ ? call_ : inbox(peer).header);
    const Header::Note note = std::exchange(headers.back().note, Header::kNone);
    if (note == Header::kRefused) refusers.push_back(peer);
    if (note == Header::kMayFailAtEnd) add_closing_step();
  }
  if (refusers.empty()) {
    if (std::ranges::count(headers, headers[0]) == size_) return;
    publish(describe_mismatch(headers));
  } else {
    publish({ErrorCode::invalid_argument,
             fmt::format("{}: {} passed a bad argument: {}", describe_call(call_),
                         format_ranks(refusers),
                         load_text(board_.seat(refusers[0]).refusal[step_ % 2])),
             refusers});
  }
  throw_first_error();
}

void Team::fail_here(const Error& error) {
  publish({error.code(),
           fmt::format("{}: rank {} failed: {}", describe_call(call_), rank_, error.what()),
           {rank_}});
  throw_first_error();
}

void Team::throw_first_error() {
  const auto reporter = static_cast<int>(board_.control().reporter.load()) - 1;
  const Error error = board_.seat(reporter).error.error();
  if (error.code() != ErrorCode::mismatch && !std::exchange(blamed_, true)) {
    launcher_->blame(error.ranks().front());
  }
  throw Error(error);
}

}  // namespace yoke::detail
