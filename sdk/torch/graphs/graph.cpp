#include "graphs/graph.hpp"

#include <c10/core/DeviceGuard.h>

#include <fstream>

#if __has_include(<ATen/core/GraphImplInterface.h>)
#include <ATen/core/GraphImplInterface.h>
#endif

#include "device/streams.hpp"
#include "device/target.hpp"
#include "graphs/operators.hpp"
#include "graphs/recording.hpp"

namespace torch_yoke {
namespace {

// This doesn't wait, since the thread that has the graph may need the caller's GIL.
std::unique_lock<std::mutex> lock_graph(std::mutex& mutex) {
  std::unique_lock lock(mutex, std::try_to_lock);
  TORCH_CHECK(lock.owns_lock(), "another thread is using this graph");
  return lock;
}

}  // namespace

Graph::~Graph() {
  try {
    reset();
  } catch (const std::exception& error) {
    TORCH_WARN("a graph was destroyed during its capture, which failed: ", error.what());
  }
}

void Graph::begin_capture(PoolId pool) {
  const auto lock = lock_graph(in_use_);
  TORCH_CHECK(!device_, "this graph has been captured already. Reset it, or make a new one");
  const c10::Stream stream = current_stream_on(-1);
  TORCH_CHECK(stream != default_stream_on(-1),
              "a graph must be captured on a stream other than the default one. It may then be "
              "replayed on any stream");
  if (!Capture::active()) wait_for_device(stream.device_index());
  auto recording = std::make_shared<Recording>(stream);
  Capture::activate(recording);
  recording_ = std::move(recording);
  pool_ = pool != PoolId() ? pool : PoolId(recording_->id(), 0);
  intercept_kernels();
}

void Graph::stop_capturing() {
  const std::shared_ptr<Recording> recording = std::exchange(recording_, nullptr);
  Capture::deactivate();
  std::exception_ptr failure;
  for (const c10::DeviceIndex index : recording->devices_used()) {
    try {
      wait_for_device(index);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
  recording->undo();
  if (failure) std::rethrow_exception(failure);
}

void Graph::end_capture() {
  const auto lock = lock_graph(in_use_);
  TORCH_CHECK(recording_, "capture_end: this graph is not being captured");
  const std::shared_ptr<Recording> recording = recording_;
  stop_capturing();
  recording->finish();
  steps_ = recording->take_steps();
  device_ = recording->origin().device();
}

void Graph::replay() {
  const auto lock = lock_graph(in_use_);
  check_captured("replay");
  const c10::DeviceGuard guard(*device_);  // NOLINT(bugprone-unchecked-optional-access)
  if (const auto capture = Capture::of(current_stream_on(-1)))
    refuse_in_capture(*capture, "a replay", "one graph can't hold another");
  // The operators that a kernel calls in turn have to run as they did in the capture.
  const c10::impl::ExcludeDispatchKeyGuard below(
      c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::autocast_dispatch_keyset |
      c10::python_ks);
  for (const Capture::Step& step : steps_) step.run();
}

void Graph::reset() {
  const auto lock = lock_graph(in_use_);
  steps_.clear();
  device_.reset();
  if (recording_) stop_capturing();
}

void Graph::check_captured(const char* call) const {
  TORCH_CHECK(device_, call, ": this graph has no capture that has ended successfully");
}

Graph::PoolId Graph::pool() const {
  check_captured("pool");
  return pool_;
}

void Graph::dump(const std::string& path) const {
  check_captured("debug_dump");
  std::ofstream file(path);
  for (const Capture::Step& step : steps_) file << step.name << '\n';
  file.close();
  TORCH_CHECK(file, "debug_dump: can't write ", path);
}

bool is_current_stream_capturing() { return Capture::of(current_stream_on(-1)) != nullptr; }

#if __has_include(<ATen/core/GraphImplInterface.h>)
namespace {

// A graph is ready to replay and to dump once its capture has ended. It only ever refuses calls
// that concern its own streams or its device, so the modes of capture don't differ.
class AcceleratorGraph final : public at::GraphImplInterface {
 public:
  void capture_begin(c10::MempoolId_t pool, at::GraphCaptureMode /*mode*/) override {
    graph_.begin_capture(pool);
  }
  void capture_end() override { graph_.end_capture(); }
  void instantiate() override { graph_.check_captured("instantiate"); }
  void replay() override { graph_.replay(); }
  void reset() override { graph_.reset(); }
  c10::MempoolId_t pool() const override { return graph_.pool(); }
  void enable_debug_mode() override {}
  void debug_dump(const std::string& path) override { graph_.dump(path); }

 private:
  Graph graph_;
};

}  // namespace

void register_graphs() {
  at::GraphImplRegistry()->Register(
      c10::DeviceTypeName(kYoke, /*lower_case=*/false),
      [](at::GraphImplArgs /*arguments*/) { return std::make_unique<AcceleratorGraph>(); });
}
#else
void register_graphs() {}
#endif

}  // namespace torch_yoke
