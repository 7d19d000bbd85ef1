// Collectives and messages among the ranks of a job.
#pragma once

#include <yoke/device.hpp>
#include <yoke/request.hpp>
#include <yoke/store.hpp>
#include <yoke/stream.hpp>
#include <yoke/view.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yoke {

namespace detail {
class CommunicatorState;
}

// The number of elements in each rank's block of a buffer. The blocks lie in rank order with no
// gaps. An empty list means that all blocks have the same size.
using Counts = std::vector<std::size_t>;

inline constexpr int any_source = -1;

// Who carries out a communicator's collectives on device memory.
enum class Backend : std::uint8_t {
  host,          // A host thread drives each call.
  device,        // Each call is one kernel on its stream.
  hierarchical,  // Kernels reduce within each host, and a host thread takes the results across.
  vendor         // The vendor's collective library does.
};
YOKE_API const char* name_of(Backend backend) noexcept;

// The order in which sums and products of floats combine the ranks' data.
enum class ReductionOrder : std::uint8_t {
  tree,  // Yoke's fixed tree, which gives the same bits on every backend.
  any    // The vendor backend may use its library's order, and round at each step.
};

struct Send {
  ConstView data;
  int destination;
  int tag = 0;
};

struct Recv {
  View data;
  int source;  // A rank, or any_source.
  int tag = 0;
};

struct JoinOptions {
  // A framework that doesn't know its device yet leaves this empty. The communicator then begins on
  // the cpu device. After the first collective in which all ranks pass memory that the host can't
  // address, it has that memory's device, and the backend that suits it.
  std::optional<Device> device = {};
  // Errors call the communicator by this name.
  std::string name = "world";
  // These are as for `set_timeout`, and apply to joining too. Without them, YOKE_TIMEOUT applies.
  std::optional<double> timeout = {};
  const char* timeout_name = "the timeout of from_store";
};

// Every rank makes the same collective calls in the same order, with the same counts, type,
// operation and root; otherwise all get `mismatch` and no output is written. Ranks may differ in
// where their memory is, and in whether they use the blocking form.
//
// The first error is sticky: every later call throws it, on every rank, until `shrink` gives a new
// communicator. The exceptions are a collective that all ranks reject as `invalid_argument`, and a
// mismatch between a send and its receive. After any error but `mismatch`, outputs are undefined.
//
// Each call that takes a stream checks its arguments and returns at once. It begins when the stream
// has finished its earlier work, and later work waits for it. As with the stream's own calls, a
// Buffer may be freed at once, and other memory stays valid until the call has ended. On a stream
// from `Device::wrap_stream` the call blocks, unless the device carries it out by itself. The
// device backend's calls can also be captured into a graph, and then return an empty Request.
//
// Any thread may call anything here. Collectives run in the order of the calls, whatever their
// streams, and sends and receives run beside them.
class YOKE_API Communicator {
 public:
  // Joins the ranks that the launcher started. This is a collective call, and gives a new
  // communicator each time. A program started with no launcher is a world of one. In a replacement
  // that `yoke run --respawn` has started, it waits until the running ranks call `grow`.
  static Communicator from_environment(const Device& device);
  // Joins with several ranks in this process, one for each device. Each is to be used by a thread
  // or a stream of its own. Ranks are numbered by process, and then in the order of `devices`.
  static std::vector<Communicator> from_environment(const std::vector<Device>& devices);
  // Makes one rank for each device, all within this process, and ignores any launcher. This is like
  // ncclCommInitAll.
  static std::vector<Communicator> for_threads(const std::vector<Device>& devices);
  // Joins `size` ranks that share a store. This is a collective call, and gives a new communicator
  // each time; one store serves any number of them, one after another. The store is used only
  // during the call. A `timeout` in seconds takes the place of YOKE_TIMEOUT, for joining too.
  static Communicator from_store(const Device& device, KeyValueStore& store, int rank, int size,
                                 std::optional<double> timeout = {});
  static Communicator from_store(KeyValueStore& store, int rank, int size,
                                 const JoinOptions& options = {});
  // Joins the ranks of another library. `all_gather` puts each rank's `bytes` bytes from `mine`
  // into `all`, in rank order, and blocks until it has. Every rank calls it equally often, on this
  // thread and only during this call, so a rank waits for another as long as that function does.
  static Communicator from_all_gather(
      const Device& device, int rank, int size,
      std::function<void(const void* mine, void* all, std::size_t bytes)> all_gather);
  // Joins as a newcomer with that rank, once the ranks of a running job call `grow` with the same
  // store and secret. If a grow fails, it waits for the next. `timeout` is as for `from_store`.
  static Communicator from_running_job(const Device& device, KeyValueStore& store,
                                       std::string_view secret, int rank,
                                       std::optional<double> timeout = {});

