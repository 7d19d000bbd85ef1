// The checks of yoke_check_device that have files of their own. Each throws if a result is wrong.
// If a case takes longer than `deadline`, it says which and ends the process with status 1.
#pragma once

#include <yoke/yoke.hpp>

#include <chrono>

namespace hardware {

// Compares reductions and random fills of many types and shapes with the host's.
void check_kernels(const yoke::Device& device);

// This is collective. Its cases deadlock if a stream that waits for another rank holds up more than
// its own work.
void check_late_rank(yoke::Communicator& world, std::chrono::seconds deadline);

// Checks that whatever is launched on a wrapped stream after an all_reduce sees the result.
void check_wrapped_stream(const yoke::Device& device, std::chrono::seconds deadline);

// Checks that a collective on a stream that cuda or hip is capturing is refused, and does no harm.
void check_capture(const yoke::Device& device, std::chrono::seconds deadline);

// Kills a process whose memory this one has open. It forks, so no device may have been used yet.
void check_killed_exporter(const std::string& name, std::chrono::seconds deadline);

// The next four need the device backend. Those that return a bool say whether
// the times meet their targets.

// Kills a process for which a kernel of this one waits. It forks too.
bool check_release(const std::string& name, std::chrono::seconds deadline);

// Queues many calls on one rank before the other has made its first.
void check_queue(const yoke::Device& device, std::chrono::seconds deadline);

// Captures a call and a plan of two streams into a graph of cuda's or hip's, and replays that.
void check_graph(const yoke::Device& device, std::chrono::seconds deadline);

// Times two threads against the host backend, a bare launch and a copy. It sets YOKE_BACKEND.
bool time_device_backend(const yoke::Device& device, std::size_t largest);

// This is collective. Rank 0 prints the times of all_reduce and of a copy, from 8 bytes to
// `largest`.
void time_all_reduce(yoke::Communicator& world, std::size_t largest);

}  // namespace hardware
