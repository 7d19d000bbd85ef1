// The host's side of the control page. It turns what the kernels report into outcomes and errors.
#pragma once

#include "collective/device/launcher.hpp"
#include "collective/launches.hpp"

namespace yoke::detail {

class KernelWatcher final : public Launches::Watcher {
 public:
  // `sequence` is the number of collectives so far.
  KernelWatcher(Group& group, const KernelLauncher& launcher, std::uint64_t sequence);

  void update(LaunchLog& log, std::uint64_t issued) override;
  void look_for_failure() override;
  void release_device(const LaunchLog& log) override;

  // These two answer as of the last update.
  std::uint64_t ended_calls() const { return ended_; }
  bool is_running() const { return is_running_; }

  // The thread with the turn keeps these up to date. On one host, a call's sequence number is its
  // own number plus the offset. Across hosts, a collective takes many calls, and the offset is its
  // sequence number.
  std::atomic<std::uint64_t> sequence_offset;
  std::atomic<std::uint64_t> host_operations{0};

 private:
  std::uint64_t sequence_of(std::uint64_t call) const;
  std::string describe_call_under_way() const;
  void read_report(std::uint64_t issued);
  std::uint64_t launches_after(std::uint64_t call, std::uint64_t known) const;
  void judge_wait();
  void judge_mismatch();
  void judge(LocalRankSet absent, LocalRankSet lost);
  bool publish_refusal();

  Group& group_;
  const KernelLauncher& launcher_;
  const Records& records_;
  ControlPage& control_;
  const kernel::Report& report_;

  std::atomic<std::uint64_t> ended_;
  std::atomic<bool> is_running_{false};
  std::uint64_t begun_ = 0;
  // The latest launch that has begun, and its call.
  std::uint64_t launch_ = 0;
  std::uint64_t launch_call_ = 0;

  std::uint64_t epoch_ = 0;
  // The ranks that had gone before the epoch `gone_epoch_` was given to the kernel.
  LocalRankSet gone_;
  std::uint64_t gone_epoch_ = 0;
  // The kernels' progress, and the first epoch and the time since it was first seen.
  std::uint64_t progress_ = 0;
  std::uint64_t progress_epoch_ = 0;
  Deadline waiting_{Seconds(0)};
  bool has_judged_ = false;
  bool has_error_ = false;
  bool has_released_ = false;
};

}  // namespace yoke::detail
