// Long chains of callbacks and of communicators, and long names.
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr int kLinks = 50000;

// Each callback requires that it is the next to run.
Request chain_after(Request request, int& ran) {
  for (int link = 0; link < kLinks; ++link) {
    request = request.then([&ran, link](const Error* failure) {
      if (failure != nullptr) throw Error(*failure);
      ENSURE(ran++ == link);
    });
  }
  return request;
}

// Calls `fail` on a duplicate. The error must show `cause`, and both ends of the test's long text.
void require_cause(Communicator& world, ErrorCode code, const std::string& cause,
                   const Body& fail) {
  Communicator own = world.duplicate();
  require_error(code, {"start x", "x end", cause}, [&] {
    fail(own);
    own.barrier();
  });
  world.barrier();
}

}  // namespace

TEST_CASE("a long chain of callbacks runs in order, and passes a failure along") {
  on_each_thread({device("cpu")}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    int ran = 0;
    const Gate gate(stream);
    const Request last = chain_after(world.barrier(stream), ran);
    gate.open();
    last.wait();
    ENSURE(ran == kLinks);

    int value = 0;
    const Request failed = chain_after(world.start_recv(one(value), 0), ran);
    world.abort("enough");
    require_error(ErrorCode::aborted, {"enough"}, [&] { failed.wait(); });
  });
}

TEST_CASE("a callback may wait for the end of a long chain that its own thread has to run") {
  on_each_thread({device("cpu")}, [](Communicator& world) {
    int value = 0;
    int ran = 0;
    const Request received = world.start_recv(one(value), 0);
    Request last;
    const Request waiter = received.then([&](const Error*) { last.wait(); });
    last = chain_after(received, ran);
    world.send(one(ran), 0);
    waiter.wait();
    ENSURE(ran == kLinks);
  });
}

TEST_CASE("callbacks that each chain the next to a finished call don't nest without end") {
  int ran = 0;
  std::function<void(const Error*)> next = [&](const Error*) {
    if (++ran < kLinks) Request().then(next);
  };
  Request().then(next);
  CHECK(ran == kLinks);

  ran = 0;
  next = [&](const Error*) {
    if (++ran < 100) Request().then(next).wait();
    ENSURE(ran == 100);
  };
  Request().then(next).wait();
}

TEST_CASE("an error shows its cause on every rank after many duplicates, splits and shrinks",
          "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    Communicator last = world.duplicate();
    for (int link = 0; link < 300; ++link) {
      last = link % 3 == 0 ? last.split(link) : last.duplicate();
      if (link % 100 == 0) last = last.shrink();
    }
    ENSURE(last.name().starts_with("world/duplicate #1/split #1 colour 0/shrunk"));
    ENSURE(last.name().ends_with("colour 297/duplicate #1") && last.name().size() < 200);
    std::array<int, 2> values{};
    require_error(ErrorCode::mismatch, {"all_reduce #1", "rank 1 passed 2 elements"},
                  [&] { last.all_reduce({values.data(), 1 + last.rank(), DType::i32}, Op::sum); });
  });
}

TEST_CASE("an error shows its cause on every rank however long a key, a name or a reason is",
          "[over UCX]") {
  on_threads_and_processes(2, [](Communicator& world) {
    const std::string text = "start " + std::string(4000, 'x') + " end";
    require_cause(world, ErrorCode::invalid_argument, "null pointer", [&](Communicator& own) {
      if (own.rank() == 0) Rendezvous(own, 1).post_to_peer(1, text, {nullptr, 1, DType::u8});
    });
    require_cause(world, ErrorCode::aborted, "rank 1", [&](Communicator& own) {
      if (own.rank() == 1) own.abort(text);
    });
    require_cause(world, ErrorCode::invalid_argument, "rank 1", [&](Communicator& own) {
      if (own.rank() == 1) own.refuse(text);
    });
    const auto kernel = [&](void*) {
      if (world.rank() == 1) throw std::runtime_error("the cause, " + text);
    };
    require_cause(world, ErrorCode::system, "the cause", [&](Communicator& own) {
      const Stream stream = own.device().create_stream();
      Plan plan(own);
      plan.kernel(stream, text, kernel);
      plan.barrier(stream);
      plan.distribute();
      plan.replay();
    });
  });
}