  Communicator(Communicator&& other) noexcept;
  Communicator& operator=(Communicator&& other) noexcept;
  // The destructor waits for nobody. The rank leaves once its calls on streams have ended and it
  // has no Rendezvous. Other ranks' calls that still need it then fail with `peer_failed`.
  ~Communicator();

  int rank() const;
  int size() const;
  Device device() const;
  // All ranks have the same.
  Backend backend() const;
  // Returns the name that error messages use. A long one is abridged in the middle.
  const std::string& name() const;
  // Sets how long this rank waits for another. The default is YOKE_TIMEOUT, or the timeout of the
  // parent communicator. Shortening it doesn't affect the sends and receives that are under way.
  void set_timeout(double seconds);
  // Errors say that `name` has passed, such as "the job's timeout". It must be a string literal.
  void set_timeout(double seconds, const char* name);
  // Applies to later calls. The default is `tree`, or the order of the parent communicator. With
  // the vendor backend, a reduction fails with `mismatch` unless all ranks have set the same.
  void set_reduction_order(ReductionOrder order);

  // Gives every rank the reduction of all ranks' data. The bits depend only on the data and the
  // order of the ranks. An input and an output must be the same memory, or not overlap.
  void all_reduce(View data, ReduceOp op);
  void all_reduce(ConstView input, View output, ReduceOp op);
  // Gives the reduction to the root alone. Other ranks' outputs are ignored.
  void reduce(ConstView input, View output, ReduceOp op, int root);
  // Copies the root's data to every other rank.
  void broadcast(View data, int root);
  // Returns when every rank has called it.
  void barrier();

  // In these four, one buffer has a block for each rank. The other is one block long, and either is
  // this rank's block of the first or doesn't overlap the first. All ranks pass the same counts.
  // With a root, the other ranks' longer buffers are ignored.
  void reduce_scatter(ConstView input, View output, ReduceOp op, const Counts& counts = {});
  void all_gather(ConstView input, View output, const Counts& counts = {});
  void gather(ConstView input, View output, int root, const Counts& counts = {});
  void scatter(ConstView input, View output, int root, const Counts& counts = {});
  // Block j of rank i's input becomes block i of rank j's output. The input and the output must not
  // overlap. Either all ranks pass both counts, each its own, or none does.
  void all_to_all(ConstView input, View output, const Counts& input_counts = {},
                  const Counts& output_counts = {});

  // A send ends when its receive has the data, so both learn if they differ in count or type. Those
  // with the same two ranks and tag are matched in the order in which they begin. On a stream, a
  // call begins when the stream reaches it. `recv` returns the source.
  void send(ConstView data, int destination, int tag = 0);
  int recv(View data, int source, int tag = 0);
  // Runs all the sends and receives at once, as an NCCL group does, so their order can't deadlock.
  // Returns each receive's source. A send may overlap receives, and carries what was there before.
  // Two receives must not overlap.
  std::vector<int> exchange(const std::vector<Send>& sends, const std::vector<Recv>& recvs);
  // These begin at once and on no stream, like MPI_Isend and MPI_Irecv, and many may be under way.
  // A thread of the communicator's moves the data and runs the callbacks. A Buffer may be freed at
  // once, and other memory must stay valid until they end.
  Request start_send(ConstView data, int destination, int tag = 0);
  Request start_recv(View data, int source, int tag = 0);

  // These are collective calls. The ranks with the same colour form a communicator, in the order of
  // their keys and then of their ranks here. An error in one communicator doesn't reach another.
  [[nodiscard]] Communicator split(int colour, int key = 0);
  [[nodiscard]] Communicator duplicate();

