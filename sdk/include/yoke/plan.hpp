// Work on streams that is recorded once and replayed many times.
#pragma once

#include <yoke/communicator.hpp>

namespace yoke {

namespace detail {
class PlanState;
}

// What `distribute` chose. Yoke may add fields at the end.
struct PlanSummary {
  // For each collective: "direct", "fused" with its neighbours, or "pipelined" through the host.
  std::vector<std::string> algorithms;
  std::size_t workspace_bytes = 0;
  // On which the pipelined ones copy. They are the plan's, and work of yours there holds it up.
  std::vector<Stream> secondary_streams;
};

// A replay has the effect of making the recorded calls again. Recording checks the arguments and
// runs nothing. A Buffer may be freed at any time: the replays that have been enqueued finish with
// it, and `distribute` and later ones are `invalid_argument`. Other memory stays valid for as long
// as the plan is replayed.
//
// For one thread at a time. Different plans may be recorded and replayed on different threads.
class YOKE_API Plan {
 public:
  enum class Event : std::uint64_t {};
  enum class Label : std::uint64_t {};

  // Keeps the rank in the communicator while it lives. After `shrink`, record a new one.
  explicit Plan(Communicator& communicator);
  Plan(Plan&& other) noexcept;
  Plan& operator=(Plan&& other) noexcept;
  // Waits for its replays.
  ~Plan();

  // As Communicator's.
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
  // For the secondary streams of later collectives. Until then each has its main stream's.
  void set_priority(int priority);

  // As Stream's.
  void copy(const Stream& stream, void* destination, const void* source, std::size_t bytes);
  void fill(const Stream& stream, View destination, const void* element);
  Event record(const Stream& stream);
  // Does nothing in a replay that has branched past the event.
  void wait(const Stream& stream, Event event);

  // `launch` puts work on the vendor's stream. If the plugin has none it is given null, and does
  // the work itself. It may run on any thread, and what it throws fails the replay.
  void kernel(const Stream& stream, std::string_view name,
              std::function<void(void* native_stream)> launch);
  // Shows in the trace when the stream comes this far.
  void mark(const Stream& stream, std::string_view name);

  // A label is placed once, before or after the branches to it.
  Label make_label();
  void place(Label label);
  // When all streams have come this far, all go on at `labels[selector]`. The selector is one
  // integer or boolean, in any memory. Ranks may take different ways to the same collectives.
  void branch(ConstView selector, const std::vector<Label>& labels);
  void jump(Label label);

  // Ends the recording. Collective: all ranks have recorded the same collectives, or all get
  // `mismatch`. After an error the plan is as it was. After a success, this does nothing.
  void distribute();
  const PlanSummary& summary() const;

  // Both count as one collective call, unless the plan has none. Each stream's tasks follow its
  // earlier work, and replays follow each other. `replay` blocks. `enqueue` returns at once unless
  // a stream is wrapped, later work on the streams waits for their tasks, and a failure shows as
  // the streams' own.
  void replay();
  void enqueue();

 private:
  YOKE_LOCAL detail::PlanState& state() const;
  std::shared_ptr<detail::PlanState> state_;
};

}  // namespace yoke
