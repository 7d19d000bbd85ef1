#include "bootstrap/launcher.hpp"

#include "base/fail.hpp"
#include "bootstrap/run_protocol.hpp"

namespace yoke::detail {
namespace {

using namespace run_protocol;

// This is the timeout of a request that `yoke run` answers at once.
constexpr Seconds kLongestAnswer{2};

class YokeRun final : public Launcher {
 public:
  YokeRun(const Address& job, int rank, int size, Seconds timeout)
      : job_(job), rank_(rank), size_(size), timeout_(timeout) {
    Deadline deadline(timeout);
    socket_ = Socket::connect(job.name, deadline);
    if (!socket_) fail_no_launcher();
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  std::vector<Bytes> all_gather(std::span<const std::byte> mine) override {
    socket_.send(request(Command::contribute, mine));
    Deadline deadline(timeout_);
    Message answer = socket_.receive(deadline);
    if (answer.status == Message::Status::none_yet) {
      // Only the launcher knows who is missing.
      socket_.send(request(Command::give_up));
      Deadline briefly(kLongestAnswer);
      answer = socket_.receive(briefly);
    }
    if (answer.status != Message::Status::received) fail_no_launcher();
    return unpack(answer.bytes);
  }

  std::optional<Error> abandon(const Error& error) noexcept override {
    try {
      socket_.send(request(Command::abandon, bytes_of(ErrorRecord::of(error))));
      Deadline briefly(kLongestAnswer);
      const Message answer = socket_.receive(briefly);
      std::span<const std::byte> rest = answer.bytes;
      const auto first = take_record<Answer>(rest) == Answer::failed
                             ? take_record<ErrorRecord>(rest)
                             : std::nullopt;
      if (first) return first->error();
    } catch (const std::exception&) {
      // Without an answer from the launcher, the caller keeps its own error.
    }
    return std::nullopt;
  }

  void finish() noexcept override { socket_ = {}; }

  void blame(int culprit) noexcept override {
    try {
      Deadline briefly(Seconds(0.1));
      Socket::connect(job_.name, briefly).send(request(Command::blame, {}, culprit));
    } catch (const std::exception&) {
      // Without this hint, the launcher takes the rank that exits first for the cause.
    }
  }

 private:
  Bytes request(Command command, std::span<const std::byte> body = {}, int culprit = -1) const {
    return concatenate(
        bytes_of(Request{job_.secret, kVersion, command, rank_, size_, culprit, timeout_.count()}),
        body);
  }

  std::vector<Bytes> unpack(std::span<const std::byte> rest) const {
    const auto take = [&](std::size_t bytes) {
      if (bytes > rest.size()) fail_no_launcher();
      const auto taken = rest.first(bytes);
      rest = rest.subspan(bytes);
      return taken;
    };
    if (*record_from<Answer>(take(sizeof(Answer))) != Answer::gathered) {
      throw record_from<ErrorRecord>(take(sizeof(ErrorRecord)))->error();
    }
    std::vector<Bytes> all(static_cast<std::size_t>(size_));
    for (Bytes& bytes : all) append(bytes, take(*record_from<Length>(take(sizeof(Length)))));
    return all;
  }

  [[noreturn]] void fail_no_launcher() const {
    fail(
        ErrorCode::failed_precondition,
        "rank {} cannot join: no `yoke run` answers for the job in {}; it has ended, or is another "
        "user's or in another network namespace",
        rank_, kJobVariable);
  }

  Address job_;
  int rank_;
  int size_;
  Seconds timeout_;
  Socket socket_;
};

}  // namespace

std::unique_ptr<Launcher> yoke_run_launcher(Seconds timeout) {
  const auto address = Address::parse(read_setting(kJobVariable).value_or(""));
  if (!address) fail(ErrorCode::invalid_argument, "{} is not as `yoke run` sets it", kJobVariable);
  const int size = number_setting(kSizeVariable, 1, kMaxRanks);
  const int rank = number_setting(kRankVariable, 0, size - 1);
  return std::make_unique<YokeRun>(*address, rank, size, timeout);
}

}  // namespace yoke::detail
