// A store outlives a join, and even the processes of a job that is restarted, so no key with a
// fixed name can be trusted to be fresh. The ranks therefore begin with a handshake. Each draws a
// random token for each join and puts it in its hello, the only key with a fixed name. Rank 0
// answers each hello under that token, in the key "invitation", which nobody reads if the hello was
// stale. The answer holds rank 0's token, under which all other keys are kept:
//
//   yoke/rank/RANK           the hello: token, world size, process and host
//   yoke/TOKEN/invitation    rank 0's hello
//   yoke/TOKEN/error         why that rank's join has failed; rank 0's is everyone's
//   yoke/TOKEN/left/RANK     that rank has given up, so its next hello is for another join
//   yoke/TOKEN/ROUND/RANK    a rank's bytes
//   yoke/TOKEN/ROUND/all/N   a piece of all ranks' bytes
//
// Rank 0 alone reads every rank's key, so that a round takes a linear number of requests.
#include "bootstrap/store_launcher.hpp"

#include <unistd.h>

#include <map>
#include <numeric>
#include <set>

#include "base/error_record.hpp"
#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/join_message.hpp"

namespace yoke::detail {
namespace {

// With its header, a piece stays within the 1 MiB that KeyValueStore allows for a value.
constexpr std::size_t kStorePiece = kMiB - kKiB;
// A rank that has failed waits this long for the ranks that have yet to arrive, in order to tell
// them.
constexpr Seconds kLinger{5};

struct Hello {
  std::string token;
  int size;
  std::string process;

  static Hello fresh(int size) {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    return {load_text(Address::random().name), size,
            fmt::format("process {} on {}", getpid(), host.data())};
  }

  static Hello unpack(const Bytes& bytes, int sender) {
    JoinReader reader(bytes, sender);
    Hello hello{load_text(reader.take<Address::Token>()), reader.take<int>(),
                std::string(as_text(reader.take_length_prefixed()))};
    // The token becomes a part of keys, so it is checked.
    if (hello.token.size() != sizeof(Address::Token) ||
        hello.token.find_first_not_of("0123456789abcdef") != std::string::npos) {
      fail_malformed(sender, "its token is not hexadecimal");
    }
    return hello;
  }

