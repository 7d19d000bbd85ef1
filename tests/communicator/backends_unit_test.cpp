#include <yoke/hooks.hpp>

#include "collective/algorithm.hpp"
#include "communicator/state.hpp"
#include "support/catch.hpp"

namespace yoke::detail {
namespace {

// Takes the barriers, and notes how each has come.
class NotingBackend final : public CollectiveBackend {
 public:
  static inline std::vector<std::string> notes;
  static inline bool enqueues = false;
  static inline bool fails = false;

  explicit NotingBackend(const CollectiveContext& context) : context_(context) {}

  bool supports(const Operation& operation) const override {
    return operation.kind == Kind::barrier;
  }
  void run(const Operation& /*operation*/) override {
    if (fails) throw Error(ErrorCode::device_failed, "the kernel has trapped");
    notes.push_back("ran " + context_.describe());
  }
  void abort() noexcept override { notes.emplace_back("aborted"); }
  void refuse(const std::string& reason) override { notes.push_back("refused " + reason); }
  bool enqueue(const Operation& /*operation*/, StreamImpl& stream) override {
    if (enqueues)
      stream.call([call = context_.describe()] { notes.push_back("enqueued " + call); });
    return enqueues;
  }

 private:
  const CollectiveContext& context_;
};

constexpr BackendType kNotingBackend{
    [](GroupShape /*shape*/) { return true; }, [](GroupShape /*shape*/) { return std::size_t{0}; },
    [](CollectiveContext& context) -> std::unique_ptr<CollectiveBackend> {
      return std::make_unique<NotingBackend>(context);
    }};

Communicator with_noting_backend(const Device& device) {
  NotingBackend::notes.clear();
  NotingBackend::enqueues = NotingBackend::fails = false;
  const auto job = Job::join(nullptr, 1, Seconds(60), CommunicatorState::shared_bytes);
  std::vector<const BackendType*> types = {&kNotingBackend};
  std::ranges::copy(Dispatcher::backend_types(), std::back_inserter(types));
  return CommunicatorState::make(
      Group::make(job, {"world", 1, ShmArena::kFirstSegment, {0}}, 0, Seconds(60)),
      Access::context(device), types);
}

Tuning tuning_with(const char* processor, const char* algorithm) {
  setenv("YOKE_TUNING", processor, 1);
  setenv("YOKE_ALGORITHM", algorithm, 1);
  const auto job = Job::join(nullptr, 1, Seconds(60), CommunicatorState::shared_bytes);
  unsetenv("YOKE_TUNING");
  unsetenv("YOKE_ALGORITHM");
  return job->tuning;
}

}  // namespace

TEST_CASE("a further backend gets what it supports, in order, and may enqueue it on the stream") {
  const Device device = load_plugin(MINIMAL_LIBRARY).device(0);
  Communicator world = with_noting_backend(device);
  const Stream stream = device.create_stream();
  const int input = 5;
  int output = 0;
  world.barrier();
  world.all_reduce({&input, 1, DType::i32}, {&output, 1, DType::i32}, Op::sum);
  world.barrier(stream).wait();
  NotingBackend::enqueues = true;
  world.barrier(stream);
  world.barrier();
  REQUIRE(output == 5);
  REQUIRE(NotingBackend::notes == std::vector<std::string>{"ran barrier #1 on \"world\"",
                                                           "ran barrier #3 on \"world\"",
                                                           "enqueued barrier #4 on \"world\"",
                                                           "ran barrier #5 on \"world\""});
}

TEST_CASE("what a backend throws aborts it, and fails every later call") {
  Communicator world = with_noting_backend(load_plugin(MINIMAL_LIBRARY).device(0));
  const auto barrier = [&] { world.barrier(); };
  NotingBackend::fails = true;
  test::require_error(ErrorCode::device_failed, {"barrier #1", "the kernel has trapped"}, barrier);
  REQUIRE(NotingBackend::notes == std::vector<std::string>{"aborted"});
  NotingBackend::fails = false;
  test::require_error(ErrorCode::device_failed, {"the kernel has trapped"}, barrier);
}

TEST_CASE("YOKE_TUNING gives any machine another processor's choices") {
  const auto stages_sum = [](const char* processor, std::size_t bytes) {
    return choose_on_one_host(Kind::all_reduce, bytes, 2, tuning_with(processor, "auto"))
               .zero_copy != Choice::always;
  };
  REQUIRE(!stages_sum("generic", kMiB));
  REQUIRE((stages_sum("zen3", kMiB) && !stages_sum("zen3", 8 * kMiB)));
  REQUIRE(stages_sum(" Zen4 ", 8 * kMiB));
  const auto stages_block = [](const char* processor, std::size_t bytes) {
    return choose_on_one_host(Kind::all_gather, bytes, 2, tuning_with(processor, "auto"))
               .zero_copy != Choice::always;
  };
  REQUIRE((stages_block("zen4", kMiB) && !stages_block("zen5", kMiB)));
  REQUIRE((tuning_with("zen5", "").is_amd && !tuning_with("generic", "").is_amd));
}

TEST_CASE("YOKE_ALGORITHM overrides the choice at every size") {
  const Topology hosts(std::array{0, 0, 1, 2});
  for (const std::size_t bytes : {std::size_t{4}, 64 * kMiB}) {
    const auto here = [&](const char* name) {
      return choose_on_one_host(Kind::all_reduce, bytes, 3, tuning_with("auto", name));
    };
    const auto across = [&](const char* name) {
      return choose_across_hosts({Kind::all_reduce}, bytes, hosts, tuning_with("auto", name));
    };
    REQUIRE((here("one_shot").algorithm == Algorithm::one_shot &&
             here("one_shot").zero_copy == Choice::never));
    REQUIRE((here("two_shot").algorithm == Algorithm::two_shot &&
             here("two_shot").zero_copy == Choice::never));
    REQUIRE(here("zero_copy").zero_copy == Choice::always);
    REQUIRE(across("recursive_doubling") == Algorithm::recursive_doubling);
    REQUIRE(across("pipeline") == Algorithm::pipeline);
    REQUIRE(across("one_shot") == across("auto"));
    REQUIRE(choose_across_hosts({Kind::all_to_all}, bytes, hosts,
                                tuning_with("auto", "pipeline")) == Algorithm::pairwise);
  }
}

}  // namespace yoke::detail
