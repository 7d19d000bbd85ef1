// The checks of scripts/check-hardware that need no vendor's library. SECONDS is the time that a
// case has if it could deadlock.
#include <yoke/program.hpp>

#include <cstdlib>
#include <span>

#include "checks.hpp"
#include "measure.hpp"
#include "threads.hpp"

namespace {

using namespace hardware;
using yoke::ConstView;
using yoke::DType;
using yoke::Op;
using yoke::View;

constexpr double kBandwidthTarget = 0.85;
constexpr int kNotOffered = 4;

constexpr const char* kUsage = R"(Usage: yoke_check_device CHECK ARGUMENT...
  list                     a line for each device
  compiler DEVICE          exits with 4 if the device can't compile programs
  backend DEVICE           exits with 4 unless two ranks on it get the device backend
  kernels DEVICE           reductions and random fills of many shapes
  ranks SECONDS DEVICE...  all_reduce under `yoke run`, with one device for each rank
  sums BACKEND DEVICE...   the same on that backend, with no rank that is late
  wrapped SECONDS DEVICE   work on a wrapped stream after an all_reduce
  capture SECONDS DEVICE   an all_reduce on a stream that is being captured
  exporter SECONDS DEVICE  an all_reduce with a process that is killed
  release SECONDS DEVICE   the same with a kernel that waits for that process
  queue SECONDS DEVICE     1,000 calls behind a late rank
  graph SECONDS DEVICE     replays of a graph with a call and a plan
  targets DEVICE MIB       the device backend's times against their targets
  bandwidth DEVICE MIB     the reduce kernel against the device's own copy
  threads DEVICE MIB       the times of all_reduce between two threads
  processes DEVICE MIB     the same under `yoke run`
)";

// Each line has the device, "accelerator" or "host", the UUID, the PCI address, the optional hooks
// and the name. This allocates nothing on any device.
void list() {
  const auto word = [](const std::string& text) { return text.empty() ? "-" : text.c_str(); };
  for (const yoke::FoundPlugin& found : yoke::find_plugins()) {
    try {
      for (int index = 0; found.hooks && index < found.hooks->device_count(); ++index) {
        const yoke::Device device = found.hooks->device(index);
        const yoke::DeviceInfo& info = device.info();
        std::string hooks = ",";
        for (const std::string& hook : info.vendor_hooks) hooks += hook + ",";
        std::printf("%s %s %s %s %s %s\n", device.name().c_str(),
                    info.runs_on_host ? "host" : "accelerator", word(info.uuid),
                    word(info.pci_address), hooks.c_str(), info.name.c_str());
      }
    } catch (const yoke::Error& error) {
      std::printf("No device: %s\n", error.what());
    }
  }
}

bool has_device_backend(const yoke::Device& device) try {
  return yoke::Communicator::for_threads({device, device})[0].backend() == yoke::Backend::device;
} catch (const yoke::Error& error) {
  if (error.code() != yoke::ErrorCode::unsupported) throw;
  std::printf("%s\n", error.what());
  return false;
}

// `more` runs after the sums.
void ranks(std::span<char* const> devices, const std::function<void(yoke::Communicator&)>& more) {
  const char* number = std::getenv("YOKE_RANK");
  const std::size_t rank = number != nullptr ? std::stoul(number) : 0;
  if (rank >= devices.size()) throw std::runtime_error("there are more ranks than devices");
  const yoke::Device device = yoke::device(devices[rank]);
  const yoke::Stream host = yoke::device("cpu").default_stream();
  const yoke::Stream stream = device.create_stream();
  yoke::Communicator world = yoke::Communicator::from_environment(device);
  for (const DType type : {DType::f32, DType::bf16}) {
    for (const std::size_t count : {1, 5000, 1'000'003}) {
      const std::size_t bytes = count * size_of(type);
      std::vector<yoke::Buffer> inputs;
      std::vector<ConstView> sources;
      for (int other = 0; other < world.size(); ++other) {
        const View input{inputs.emplace_back(host.device().allocate(bytes)).data(), count, type};
        yoke::Generator(other).normal(input);
        sources.emplace_back(input);
      }
      host.reduce({inputs[0].data(), count, type}, sources, Op::sum);
      host.synchronize();

      const std::string what = std::to_string(count) + " of " + std::string(name_of(type));
      const yoke::Buffer buffer = device.allocate(bytes);
      const View data{buffer.data(), count, type};
      yoke::Generator(rank).normal(data);
      world.all_reduce(data, Op::sum);
      require_same(inputs[0].data(), data.data, bytes, "all_reduce of " + what);
      yoke::Generator(rank).normal(data, 0, 1, stream);
      world.all_reduce(stream, data, Op::sum);
      stream.synchronize();
      require_same(inputs[0].data(), data.data, bytes, "all_reduce on a stream of " + what);
    }
  }
  more(world);
  world.barrier();
  std::printf("rank %zu on %s has the host's bits\n", rank, device.name().c_str());
}

