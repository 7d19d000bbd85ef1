#include <numeric>
#include <random>

#include "base/format.hpp"
#include "support/collectives.hpp"

namespace yoke::test {
namespace {

// One call. What the ranks must agree on comes from `shared`, and the rest from `own`.
class RandomCall {
 public:
  RandomCall(Communicator& world, const std::vector<std::string>& memories, const Stream& stream,
             std::mt19937_64& shared, std::mt19937_64& own, std::size_t most_bytes)
      : world_(world),
        memories_(memories),
        stream_(stream),
        shared_(shared),
        own_(own),
        rank_(world.rank()),
        ranks_(world.size()),
        seed_(shared()),
        root_(static_cast<int>(shared() % ranks_)),
        uneven_(shared() % 2 == 0),
        in_place_(own() % 3 == 0),
        blocking_(own() % 2 == 0) {
    do {
      type_ = all_types()[shared() % all_types().size()];
      op_ = shared() % 2 == 0 ? Op::sum : all_ops()[shared() % all_ops().size()];
    } while (!is_defined(type_, op_.op));
    if (op_.op == Op::sum && type_ >= DType::f8e4m3 && shared() % 2 == 0) op_.scale = 0.3;
    const std::size_t bytes = shared() % std::max(most_bytes >> shared() % 3 * (shared() % 9), 1UL);
    even_ = bytes / size_of(type_) / ranks_;
    counts_ = some_counts();
  }

  // Makes this a collective that is seldom blocking, and runs `later_calls` before its wait.
  void queue_before(std::function<void()> later_calls) {
    later_calls_ = std::move(later_calls);
    blocking_ = own_() % 8 == 0;
  }

  void run() {
    using Method = void (RandomCall::*)();
    static const std::vector<std::pair<const char*, Method>> kinds = {
        {"all_reduce", &RandomCall::all_reduce}, {"reduce", &RandomCall::reduce},
        {"broadcast", &RandomCall::broadcast},   {"reduce_scatter", &RandomCall::reduce_scatter},
        {"all_gather", &RandomCall::all_gather}, {"gather", &RandomCall::gather},
        {"scatter", &RandomCall::scatter},       {"all_to_all", &RandomCall::all_to_all},
        {"exchange", &RandomCall::exchange}};
    const auto& [name, method] = kinds[shared_() % (kinds.size() - (later_calls_ ? 1 : 0))];
    try {
      (this->*method)();
    } catch (const std::logic_error& error) {
      throw std::logic_error(fmt::format("{} of {}, {} {}, root {}, rank {} of {}, in{}: {}", name,
                                         name_of(type_), uneven_ ? "up to twice" : "blocks of",
                                         even_, root_, rank_, ranks_, where_, error.what()));
    }
  }

 private:
  Counts some_counts() {
    Counts counts(ranks_, even_);
    for (std::size_t& count : counts) {
      if (uneven_) count = shared_() % 4 == 0 ? 0 : shared_() % (2 * even_ + 2);
    }
    return counts;
  }
  Counts as_argument(const Counts& counts) const { return uneven_ ? counts : Counts{}; }
  static std::size_t before(const Counts& counts, int rank) {
    return std::accumulate(counts.begin(), counts.begin() + rank, std::size_t{0});
  }
  std::size_t total() const { return before(counts_, ranks_); }
  Data input_of(int rank, std::size_t count) const { return long_data(type_, count, seed_ + rank); }
  Data block(const Data& data, const Counts& counts, int rank) const {
    const auto first = data.begin() + static_cast<long>(before(counts, rank) * size_of(type_));
    return {first, first + static_cast<long>(counts[rank] * size_of(type_))};
  }

