// Work on streams that is recorded once and replayed many times.
#pragma once

#include <yoke/communicator.hpp>

namespace yoke {

namespace detail {
class PlanState;
}

// What `distribute` chose. Yoke may add fields at the end.
struct PlanSummary {
  // For each collective, one of "direct", "fused" (with adjacent collectives) and "pipelined"
  // (through the host).
  std::vector<std::string> algorithms;
  std::size_t workspace_bytes = 0;
  // The pipelined collectives copy on these streams. They belong to the plan, and other work on
  // them delays it.
  std::vector<Stream> secondary_streams;
};

// A replay has the effect of making the recorded calls again. Recording checks the arguments and
// runs nothing. A Buffer may be freed at any time: replays that are already enqueued finish with
// it, while `distribute` and later replays throw `invalid_argument`. Other memory must stay valid
// for as long as the plan is replayed.
//
// A plan is not thread-safe, but different plans may be recorded and replayed on different threads.
class YOKE_API Plan {
 public:
  enum class Event : std::uint64_t {};
  enum class Label : std::uint64_t {};

  // The plan keeps its rank in the communicator while it lives. After `shrink`, record a new plan.
  explicit Plan(Communicator& communicator);
  Plan(Plan&& other) noexcept;
  Plan& operator=(Plan&& other) noexcept;
  // Waits for its replays.
  ~Plan();

  // These record the Communicator's calls of the same names.
  void all_reduce(const Stream& stream, View data, ReduceOp op);
  void all_reduce(const Stream& stream, ConstView input, View output, ReduceOp op);
  void reduce(const Stream& stream, ConstView input, View output, ReduceOp op, int root);
  void broadcast(const Stream& stream, View data, int root);
  void barrier(const Stream& stream);
  void reduce_scatter(const Stream& stream, ConstView input, View output, ReduceOp op,
                      const Counts& counts = {});
  void all_gather(const Stream& stream, ConstView input, View output, const Counts& counts = {});
  void gather(const Stream& stream, ConstView input, View output, int root,
              const Counts& counts = {});
  void scatter(const Stream& stream, ConstView input, View output, int root,
               const Counts& counts = {});
  void all_to_all(const Stream& stream, ConstView input, View output,
                  const Counts& input_counts = {}, const Counts& output_counts = {});
  // Sets the priority of the secondary streams of later collectives. By default each has that of
  // its main stream.
  void set_priority(int priority);

  // These record the Stream's calls of the same names.
  void copy(const Stream& stream, void* destination, const void* source, std::size_t bytes);
  void fill(const Stream& stream, View destination, const void* element);
  Event record(const Stream& stream);
  // Does nothing in a replay that has branched past the event.
  void wait(const Stream& stream, Event event);

  // `launch` puts work on the vendor's stream. If the plugin has none it is given null, and does
  // the work itself. It may run on any thread, and what it throws fails the replay.
  void kernel(const Stream& stream, std::string_view name,
              std::function<void(void* native_stream)> launch);
  // Adds a mark to the trace when the stream reaches this point.
  void mark(const Stream& stream, std::string_view name);

  // A label is placed once, before or after the branches to it.
  Label make_label();
  void place(Label label);
  // When all streams have reached this point, all continue at `labels[selector]`. The selector is
  // one integer or boolean, in any memory. Ranks may take different paths to the same collectives.
  void branch(ConstView selector, const std::vector<Label>& labels);
  void jump(Label label);

  // Ends the recording. This is a collective call: all ranks must have recorded the same
  // collectives, or all get `mismatch`. After an error the plan is as it was. After a success,
  // another call does nothing.
  void distribute();
  const PlanSummary& summary() const;

  // Both count as one collective call, unless the plan has no collective. Each stream's tasks
  // follow its earlier work, and replays follow each other. `replay` blocks. `enqueue` returns at
  // once, unless a stream is wrapped and the plan needs the host. Later work on the streams waits
  // for their tasks, and a failure shows as the streams' own. If one of the streams is being
  // captured, `enqueue` puts the whole plan into the graph, or throws if it needs the host.
  void replay();
  void enqueue();

 private:
  YOKE_LOCAL detail::PlanState& state() const;
  std::shared_ptr<detail::PlanState> state_;
};

}  // namespace yoke
