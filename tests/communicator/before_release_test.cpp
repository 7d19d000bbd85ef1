// The handler that runs between a communicator's failure and the release of its device.
#include <future>
#include <thread>

#include "support/ranks.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("a failed kernel holds its stream until the handler has returned") {
  auto ranks = Communicator::for_threads({device("sim:0"), device("sim:1")});
  REQUIRE(ranks[0].backend() == Backend::device);
  const Stream stream = ranks[0].device().create_stream();
  const Buffer data = stream.allocate(sizeof(float));
  const Request request = ranks[0].all_reduce(stream, {data.data(), 1, DType::f32}, Op::sum);
  const auto has_ended = [request] {
    try {
      return request.ready();
    } catch (const Error&) {
      return true;
    }
  };

  const auto seen = std::make_shared<std::promise<std::pair<ErrorCode, bool>>>();
  ranks[0].before_release([seen, has_ended](const Error& error) {
    // Without the handler, the device would be released several times over in this time.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    while (!has_ended() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
    seen->set_value({error.code(), has_ended()});
    throw std::runtime_error("this doesn't keep the device from being released");
  });
  ranks[1].abort("enough");
  require_error(ErrorCode::aborted, {"enough"}, [&] { request.wait(); });

  auto result = seen->get_future();
  REQUIRE(result.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
  const auto [code, had_ended] = result.get();
  REQUIRE(code == ErrorCode::aborted);
  REQUIRE_FALSE(had_ended);
}