  Request all_reduce(const Stream& stream, View data, ReduceOp op);
  Request all_reduce(const Stream& stream, ConstView input, View output, ReduceOp op);
  Request reduce(const Stream& stream, ConstView input, View output, ReduceOp op, int root);
  Request broadcast(const Stream& stream, View data, int root);
  Request barrier(const Stream& stream);
  Request reduce_scatter(const Stream& stream, ConstView input, View output, ReduceOp op,
                         const Counts& counts = {});
  Request all_gather(const Stream& stream, ConstView input, View output, const Counts& counts = {});
  Request gather(const Stream& stream, ConstView input, View output, int root,
                 const Counts& counts = {});
  Request scatter(const Stream& stream, ConstView input, View output, int root,
                  const Counts& counts = {});
  Request all_to_all(const Stream& stream, ConstView input, View output,
                     const Counts& input_counts = {}, const Counts& output_counts = {});
  Request send(const Stream& stream, ConstView data, int destination, int tag = 0);
  Request recv(const Stream& stream, View data, int source, int tag = 0);
  Request exchange(const Stream& stream, const std::vector<Send>& sends,
                   const std::vector<Recv>& recvs);
  Request split(const Stream& stream, std::optional<Communicator>& result, int colour, int key = 0);
  Request duplicate(const Stream& stream, std::optional<Communicator>& result);

  // Call this in place of a collective whose arguments the caller has found to be bad. Unless all
  // ranks refuse it, they get `invalid_argument` with this rank and this reason.
  void refuse(std::string_view reason);
  // Throws the communicator's error, if it has one. That is how a failure shows in a replayed
  // graph, or on a stream that is waited for with the vendor's own call.
  void check() const;
  // Sets a function that runs once, on a thread of its own, when a communicator that doesn't have
  // the host backend fails. The kernels that have failed hold their streams until it returns, so it
  // must not wait for those. It is for a framework that waits with the vendor's own calls, and so
  // has to learn of the failure before its user can read an undefined result. For the same
  // reason, the device backend's later calls on wrapped streams send nothing once `abort` has
  // returned.
  void before_release(std::function<void(const Error& error)> handler);
  // Gives every rank's calls `aborted` with this reason, unless there is an error already.
  void abort(std::string_view reason);
  // Fails the communicator as an enqueued call does if earlier work on its stream has failed with
  // `cause`. A cause that names no rank counts as this rank's own failure. A death gives
  // `peer_failed` if a rank of this communicator has died, and any other gives `aborted` and no
  // rank.
  void abort(const Error& cause);

  // Ends this communicator, and gives the ranks that call it a new one, in their old order. They
  // all agree on it. It leaves out ranks that have died or left, those that a `timeout` named
  // unless they come at once, and any that don't come within the timeout. These get
  // `failed_precondition` if they call it later. The result may hold a rank that has only just
  // died, which its first call finds out.
  [[nodiscard]] Communicator shrink();
  // Also leaves out the `excluded` ranks, as ncclCommShrink does. They don't call it, and all
  // others pass the same list. `parent_ranks` gives the result. A bad list throws, and doesn't end
  // this communicator.
  [[nodiscard]] Communicator shrink(const std::vector<int>& excluded);
  // Ends this communicator, and returns one of `size` ranks. This is a collective call. Each rank
  // gets the number that it had before any `shrink`, and newcomers take the free numbers. It
  // returns on all ranks that survive it, or on none. After an error, call `shrink` and try again.
  //
  // In the first form, the newcomers are the replacements of `yoke run --respawn`, and the error is
  // `unavailable` if none will come. In the second they call `from_running_job`. The secret is at
  // least 16 random bytes, and the store is used only during the call.
  [[nodiscard]] Communicator grow(int size);
  [[nodiscard]] Communicator grow(int size, KeyValueStore& store, std::string_view secret);
  // Returns each rank's number in the communicator that this one was made from, which is -1 for a
  // newcomer. The list is empty if there was no such communicator.
  const std::vector<int>& parent_ranks() const;
  // After `shrink`, returns the number of the parent's first collective that not all of these ranks
  // finished, counted from 1. Otherwise it returns 0.
  std::uint64_t first_unfinished() const;

 private:
  friend class detail::CommunicatorState;
  YOKE_LOCAL explicit Communicator(std::shared_ptr<detail::CommunicatorState> state);
  YOKE_LOCAL detail::CommunicatorState& state() const;
  std::shared_ptr<detail::CommunicatorState> state_;
};

}  // namespace yoke
