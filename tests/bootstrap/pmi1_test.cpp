#include "bootstrap/pmi1_launcher.hpp"
#include "bootstrap/scripted_server.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

const std::string kPmiOpening =
    "cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0\n"
    "cmd=maxes kvsname_max=256 keylen_max=64 vallen_max=33\n"
    "cmd=my_kvsname kvsname=job\n"
    "cmd=put_result rc=0 msg=success\n";

// The answers to rank 0 of 2, if rank 1 has put these pieces.
std::string pmi_answers(std::initializer_list<std::string> pieces) {
  std::string answers = kPmiOpening + "cmd=barrier_out\n";
  for (const std::string& piece : pieces) answers += "cmd=get_result rc=0 value=" + piece + "\n";
  return answers;
}

// A length of 14, "yoke", the version, the step, and "hello".
const std::string kPmiHello = pmi_answers({"0e000000796f6b65020000000068656c", "6c6f"});

std::string gather_by_pmi(detail::Descriptor socket, double timeout = 60) {
  const auto launcher = detail::pmi1_launcher(std::move(socket), 0, 2, detail::Seconds(timeout));
  return std::string(detail::as_text(launcher->all_gather({}).at(1)));
}

}  // namespace

TEST_CASE("PMI-1 carries bytes in pieces as short as the launcher asks") {
  ScriptedServer server(kPmiHello);
  REQUIRE(gather_by_pmi(server.client()) == "hello");
  REQUIRE(server.heard().ends_with("cmd=get kvsname=job key=yoke-1-1-1\n"));
}

TEST_CASE("a bad PMI-1 answer is refused with its fault") {
  const auto require_refusal = [](const std::string& answers, ErrorCode code, const char* words) {
    ScriptedServer server(answers);
    require_error(code, {words}, [&] { gather_by_pmi(server.client()); });
  };
  require_refusal("", ErrorCode::unavailable, "closed the connection");
  require_refusal("cmd=response_to_init rc=-1\n", ErrorCode::unavailable, "rc=-1");
  require_refusal(std::string(5000, 'x'), ErrorCode::unavailable, "more than 4096 bytes");
  require_refusal("cmd=response_to_init\ncmd=maxes vallen_max=1\n", ErrorCode::unavailable,
                  "vallen_max");
  require_refusal(pmi_answers({"ffffffff"}), ErrorCode::mismatch, "4294967295 bytes");
  require_refusal(pmi_answers({"0000000000"}), ErrorCode::mismatch, "longer than it claims");
  require_refusal(pmi_answers({"0g"}), ErrorCode::mismatch, "not hexadecimal");
  require_refusal(pmi_answers({"09000000796f6b650700000000"}), ErrorCode::mismatch, "protocol 7");
}

TEST_CASE("a timeout under PMI-1 tells a silent launcher from an absent rank") {
  ScriptedServer silent("", ScriptedServer::Then::is_silent);
  require_error(ErrorCode::timeout, {"PMI_FD"}, [&] { gather_by_pmi(silent.client(), 0.01); });
  ScriptedServer waiting(kPmiOpening, ScriptedServer::Then::is_silent);
  require_error(ErrorCode::timeout, {"rank 1"}, [&] { gather_by_pmi(waiting.client(), 0.01); });
}

TEST_CASE("damaged PMI-1 answers give nothing worse than an error") {
  fuzz_answers(kPmiHello, [](detail::Descriptor socket) { gather_by_pmi(std::move(socket)); });
}
