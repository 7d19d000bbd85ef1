// Averaging gradients over the ranks while the backward pass goes on.
#pragma once

#include <yoke/communicator.hpp>

#include <span>

namespace yoke {

namespace detail {
class ReducerState;
}

struct Parameter {
  std::string name;
  std::size_t count = 0;
  DType type = DType::f32;  // This must be a real or complex float type.
  // The caller's own memory for the gradient, which also receives the average. If this is null, the
  // gradient lives in its bucket. No two may overlap. A Buffer that is freed lasts as long as the
  // reducer.
  void* gradient = nullptr;
  // The device of the parameter's bucket. By default it is that of `gradient`, or else the
  // communicator's.
  std::optional<Device> device = {};
};

// Gradients of one type and device, with no gaps between them. A bucket is valid until its request
// has ended. Yoke may add fields at the end.
struct Bucket {
  Communicator& communicator;  // The reducer's own, with the same ranks as the user's.
  Stream stream;               // Work on this stream is ordered after the gradients.
  View data;
  std::size_t index;  // Buckets are numbered in the order in which they are launched.
  bool is_last;
  std::span<const std::size_t> parameters;
};

// Turns the bucket's data into the result, which is there when both the request and the bucket's
// stream have ended. Hooks run on a thread of the reducer's, each after the previous one has its
// result. So a hook may block, and may chain collectives on the stream or with `then`. What it
// throws fails the step on all ranks.
using CommunicationHook = std::function<Request(const Bucket& bucket)>;

// Divides by the number of ranks, and then sums.
YOKE_API Request all_reduce_hook(const Bucket& bucket);
// These send f32 buckets in 16 bits, and others as they are.
YOKE_API Request fp16_hook(const Bucket& bucket);
YOKE_API Request bf16_hook(const Bucket& bucket);

// A reducer's collectives run concurrently with the communicator's own, but an error in either
// fails both. After `shrink` or `grow`, make a new reducer. Any thread may call anything here.
class YOKE_API Reducer {
 public:
  enum class Step { reduce, accumulate };

  // This is a collective call. All ranks pass the same names, counts, types and limits, or all get
  // `mismatch`. A bucket closes when it reaches its limit in bytes. Limits are taken in turn, and
  // the last repeats.
  Reducer(Communicator& communicator, std::vector<Parameter> parameters,
          std::vector<std::size_t> bucket_limits = {1 << 20, 25 << 20});
  Reducer(Reducer&& other) noexcept;
  Reducer& operator=(Reducer&& other) noexcept;
  // Waits for the buckets that have been launched.
  ~Reducer();

  // Call this at most once, between steps. Without a hook, gradients are summed with a scale of 1 /
  // ranks.
  void register_hook(CommunicationHook hook);

  // A step that accumulates doesn't communicate. After the first step that does communicate, the
  // next `begin_step` waits for it and rebuilds the buckets, in the order in which rank 0's
  // gradients became ready. Rebuilding waits for the streams given so far, and moves the gradients
  // that live in buckets.
  void begin_step(Step step = Step::reduce);
  // Returns where to write the gradient, which is also where its average is after the step. Ask
  // again in each step.
  View gradient(std::size_t parameter) const;
  // Says that the gradient is complete once the stream has finished its work so far, or now if
  // there is no stream. It must then be left alone until the step's request has ended.
  void mark_ready(std::size_t parameter, const std::optional<Stream>& stream = {});
  // Returns the request for all results, at once unless the stream is wrapped. Later work on the
  // stream waits for them. A parameter that no step has marked since the last results contributes
  // zeros.
  [[nodiscard]] Request end_step(const std::optional<Stream>& stream = {});

  // Returns the parameters of each bucket, in the order in which the buckets are launched.
  std::vector<std::vector<std::size_t>> buckets() const;

 private:
  YOKE_LOCAL detail::ReducerState& state() const;
  std::unique_ptr<detail::ReducerState> state_;
};

}  // namespace yoke
