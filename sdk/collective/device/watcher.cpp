#include "collective/device/watcher.hpp"

#include "collective/absence.hpp"
#include "collective/device/parameters.hpp"

namespace yoke::detail {
namespace {

// Returns the number near `known` that has the lower 32 bits of `cut`.
std::uint64_t complete_number(std::uint64_t cut, std::uint64_t known) {
  return known + static_cast<std::uint64_t>(static_cast<std::int32_t>(cut - known));
}

}  // namespace

KernelWatcher::KernelWatcher(Group& group, const KernelLauncher& launcher, std::uint64_t sequence)
    : sequence_offset(sequence - (group.spans_hosts() ? 0 : launcher.ended_calls())),
      group_(group),
      launcher_(launcher),
      records_(launcher.records),
      control_(launcher.control()),
      report_(control_.report()),
      ended_(launcher.ended_calls()) {}

std::uint64_t KernelWatcher::sequence_of(std::uint64_t call) const {
  return sequence_offset + (group_.spans_hosts() ? 0 : call);
}

std::string KernelWatcher::describe_call_under_way() const {
  kernel::Call call{};
  call.signature[2] = ControlPage::load(report_.call.signature[2]);
  return describe_call(signature_in(call, sequence_of(begun_)), group_.name());
}

void KernelWatcher::read_report(std::uint64_t issued) {
  control_.pull();
  const std::uint64_t latest = ControlPage::load(report_.launch);
  const std::uint64_t ended = launcher_.ended_calls();
  begun_ = ControlPage::load(report_.begun);
  if (const std::uint64_t launch = complete_number(latest >> 32, issued); launch > launch_) {
    launch_ = launch;
    launch_call_ = complete_number(latest, ended);
  }
  ended_ = ended;
  is_running_ = begun_ > ended;
}

// Returns how many of the launches that have begun since `known` came after that call. Replays may
// lie between them.
std::uint64_t KernelWatcher::launches_after(std::uint64_t call, std::uint64_t known) const {
  std::uint64_t count = 0;
  for (std::uint64_t own = launch_call_; own > call && launch_ - count > known;) {
    const std::uint64_t earlier = launch_ - ++count;
    // The kernel may be overwriting the older half.
    const bool is_recent = count < kernel::RECENT_LAUNCHES / 2;
    const kernel::u32& cut = report_.recent_calls[earlier % kernel::RECENT_LAUNCHES];
    own = is_recent ? complete_number(__atomic_load_n(&cut, __ATOMIC_RELAXED), own) : own - 1;
  }
  return count;
}

void KernelWatcher::update(LaunchLog& log, std::uint64_t issued) {
  read_report(issued);
  // A call counts as a success only if this record of its end comes before the error.
  RankRecord& own = records_.own();
  std::uint64_t counted = ended_;
  if (own.ended.load() != counted) own.ended = counted;
  if (group_.errors.any()) {
    if (!std::exchange(has_error_, true)) control_.order(&kernel::Orders::has_error, 1);
    counted = records_.last_counted_call();
    // Every call that counts has begun on every rank by now.
    read_report(issued);
    const std::uint64_t uncounted = launches_after(counted, log.last_ended());
    log.fail_from(launch_ - uncounted + 1, group_.errors.first().error.error());
  }
  // A launch's begin may show before the end of the one before, which is then not yet on record.
  const std::uint64_t unfinished_calls = launch_call_ - std::min(launch_call_, ended_.load());
  log.end_through(launch_ - std::min(launch_, unfinished_calls));

  if (group_.spans_hosts()) return;
  raise_to(group_.view.own_local().finished, sequence_of(counted));
  if (own.launched.load() >= begun_) return;
  raise_to(own.launched, begun_);
  group_.transport.group_bell().ring();
}

void KernelWatcher::look_for_failure() {
  const std::uint64_t next_epoch = epoch_ + 1;
  if (const LocalRankSet gone = group_.view.gone_local(); gone != gone_) {
    gone_ = gone;
    gone_epoch_ = next_epoch;
  }
  std::uint64_t progress = begun_ + ended_;
  for (const kernel::u64& round : report_.rounds) progress += ControlPage::load(round);
  if (std::exchange(progress_, progress) != progress) {
    progress_epoch_ = next_epoch;
    waiting_ = Deadline(Seconds(0));
    if (std::exchange(has_judged_, false)) group_.view.end_wait(WaitingIn::collective);
  }
  waiting_.expired();

  const std::uint64_t fault = ControlPage::load(report_.fault);
  if (fault == kernel::FAULT_OVERLAP) {
    group_.errors.publish_own(
        group_.describe("a graph"),
        {ErrorCode::failed_precondition,
         "it was replayed while another collective ran; order their streams with an event"});
  } else if (fault == kernel::FAULT_MISMATCH) {
    judge_mismatch();
  } else if (is_running_) {
    judge_wait();
  }
  if (is_running_) control_.order(&kernel::Orders::epoch, epoch_ = next_epoch);
}

void KernelWatcher::judge(LocalRankSet absent, LocalRankSet lost) {
  has_judged_ = true;
  judge_absence(group_, {absent, lost, waiting_.elapsed(), group_.view.timeout()},
                [this] { return describe_call_under_way(); });
}

bool KernelWatcher::publish_refusal() {
  const std::uint64_t position = begun_ + host_operations;
  const LocalRankSet refusers = group_.ranks.other_local().where(
      [&](LocalRank rank) { return records_[rank].refused_position == position; });
  if (refusers.empty()) return false;
  group_.errors.publish(describe_refusal(describe_call_under_way(), group_.ranks.ranks_of(refusers),
                                         load_text(records_[*refusers].refusal)));
  return true;
}

void KernelWatcher::judge_wait() {
  const auto epoch_of = [this](LocalRank rank) {
    return ControlPage::load(report_.absent[index_of(rank)]);
  };
  std::uint64_t newest = 0;
  for (const LocalRank rank : group_.ranks.other_local()) newest = std::max(newest, epoch_of(rank));
  if (newest < progress_epoch_ || publish_refusal()) return;
  // The kernel may be halfway through its report for the newest epoch.
  const LocalRankSet absent = group_.ranks.other_local().where(
      [&](LocalRank rank) { return epoch_of(rank) >= std::max(newest - 1, progress_epoch_); });
  // A rank that has raised its flag and died waiting is lost too.
  const LocalRankSet lost = (gone_ & absent).empty() ? gone_ : gone_ & absent;
  judge(absent, newest >= gone_epoch_ ? lost : LocalRankSet());
}

// Every rank's kernel has seen the mismatch, and each host passes on what its own has reported.
void KernelWatcher::judge_mismatch() {
  RankRecord& own = records_.own();
  if (!own.has_mismatch) {
    control_.pull();
    own.mismatch = report_.call;
    own.has_mismatch = true;
  }
  const LocalRankSet absent =
      group_.ranks.local().where([this](LocalRank rank) { return !records_[rank].has_mismatch; });
  if (!absent.empty()) return judge(absent, gone_ & absent);
  std::vector<kernel::Call> calls;
  for (const LocalRank rank : group_.ranks.local()) calls.push_back(records_[rank].mismatch);
  const std::uint64_t call = ControlPage::load(report_.begun);
  group_.errors.publish(explain_mismatch(calls, sequence_of(call), group_.name()));
}

void KernelWatcher::release_device(const LaunchLog& log) {
  if (log.stream_failure()) {
    launcher_.window->abandon();
    control_.order(&kernel::Orders::is_broken, 1);
  }
  if (std::exchange(has_released_, true)) return;
  // This tells the launcher which rank is at fault, before this process can exit.
  if (!group_.spans_hosts()) group_.errors.take();
  control_.order(&kernel::Orders::abort_from, records_.last_counted_call() + 1);
}

}  // namespace yoke::detail