  Placed place(const Data& data) {
    const std::string& memory = memories_[own_() % memories_.size()];
    where_ += " " + memory;
    return {memory, data, own_() % 2 * (own_() % 64)};
  }
  Placed blank(std::size_t count) { return place(Data(count * size_of(type_), std::byte{0x5a})); }
  View view(const Placed& memory, std::size_t count, std::size_t first = 0) const {
    return {count == 0 ? nullptr : memory.data() + first * size_of(type_), count, type_};
  }
  void expect(const Data& expected, const Data& found, DType type) const {
    const std::string wrong = difference(type, expected, found);
    ensure(wrong.empty(), wrong, __FILE__, __LINE__);
  }
  void expect_copy(const Data& expected, const Placed& found) const {
    expect(expected, found.read(), DType::u8);
  }

  // `method` passes its arguments on to either form.
  template <class Method>
  void call(Method method) {
    Request request;
    if (blocking_) {
      method();
    } else {
      request = method(stream_);
    }
    if (later_calls_) later_calls_();
    request.wait();
  }

  void reduce_to(bool everyone) {
    const Data mine = input_of(rank_, total());
    const Placed input = place(mine);
    const Placed apart = blank(total());
    const Placed& output = in_place_ ? input : apart;
    const View from = view(input, total());
    const View to = view(output, total());
    call([&](auto&... on) {
      return everyone ? world_.all_reduce(on..., from, to, op_)
                      : world_.reduce(on..., from, to, op_, root_);
    });
    const bool written = everyone || rank_ == root_;
    if (written) expect(long_reduction(type_, op_, total(), seed_, ranks_), output.read(), type_);
    if (!written || !in_place_) expect_copy(mine, input);
  }
  void all_reduce() { reduce_to(true); }
  void reduce() { reduce_to(false); }

  void broadcast() {
    const Placed data = place(input_of(rank_, total()));
    call([&](auto&... on) { return world_.broadcast(on..., view(data, total()), root_); });
    expect_copy(input_of(root_, total()), data);
  }

  void reduce_scatter() {
    const Placed input = place(input_of(rank_, total()));
    const Placed apart = blank(counts_[rank_]);
    const View output = in_place_ ? view(input, counts_[rank_], before(counts_, rank_))
                                  : view(apart, counts_[rank_]);
    call([&](auto&... on) {
      return world_.reduce_scatter(on..., view(input, total()), output, op_, as_argument(counts_));
    });
    expect(block(long_reduction(type_, op_, total(), seed_, ranks_), counts_, rank_),
           in_place_ ? block(input.read(), counts_, rank_) : apart.read(), type_);
  }

  void gather_to(bool everyone) {
    const bool written = everyone || rank_ == root_;
    const Data all = input_of(0, total());
    const Placed apart = place(block(all, counts_, rank_));
    const Placed output = blank(total());
    const Data untouched = output.read();
    View input = view(apart, counts_[rank_]);
    if (in_place_ && written) {
      input = view(output, counts_[rank_], before(counts_, rank_));
      yoke::copy(input.data, apart.data(), input.count * size_of(type_));
    }
    call([&](auto&... on) {
      return everyone
                 ? world_.all_gather(on..., input, view(output, total()), as_argument(counts_))
                 : world_.gather(on..., input, view(output, total()), root_, as_argument(counts_));
    });
    expect_copy(written ? all : untouched, output);
  }
  void all_gather() { gather_to(true); }
  void gather() { gather_to(false); }

  void scatter() {
    const Placed input = place(input_of(rank_, total()));
    const Placed apart = blank(counts_[rank_]);
    const bool in_place = in_place_ && rank_ == root_;
    const View output = in_place ? view(input, counts_[rank_], before(counts_, rank_))
                                 : view(apart, counts_[rank_]);
    call([&](auto&... on) {
      return world_.scatter(on..., view(input, total()), output, root_, as_argument(counts_));
    });
    expect_copy(input_of(rank_, total()), input);
    if (!in_place) expect_copy(block(input_of(root_, total()), counts_, rank_), apart);
  }