  Bytes packed() const {
    return concatenate(bytes_of_text(token), bytes_of(size),
                       length_prefixed(bytes_of_text(process)));
  }
};

class StoreLauncher final : public Launcher {
 public:
  StoreLauncher(std::shared_ptr<KeyValueStore> store, int rank, int size, Seconds timeout)
      : store_(std::move(store)),
        rank_(rank),
        size_(size),
        timeout_(timeout),
        own_(Hello::fresh(size)) {
    if (rank != 0) return;
    join_token_ = own_.token;
    not_joined_.resize(static_cast<std::size_t>(size - 1));
    std::iota(not_joined_.begin(), not_joined_.end(), 1);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  std::vector<Bytes> all_gather(std::span<const std::byte> mine) override {
    StoreWaiter waiter = make_waiter(timeout_);
    if (round_ == 0) write(hello_key(rank_), own_.packed());
    ++round_;
    if (join_token_.empty()) await_invitation(waiter);
    check_for_failure();
    write(round_key(rank_), mine);
    const Bytes packed = rank_ == 0 ? collect(mine, waiter) : await_all(waiter);
    JoinReader reader(packed, 0);
    std::vector<Bytes> all(static_cast<std::size_t>(size_));
    for (Bytes& bytes : all) append(bytes, reader.take_length_prefixed());
    return all;
  }

  std::optional<Error> abandon(const Error& error) noexcept override {
    std::optional<Error> first;
    try {
      if (store_) first = publish_error(error);
    } catch (...) {
      // The store itself has failed, and the others will time out.
    }
    store_ = nullptr;
    return first;
  }

  void finish() noexcept override { store_ = nullptr; }
  void blame(int /*culprit*/) noexcept override {}

 private:
  static std::string hello_key(int rank) { return fmt::format("yoke/rank/{}", rank); }
  static std::string token_key(const std::string& token, const char* name) {
    return fmt::format("yoke/{}/{}", token, name);
  }
  std::string round_key(int rank) const {
    return fmt::format("yoke/{}/{}/{}", join_token_, round_, rank);
  }
  std::string left_key(int rank) const { return fmt::format("yoke/{}/left/{}", join_token_, rank); }
  std::string piece_key(std::size_t piece) const {
    return fmt::format("yoke/{}/{}/all/{}", join_token_, round_, piece);
  }

  void write(const std::string& key, std::span<const std::byte> value) {
    store_->set(key, std::string(as_text(concatenate(bytes_of(JoinHeader()), value))));
  }

  std::optional<Bytes> read(const std::string& key, int sender, Seconds wait = Seconds(0)) {
    const auto value = store_->get(key, wait.count());
    if (!value) return std::nullopt;
    JoinReader reader(bytes_of_text(*value), sender);
    reader.take_header();
    return concatenate(reader.rest());
  }

  std::optional<Hello> hello_of(int rank, Seconds wait = Seconds(0)) {
    const auto value = read(hello_key(rank), rank, wait);
    return value ? std::optional(Hello::unpack(*value, rank)) : std::nullopt;
  }

  StoreWaiter make_waiter(Seconds limit) const { return {limit, Seconds(0.1), size_}; }

  // Throws if this join can no longer succeed.
  void check_for_failure() {
    for (const std::string& token : {join_token_, own_.token}) {
      if (token.empty()) continue;
      const int sender = token == join_token_ ? 0 : rank_;
      const auto error = read(token_key(token, "error"), sender);
      if (error) throw JoinReader(*error, sender).take_error();
    }
    const auto holder = hello_of(rank_);
    if (!holder || holder->token == own_.token) return;
    rank_taken_ = true;
    const Error error = duplicate_rank_error(rank_, own_.process + " and " + holder->process);
    write(token_key(holder->token, "error"), bytes_of(ErrorRecord::of(error)));
    throw Error(error);
  }

  // Returns rank 0's world size, or nothing if rank 0 hasn't answered within `wait`.
  std::optional<int> accept_invitation(Seconds wait) {
    const auto invitation = read(token_key(own_.token, "invitation"), 0, wait);
    if (!invitation) return std::nullopt;
    const Hello first = Hello::unpack(*invitation, 0);
    join_token_ = first.token;
    return first.size;
  }

  void await_invitation(StoreWaiter& waiter) {
    do {
      if (const auto size = accept_invitation(waiter.sleep_time())) {
        if (*size != size_) throw size_mismatch_error(0, *size, rank_, size_);
        return;
      }
      check_for_failure();
    } while (!waiter.expired());
    timed_out_ = true;
    const auto first = hello_of(0);
    if (first && first->size <= rank_) throw size_mismatch_error(0, first->size, rank_, size_);
    std::vector<int> absent{0};
    for (int rank = 1; rank < size_; ++rank) {
      if (!store_->get(hello_key(rank), 0)) absent.push_back(rank);
    }
    throw absence_error(absent, timeout_);
  }

  void invite(int rank, Seconds wait = Seconds(0)) {
    const auto peer = hello_of(rank, wait);
    if (!peer || std::exchange(invited_[rank], peer->token) == peer->token) return;
    if (store_->get(left_key(rank), 0)) return;
    write(token_key(peer->token, "invitation"), own_.packed());
  }

  Bytes collect(std::span<const std::byte> mine, StoreWaiter& waiter) {
    std::vector<Bytes> parts(static_cast<std::size_t>(size_));
    append(parts[0], mine);
    std::vector<int> absent(parts.size() - 1);
    std::iota(absent.begin(), absent.end(), 1);
    for (;;) {
      std::erase_if(absent, [&](int rank) {
        auto part = read(round_key(rank), rank);
        if (part) parts[static_cast<std::size_t>(rank)] = std::move(*part);
        if (!part && round_ == 1) invite(rank);
        return part.has_value();
      });
      if (round_ == 1) not_joined_ = absent;
      if (absent.empty()) break;
      check_for_failure();
      if (waiter.expired()) throw absence_error(absent, timeout_);
      store_->get(round_key(absent[0]),
                  (round_ == 1 ? waiter.short_sleep_time() : waiter.sleep_time()).count());
    }

    Bytes all;
    for (const Bytes& part : parts) append(all, length_prefixed(part));
    // The other ranks wait for the first piece, so it is written last.
    const auto pieces = static_cast<std::uint32_t>(divide_up(all.size(), kStorePiece));
    for (std::size_t piece = pieces; piece-- > 0;) {
      const std::string_view part = as_text(all).substr(piece * kStorePiece, kStorePiece);
      write(piece_key(piece), concatenate(bytes_of(pieces), bytes_of_text(part)));
    }
    return all;
  }

  Bytes await_all(StoreWaiter& waiter) {
    Bytes all;
    for (std::uint32_t piece = 0, pieces = 1; piece < pieces;) {
      if (const auto value = read(piece_key(piece), 0, waiter.sleep_time())) {
        JoinReader reader(*value, 0);
        pieces = reader.take<std::uint32_t>();
        append(all, reader.rest());
        ++piece;
        continue;
      }
      check_for_failure();
      if (waiter.expired()) throw absence_error(find_absent(), timeout_);
    }
    return all;
  }

  bool awaits_invitation(int rank) {
    const auto peer = round_ == 1 && rank != 0 ? hello_of(rank) : std::nullopt;
    return peer && !store_->get(token_key(peer->token, "invitation"), 0);
  }

  // If a rank has arrived but rank 0 hasn't answered it, rank 0 is named in its place.
  std::vector<int> find_absent() {
    std::set<int> absent;
    for (int rank = 0; rank < size_; ++rank) {
      if (!store_->get(round_key(rank), 0)) absent.insert(awaits_invitation(rank) ? 0 : rank);
      // All ranks time out together, so this one stops scanning once another has published the
      // error.
      if (rank % 256 == 255) check_for_failure();
    }
    return absent.empty() ? std::vector{0} : std::vector(absent.begin(), absent.end());
  }

  // Tells the other ranks of `error`. Returns the error that was published earlier, if any.
  std::optional<Error> publish_error(const Error& error) {
    StoreWaiter waiter = make_waiter(std::min(timeout_, kLinger));
    if (round_ == 0) write(hello_key(rank_), own_.packed());
    while (join_token_.empty() && !accept_invitation(waiter.sleep_time())) {
      if (rank_taken_ || timed_out_ || waiter.expired()) return std::nullopt;
    }
    const std::string key = token_key(join_token_, "error");
    const auto earlier = read(key, 0);
    if (!earlier) write(key, bytes_of(ErrorRecord::of(error)));
    if (rank_ != 0) write(left_key(rank_), {});
    for (const int rank : not_joined_) {
      invite(rank);
      while (round_ == 0 && !invited_.contains(rank) && !waiter.expired())
        invite(rank, waiter.sleep_time());
    }
    if (!earlier) return std::nullopt;
    return JoinReader(*earlier, 0).take_error();
  }

  std::shared_ptr<KeyValueStore> store_;
  const int rank_;
  const int size_;
  const Seconds timeout_;
  const Hello own_;
  std::string join_token_;  // Rank 0's token, once it is known.
  int round_ = 0;
  bool rank_taken_ = false;  // Another process has taken this rank.
  bool timed_out_ = false;

  // Only rank 0 uses these. They hold the ranks that have yet to send their first bytes, and the
  // token that was last answered for each rank.
  std::vector<int> not_joined_;
  std::map<int, std::string> invited_;
};

}  // namespace

std::unique_ptr<Launcher> store_launcher(std::shared_ptr<KeyValueStore> store, int rank, int size,
                                         Seconds timeout) {
  check_rank_and_size(rank, size);
  return std::make_unique<StoreLauncher>(std::move(store), rank, size, timeout);
}

std::unique_ptr<Launcher> store_launcher(KeyValueStore& store, int rank, int size,
                                         Seconds timeout) {
  return store_launcher({&store, [](KeyValueStore*) {}}, rank, size, timeout);
}

}  // namespace yoke::detail
