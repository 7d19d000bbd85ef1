#include "bootstrap/run_client.hpp"

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

using namespace run_protocol;

// This is the timeout of a request that `yoke run` answers at once.
constexpr Seconds kLongestAnswer{2};

Address address_of_job() {
  const auto address = Address::parse(read_setting(kJobVariable).value_or(""));
  if (!address) fail(ErrorCode::invalid_argument, "{} is not as `yoke run` sets it", kJobVariable);
  return *address;
}

}  // namespace

RunClient::RunClient(Seconds timeout, std::uint64_t incarnation)
    : job_(address_of_job()),
      size_(number_setting(kSizeVariable, 1, kMaxRanks)),
      rank_(number_setting(kRankVariable, 0, size_ - 1)),
      timeout_(timeout),
      incarnation_(incarnation),
      socket_(connect(timeout)) {}

RunClient::~RunClient() {
  if (has_entered_) notify(Command::leave, {}, join_.number);
}

Socket RunClient::connect(Seconds limit) const {
  Deadline deadline(limit);
  Socket socket = Socket::connect(job_.name, deadline);
  if (!socket) fail_no_launcher();
  return socket;
}

Bytes RunClient::request(Command command, ByteSpan body, std::int64_t argument,
                         double seconds) const {
  return concatenate(bytes_of(Request{job_.secret, kVersion, command, rank_, size_, argument,
                                      seconds, incarnation_}),
                     body);
}

void RunClient::notify(Command command, ByteSpan body, std::int64_t argument) const noexcept {
  try {
    connect(Seconds(0.1)).send(request(command, body, argument, 0));
  } catch (const std::exception&) {
    // The launcher then knows only which processes have ended.
  }
}

ByteSpan RunClient::take(ByteSpan& answer, std::size_t bytes) const {
  if (bytes > answer.size()) fail_no_launcher();
  return std::exchange(answer, answer.subspan(bytes)).first(bytes);
}

// Throws unless it is an answer to what was asked.
Answer RunClient::take_answer(ByteSpan& answer) {
  const auto kind = take<Answer>(answer);
  if (kind == Answer::failed) throw take<ErrorRecord>(answer).error();
  if (kind == Answer::join_again) {
    next_ = Next::join_again;
    fail(ErrorCode::failed_precondition, "the join starts again");
  }
  if (kind == Answer::running) {
    next_ = Next::be_admitted;
    join_ = take<JoinInfo>(answer);
    while (!answer.empty()) processes_.push_back(take<int>(answer));
    fail(ErrorCode::failed_precondition, "the other ranks have joined already");
  }
  return kind;
}

std::vector<Bytes> RunClient::all_gather(ByteSpan mine) {
  socket_.send(request(Command::contribute, mine, 0, 0));
  Deadline deadline(timeout_);
  Message message = socket_.receive(deadline);
  if (message.status == Message::Status::none_yet) {
    // Only the launcher knows who is missing.
    socket_.send(request(Command::give_up, {}, 0, timeout_.count()));
    Deadline briefly(kLongestAnswer);
    message = socket_.receive(briefly);
  }
  ByteSpan answer = message.bytes;
  take_answer(answer);
  join_ = take<JoinInfo>(answer);
  std::vector<Bytes> all(static_cast<std::size_t>(size_));
  for (Bytes& bytes : all) append(bytes, take(answer, take<Length>(answer)));
  return all;
}

std::optional<Error> RunClient::abandon(const Error& error) noexcept {
  if (next_ != Next::fail) {
    finish();
    return std::nullopt;
  }
  try {
    socket_.send(request(Command::abandon, bytes_of(ErrorRecord::of(error)), 0, 0));
    Deadline briefly(kLongestAnswer);
    const Message message = socket_.receive(briefly);
    ByteSpan answer = message.bytes;
    if (record_from<Answer>(answer) != Answer::failed) take_answer(answer);
    take<Answer>(answer);
    return take<ErrorRecord>(answer).error();
  } catch (const std::exception&) {
    // Without the launcher's error, the caller keeps its own.
    return std::nullopt;
  }
}

// Without this hint, the launcher takes the rank that exits first for the cause.
void RunClient::blame(int culprit) noexcept {
  if (next_ != Next::join_again && culprit != rank_) notify(Command::blame, {}, culprit);
}

void RunClient::enter(std::vector<int> processes) {
  processes_ = std::move(processes);
  has_entered_ = respawns();
  if (has_entered_) notify(Command::enter, std::as_bytes(std::span(processes_)), join_.number);
}

void RunClient::fail_no_launcher() const {
  fail(ErrorCode::failed_precondition,
       "rank {} cannot join: no `yoke run` answers for the job in {}; it has ended, or is another "
       "user's or in another network namespace",
       rank_, kJobVariable);
}

void RunClient::Store::send(Command command, ByteSpan body, double seconds) {
  if (!socket_.send(client_.request(command, body, client_.join_.number, seconds)))
    client_.fail_no_launcher();
}

std::optional<std::string> RunClient::Store::value_in(ByteSpan answer) {
  if (client_.take_answer(answer) != Answer::value) return std::nullopt;
  return std::string(as_text(answer));
}

std::optional<std::string> RunClient::Store::receive() {
  Deadline deadline(std::max(client_.timeout_, kLongestAnswer));
  return value_in(socket_.receive(deadline).bytes);
}

void RunClient::Store::set(const std::string& key, const std::string& value) {
  send(Command::set,
       concatenate(length_prefixed<Length>(bytes_of_text(key)), bytes_of_text(value)));
}

std::optional<std::string> RunClient::Store::get(const std::string& key, double seconds) {
  send(Command::get, bytes_of_text(key), seconds);
  if (seconds > 0) {
    Deadline deadline((Seconds(seconds)));
    const Bytes answer = socket_.receive(deadline).bytes;
    if (!answer.empty()) return value_in(answer);
    send(Command::stop_waiting);
  }
  return receive();
}

void RunClient::Store::erase(const std::string& prefix) {
  send(Command::erase, bytes_of_text(prefix));
}

void RunClient::Store::check_running(bool is_idle) {
  send(Command::check_running, bytes_of(is_idle));
  receive();
}

void RunClient::Store::ask_replacement(const Vacancy& vacancy) {
  send(Command::ask_replacement, bytes_of(vacancy));
  receive();
}

}  // namespace yoke::detail