  void swap_blocks(bool by_messages) {
    Counts sent;
    Counts received;
    Data expected;
    for (int rank = 0; rank < ranks_; ++rank) {
      const Counts counts = some_counts();
      if (rank == rank_) sent = counts;
      received.push_back(counts[rank_]);
      const Data theirs = block(input_of(rank, before(counts, ranks_)), counts, rank_);
      expected.insert(expected.end(), theirs.begin(), theirs.end());
    }
    const Placed input = place(input_of(rank_, before(sent, ranks_)));
    const Placed output = blank(before(received, ranks_));
    std::vector<Send> sends;
    std::vector<Recv> recvs;
    for (int rank = 0; rank < ranks_; ++rank) {
      sends.push_back({view(input, sent[rank], before(sent, rank)), rank});
      recvs.push_back({view(output, received[rank], before(received, rank)), rank});
    }
    std::ranges::shuffle(sends, own_);
    if (by_messages) {
      call([&](auto&... on) { return world_.exchange(on..., sends, recvs); });
    } else {
      call([&](auto&... on) {
        return world_.all_to_all(on..., view(input, before(sent, ranks_)),
                                 view(output, before(received, ranks_)), as_argument(sent),
                                 as_argument(received));
      });
    }
    expect_copy(expected, output);
  }
  void all_to_all() { swap_blocks(false); }
  void exchange() { swap_blocks(true); }

  Communicator& world_;
  const std::vector<std::string>& memories_;
  const Stream& stream_;
  std::mt19937_64& shared_;
  std::mt19937_64& own_;
  const int rank_;
  const int ranks_;
  const std::uint64_t seed_;
  const int root_;
  const bool uneven_;
  const bool in_place_;
  bool blocking_;
  std::function<void()> later_calls_;
  DType type_ = DType::u8;
  ReduceOp op_ = Op::sum;
  std::size_t even_ = 0;
  Counts counts_;
  std::string where_;
};

void drain(const Stream& stream) {
  try {
    stream.synchronize();
  } catch (const Error&) {
    // The requests report the same failure.
  }
}

}  // namespace

void require_random_calls(Communicator& world, const std::vector<std::string>& memories,
                          unsigned seed, int calls, std::size_t most_bytes) {
  std::mt19937_64 shared(seed);
  std::mt19937_64 own(seed * 100 + 1 + world.rank());
  const Stream stream = world.device().create_stream();
  for (int call = 0; call < calls; ++call) {
    RandomCall(world, memories, stream, shared, own, most_bytes).run();
    if (own() % 16 == 0) world.device().empty_cache();
  }
}

FailedCalls queue_random_calls(Communicator& world, const std::vector<std::string>& memories,
                               const std::vector<Stream>& streams, unsigned seed,
                               std::size_t most_bytes) {
  std::mt19937_64 shared(seed);
  std::mt19937_64 own(seed * 100 + 1 + world.rank());
  int made = 0;
  int succeeded = 0;
  std::optional<FailedCalls> failed;
  const auto note_failure = [&](int index, const Error& error) {
    if (!failed) {
      for (const Stream& stream : streams) drain(stream);
      failed = {index, error, std::chrono::steady_clock::now()};
    }
    ENSURE(error.code() == failed->error.code() && error.ranks() == failed->error.ranks());
    failed->succeeded = std::min(failed->succeeded, index);
  };
  const std::function<void(std::size_t)> queue = [&](std::size_t calls) {
    if (calls == 0) return;
    const int index = made++;
    RandomCall call(world, memories, streams[own() % streams.size()], shared, own, most_bytes);
    call.queue_before([&] { queue(calls - 1); });
    try {
      call.run();
      ++succeeded;
    } catch (const Error& error) {
      note_failure(index, error);
    }
  };
  while (!failed) queue(1 + own() % 16);
  ENSURE(succeeded == failed->succeeded);
  return *failed;
}

}  // namespace yoke::test
