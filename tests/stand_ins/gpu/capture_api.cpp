// Both runtimes' calls for stream capture and graphs.
#include <utility>

#include "gpu/api.hpp"

using namespace stand_in;
using namespace stand_in::gpu;

namespace {

CaptureMode checked(API(StreamCaptureMode) mode) {
  require(mode <= API(StreamCaptureModeRelaxed));
  return static_cast<CaptureMode>(mode);
}

}  // namespace

Code API(StreamBeginCapture)(API(Stream_t) stream, API(StreamCaptureMode) mode) {
  return call(
      [&] { begin_capture(stream, device_of(stream), is_blocking(stream), checked(mode)); });
}

Code API(StreamEndCapture)(API(Stream_t) stream, API(Graph_t) * graph) {
  return call([&] {
    out(graph) = nullptr;
    *graph = reinterpret_cast<API(Graph_t)>(new Graph(end_capture(stream)));
  });
}

Code API(GraphDestroy)(API(Graph_t) graph) {
  return call([&] { delete &out(reinterpret_cast<Graph*>(graph)); });
}

Code API(GraphInstantiateWithFlags)(API(GraphExec_t) * executable, API(Graph_t) graph,
                                    unsigned long long flags) {
  return call([&] {
    require(executable != nullptr && graph != nullptr && flags == 0);
    *executable =
        reinterpret_cast<API(GraphExec_t)>(new ExecutableGraph(*reinterpret_cast<Graph*>(graph)));
  });
}

#ifdef STAND_IN_HIP
Code hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t*, char*,
                         size_t) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}
#else
Code cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                          unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}
#endif

Code API(GraphLaunch)(API(GraphExec_t) executable, API(Stream_t) stream) {
  return call([&] {
    ExecutableGraph& graph = out(reinterpret_cast<ExecutableGraph*>(executable));
    check_not_captured(stream);
    submit(stream, [&](Stream& on) { graph.launch(on); });
  });
}

Code API(GraphExecDestroy)(API(GraphExec_t) executable) {
  return call([&] { delete &out(reinterpret_cast<ExecutableGraph*>(executable)); });
}

Code API(StreamIsCapturing)(API(Stream_t) stream, API(StreamCaptureStatus) * status) {
  return call([&] { out(status) = static_cast<API(StreamCaptureStatus)>(capture_status(stream)); });
}

Code API(ThreadExchangeStreamCaptureMode)(API(StreamCaptureMode) * mode) {
  return call([&] {
    const CaptureMode before = std::exchange(thread_capture_mode(), checked(out(mode)));
    *mode = static_cast<API(StreamCaptureMode)>(before);
  });
}
