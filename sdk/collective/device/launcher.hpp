// Launches the collectives' kernel for one rank.
#pragma once

#include "collective/device/program.hpp"
#include "collective/device/records.hpp"
#include "collective/device/window.hpp"
#include "collective/operation.hpp"

namespace yoke::detail {

// The local ranks' windows as this rank's device has opened them, and what all have agreed on.
struct KernelLauncher {
  KernelLauncher(Group& group, DeviceContext& owner);

  Driver& driver() const { return device.driver; }
  ControlPage& control() const { return window->control; }
  // Whether every rank's kernel computes that exactly.
  bool can_compute(const Operation& call) const;
  // The number of calls that all groups have ended, as of the control page's last `pull`.
  std::uint64_t ended_calls() const;

  // Completes the parameters, and calls the launch hook. An empty buffer may be anywhere.
  void launch(YokeStream plugin_stream, kernel::Parameters& parameters, const PointerInfo& input,
              const PointerInfo& output) const;

  DeviceContext& device;
  const Records records;
  const std::uint32_t rank;
  const std::uint32_t ranks;
  std::uint32_t groups = 1;
  std::uint32_t slot_bytes = 0;
  bool has_f64 = false;
  bool divides_exactly = false;
  CollectiveProgram program;

  std::shared_ptr<Window> window;
  std::vector<YokePointer> windows;  // One for each local rank.
  // These keep `windows` valid.
  std::vector<std::shared_ptr<const void>> opened;

  // Blocking calls run here. It is declared last, so that its work ends first.
  Stream stream;
};

}  // namespace yoke::detail
