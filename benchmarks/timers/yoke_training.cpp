// Times the reducer and plans. Each mode prints names and figures, a pair on a line.
// Usage: yoke_training layout | in_buckets | own_memory | plan | overlap MIB | hook NAME
#include <yoke/yoke.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <thread>

#include "sim/runtime.h"

namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Work = std::function<void()>;

// In the order of torchvision's model.
std::vector<yoke::Parameter> resnet50() {
  std::vector<yoke::Parameter> parameters;
  const auto add = [&](std::size_t count) {
    parameters.push_back({std::to_string(parameters.size()), count});
  };
  const auto convolve = [&](std::size_t inputs, std::size_t outputs, std::size_t side) {
    for (const std::size_t count : {inputs * outputs * side * side, outputs, outputs}) add(count);
  };
  convolve(3, 64, 7);
  std::size_t inputs = 64;
  for (std::size_t width = 64; const int blocks : {3, 4, 6, 3}) {
    for (int block = 0; block < blocks; ++block) {
      convolve(inputs, width, 1);
      convolve(width, width, 3);
      convolve(width, 4 * width, 1);
      if (block == 0) convolve(inputs, 4 * width, 1);
      inputs = 4 * width;
    }
    width *= 2;
  }
  add(inputs * 1000);
  add(1000);
  return parameters;
}

// Of nine runs, each timed by its slowest rank, after two that warm up.
double median_seconds(yoke::Communicator& world, const Work& prepare, const Work& work) {
  std::array<double, 11> times{};
  for (double& time : times) {
    prepare();
    world.barrier();
    const auto start = Clock::now();
    work();
    time = Seconds(Clock::now() - start).count();
  }
  world.all_reduce({times.data(), times.size(), yoke::DType::f64}, yoke::Op::max);
  std::sort(times.begin() + 2, times.end());
  return times[6];
}

void print(const yoke::Communicator& world, const char* name, double figure) {
  if (world.rank() == 0) std::printf("%s %.4f\n", name, figure);
}

void require_all(yoke::View view, float value) {
  const auto* first = static_cast<const float*>(view.data);
  if (std::count(first, first + view.count, value) != std::ssize(std::span(first, view.count)))
    throw std::runtime_error("a wrong result");
}

void time_reducer(yoke::Communicator& world, const std::string& mode,
                  const yoke::CommunicationHook& hook) {
  std::vector<yoke::Parameter> parameters = resnet50();
  std::vector<std::vector<float>> own;
  for (yoke::Parameter& parameter : parameters) {
    if (mode == "own_memory") parameter.gradient = own.emplace_back(parameter.count).data();
  }
  yoke::Reducer reducer(world, parameters);
  if (hook) reducer.register_hook(hook);
  const auto write_gradients = [&] {
    reducer.begin_step();
    for (std::size_t index = parameters.size(); index-- > 0;) {
      std::fill_n(static_cast<float*>(reducer.gradient(index).data), parameters[index].count,
                  2 * world.rank() + 1);
    }
  };
  const double seconds = median_seconds(world, write_gradients, [&] {
    for (std::size_t index = parameters.size(); index-- > 0;) reducer.mark_ready(index);
    reducer.end_step().wait();
  });
  for (std::size_t index = 0; index < parameters.size(); ++index)
    require_all(reducer.gradient(index), static_cast<float>(world.size()));
  if (mode != "layout") return print(world, "milliseconds", 1e3 * seconds);
  for (const auto& bucket : reducer.buckets()) {
    for (const std::size_t index : bucket)
      std::printf("%zu%c", parameters[index].count, index == bucket.back() ? '\n' : ',');
  }
}

void time_plan(yoke::Communicator& world) {
  constexpr int kRepeats = 200;
  std::vector<yoke::Buffer> buffers;
  std::vector<yoke::View> views;
  yoke::Plan plan(world);
  for (int i = 0; i < 100; ++i) {
    // With gaps, so that the plan can't pack them in one copy.
    views.emplace_back(buffers.emplace_back(world.device().allocate(512)).data(), 64,
                       yoke::DType::f32);
    plan.all_reduce(world.device().default_stream(), views.back(), yoke::Op::sum);
  }
  plan.distribute();
  const auto time = [&](const char* name, const Work& reduce) {
    const double seconds = median_seconds(
        world, [] {},
        [&] {
          for (int repeat = 0; repeat < kRepeats; ++repeat) {
            for (const yoke::View& view : views) std::fill_n(static_cast<float*>(view.data), 64, 1);
            reduce();
          }
        });
    for (const yoke::View& view : views) require_all(view, static_cast<float>(world.size()));
    print(world, name, 1e6 * seconds / kRepeats);
  };
  time("calls", [&] {
    for (const yoke::View& view : views) world.all_reduce(view, yoke::Op::sum);
  });
  time("replay", [&] { plan.replay(); });
}

void sleeping_kernel(void* until) {
  std::this_thread::sleep_until(*static_cast<Clock::time_point*>(until));
}

// Each gradient's kernel takes time in proportion to its size. It sleeps, since a real device's
// would leave the host's processors free.
void time_overlap(yoke::Communicator& world, std::size_t limit) {
  const auto& runtime = *static_cast<const SimRuntime*>(world.device().extension("sim.runtime"));
  const std::vector<yoke::Parameter> parameters = resnet50();
  const yoke::Stream stream = world.device().create_stream();
  yoke::Reducer reducer(world, parameters, {1 << 20, limit});
  double elements = 0;
  for (const yoke::Parameter& parameter : parameters)
    elements += static_cast<double>(parameter.count);
  std::vector<Clock::time_point> ends(parameters.size());

  const auto time = [&](double compute, yoke::Reducer::Step step) {
    return median_seconds(
        world, [&] { reducer.begin_step(step); },
        [&] {
          Clock::time_point end = Clock::now();
          for (std::size_t index = parameters.size(); index-- > 0;) {
            end += std::chrono::duration_cast<Clock::duration>(
                Seconds(compute * static_cast<double>(parameters[index].count) / elements));
            ends[index] = end;
            runtime.launch(stream.native_handle(), sleeping_kernel, &ends[index]);
            reducer.mark_ready(index, stream);
          }
          reducer.end_step(stream).wait();
          stream.synchronize();
        });
  };
  const double transfer = time(0, yoke::Reducer::Step::reduce);
  print(world, "transfer", 1e3 * transfer);
  print(world, "compute", 1e3 * time(transfer, yoke::Reducer::Step::accumulate));
  print(world, "both", 1e3 * time(transfer, yoke::Reducer::Step::reduce));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string mode = argc > 1 ? argv[1] : "";
  const std::string detail = argc > 2 ? argv[2] : "";
  yoke::Communicator world =
      yoke::Communicator::from_environment(yoke::device(mode == "overlap" ? "sim" : "cpu"));
  if (mode == "plan") {
    time_plan(world);
  } else if (mode == "overlap") {
    time_overlap(world, std::stoul(detail) << 20);
  } else {
    time_reducer(world, mode,
                 detail == "fp16"   ? yoke::fp16_hook
                 : detail == "bf16" ? yoke::bf16_hook
                                    : nullptr);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
