// Tests whose body runs on every rank of a real job.
#pragma once

#include <yoke/yoke.hpp>

#include <functional>

#include "support/catch.hpp"

namespace yoke::test {

struct Job {
  int ranks;
  int lost = 0;  // How many are expected never to reach the end of the body.
};

// Starts this test case again as each rank under `yoke run --keep-going`, where only this call's
// `body` runs. So a test case may call it in a loop, but has no sections and no other effects.
void on_each_process(Job job, const std::function<void(int rank)>& body);
// The same, with a communicator on the cpu device.
void on_each_rank(Job job, const std::function<void(Communicator& world)>& body);

// A further communicator, with its own timeout.
Communicator join(const char* timeout = "120");

}  // namespace yoke::test
