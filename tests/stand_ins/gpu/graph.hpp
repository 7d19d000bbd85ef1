// Graphs, which stream capture builds and which can then be launched any number of times.
#pragma once

#include <set>
#include <vector>

#include "engine/streams.hpp"

namespace stand_in::gpu {

// These are indices into a graph's nodes.
using Nodes = std::set<std::size_t>;

struct Node {
  void* stream;  // This is the stream on which it was captured.
  int device;
  std::vector<Streams::Work> work;
  Nodes dependencies;
};

struct Graph {
  void* origin = nullptr;
  std::vector<Node> nodes;  // Each node comes after its dependencies.

  // Whether every node is one of `last`, or something that those depend on.
  bool ends_in(Nodes last) const;
};

// It has a copy of its graph. Destroying it doesn't wait for its launches, which still run.
class ExecutableGraph {
 public:
  explicit ExecutableGraph(Graph graph);
  ExecutableGraph(const ExecutableGraph&) = delete;
  ExecutableGraph& operator=(const ExecutableGraph&) = delete;
  ~ExecutableGraph();

  // A launch follows the stream's earlier work and this graph's earlier launches. Nodes of
  // different streams run at the same time unless they depend on each other.
  void launch(Stream& stream);

 private:
  const Graph graph_;
  std::map<void*, std::shared_ptr<Stream>> branches_;
  std::mutex mutex_;
  std::shared_ptr<const Record> last_launch_;
};

}  // namespace stand_in::gpu
