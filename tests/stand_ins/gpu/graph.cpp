#include "gpu/graph.hpp"

#include "engine/engine.hpp"

namespace stand_in::gpu {

bool Graph::ends_in(Nodes last) const {
  for (std::size_t index = nodes.size(); index-- > 0;) {
    if (!last.contains(index)) return false;
    last.insert(nodes[index].dependencies.begin(), nodes[index].dependencies.end());
  }
  return true;
}

ExecutableGraph::ExecutableGraph(Graph graph) : graph_(std::move(graph)) {
  for (const Node& node : graph_.nodes) {
    if (node.stream == graph_.origin || branches_.contains(node.stream)) continue;
    branches_.emplace(node.stream, engine().streams.create(node.device));
  }
}

ExecutableGraph::~ExecutableGraph() {
  for (const auto& [captured, branch] : branches_) engine().streams.destroy(*branch);
}

void ExecutableGraph::launch(Stream& stream) {
  Streams& streams = engine().streams;
  const std::lock_guard lock(mutex_);
  if (last_launch_) streams.wait(stream, last_launch_);
  for (const auto& [captured, branch] : branches_) streams.wait(*branch, streams.record(stream));
  std::vector<std::shared_ptr<const Record>> ends;
  ends.reserve(graph_.nodes.size());
  for (const Node& node : graph_.nodes) {
    Stream& on = node.stream == graph_.origin ? stream : *branches_.at(node.stream);
    for (const std::size_t earlier : node.dependencies) {
      if (graph_.nodes[earlier].stream != node.stream) streams.wait(on, ends[earlier]);
    }
    for (const Streams::Work& work : node.work) streams.enqueue(on, work);
    ends.push_back(streams.record(on));
  }
  for (const auto& [captured, branch] : branches_) streams.wait(stream, streams.record(*branch));
  last_launch_ = streams.record(stream);
}

}  // namespace stand_in::gpu