// Bandwidth counts the bytes read and those written.
int bandwidth(const yoke::Device& device, std::size_t bytes) {
  const yoke::Stream stream = device.create_stream();
  const std::array buffers = {device.allocate(bytes), device.allocate(bytes),
                              device.allocate(bytes)};
  bool met = true;
  for (const DType type : {DType::f32, DType::bf16, DType::f16}) {
    const auto view = [&](int i) { return View{buffers[i].data(), bytes / size_of(type), type}; };
    for (const int i : {1, 2}) yoke::Generator(i).uniform(view(i), -1, 1, stream);
    const std::array<ConstView, 2> sources = {view(1), view(2)};
    const double copy = seconds_of(stream, [&] { stream.copy(view(0).data, view(1).data, bytes); });
    const double sum = seconds_of(stream, [&] { stream.reduce(view(0), sources, Op::sum); });
    const std::string what = "sum of two " + std::string(name_of(type));
    met &= compare(what.c_str(), gigabytes_per_second(3 * bytes, sum), "copy",
                   gigabytes_per_second(2 * bytes, copy), kBandwidthTarget);
  }
  return met ? 0 : kBelowTarget;
}

}  // namespace

int main(int argc, char** argv) try {
  write_whole_lines();
  const std::string check = argc > 1 ? argv[1] : "";
  const auto deadline = [&] { return std::chrono::seconds(std::stoi(argv[2])); };
  if (check == "list" && argc == 2) {
    list();
  } else if (check == "compiler" && argc == 3) {
    return yoke::compiler_of(yoke::device(argv[2])) ? 0 : kNotOffered;
  } else if (check == "backend" && argc == 3) {
    return has_device_backend(yoke::device(argv[2])) ? 0 : kNotOffered;
  } else if (check == "kernels" && argc == 3) {
    check_kernels(yoke::device(argv[2]));
  } else if (check == "ranks" && argc > 3) {
    ranks({argv + 3, argv + argc},
          [&](yoke::Communicator& world) { check_late_rank(world, deadline()); });
  } else if (check == "sums" && argc > 3) {
    ranks({argv + 3, argv + argc},
          [&](yoke::Communicator& world) { require_backend(world, argv[2]); });
  } else if (check == "wrapped" && argc == 4) {
    check_wrapped_stream(yoke::device(argv[3]), deadline());
  } else if (check == "capture" && argc == 4) {
    check_capture(yoke::device(argv[3]), deadline());
  } else if (check == "exporter" && argc == 4) {
    check_killed_exporter(argv[3], deadline());
  } else if (check == "release" && argc == 4) {
    return check_release(argv[3], deadline()) ? 0 : kBelowTarget;
  } else if (check == "queue" && argc == 4) {
    check_queue(yoke::device(argv[3]), deadline());
  } else if (check == "graph" && argc == 4) {
    check_graph(yoke::device(argv[3]), deadline());
  } else if (check == "targets" && argc == 4) {
    return time_device_backend(yoke::device(argv[2]), mebibytes(argv[3])) ? 0 : kBelowTarget;
  } else if (check == "bandwidth" && argc == 4) {
    return bandwidth(yoke::device(argv[2]), mebibytes(argv[3]));
  } else if (check == "threads" && argc == 4) {
    on_two_threads(yoke::device(argv[2]),
                   [&](yoke::Communicator& world) { time_all_reduce(world, mebibytes(argv[3])); });
  } else if (check == "processes" && argc == 4) {
    yoke::Communicator world = yoke::Communicator::from_environment(yoke::device(argv[2]));
    time_all_reduce(world, mebibytes(argv[3]));
  } else {
    std::fputs(kUsage, stderr);
    return kBadUsage;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
