#include "bootstrap/torchrun_store.hpp"

#include <future>

#include "base/bytes.hpp"
#include "bootstrap/scripted_server.hpp"
#include "support/memory.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

const std::string kTorchYes(1, '\0');
const std::string kTorchNo(1, '\1');

std::string torch_number(std::uint64_t number) {
  return std::string(detail::as_text(detail::bytes_of(number)));
}

std::string torch_text(const std::string& text) { return torch_number(text.size()) + text; }

std::shared_ptr<KeyValueStore> torch_client(detail::Descriptor socket) {
  return detail::torchrun_store({std::move(socket), "the store", detail::Seconds(60)}, "/job/");
}

}  // namespace

TEST_CASE("the client of torchrun's store asks only for keys that are there") {
  ScriptedServer server(kTorchNo + kTorchYes + torch_text("value"));
  const auto store = torch_client(server.client());
  const std::string key = torch_text("/job/key");
  const std::string keys = torch_number(1) + key;
  REQUIRE(server.heard() == std::string("\0\xce\xf7\x85\x3c", 5));
  REQUIRE(!store->get("key", 0));
  REQUIRE(server.heard() == "\5" + keys);
  store->set("key", "value");
  REQUIRE(store->get("key", 60) == "value");
  REQUIRE(server.heard() == "\1" + key + torch_text("value") + "\6" + keys + "\3" + key);
}

TEST_CASE("a key may reach torchrun's store while the wait for it is being cancelled") {
  for (const bool comes : {false, true}) {
    ScriptedServer server("", ScriptedServer::Then::is_silent);
    const auto store = torch_client(server.client());
    auto value = std::async(std::launch::async, [&] { return store->get("key", 0.001); });
    wait_until([&] { return server.heard().ends_with('\x0c'); });
    server.say(comes ? kTorchYes + kTorchNo + torch_text("late") : kTorchNo);
    REQUIRE(value.get().value_or("none") == (comes ? "late" : "none"));
  }
}

TEST_CASE("a bad answer from torchrun's store is refused with its fault") {
  const auto require_refusal = [](const std::string& answers, const char* words) {
    ScriptedServer server(answers);
    require_error(ErrorCode::unavailable, {"the store", words},
                  [&] { torch_client(server.client())->get("key", 0); });
  };
  require_refusal("HTTP/1.1 400", "the answer 72");
  require_refusal(kTorchYes + torch_number(UINT64_MAX), "18446744073709551615 bytes");
  require_refusal(kTorchYes + torch_text("value").substr(0, 10), "closed the connection");
}

TEST_CASE("damaged answers from torchrun's store give nothing worse than an error") {
  fuzz_answers(kTorchYes + torch_text("first") + kTorchNo + kTorchYes + torch_text("second"),
               [](detail::Descriptor socket) {
                 const auto store = torch_client(std::move(socket));
                 for (const double seconds : {0, 0, 60}) store->get("key", seconds);
               });
}
