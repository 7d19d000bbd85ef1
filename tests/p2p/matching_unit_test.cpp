#include <yoke/hooks.hpp>

#include <ctime>
#include <deque>
#include <numeric>

#include "fakes/cluster.hpp"
#include "p2p/watchdog.hpp"
#include "runtime/contexts.hpp"

namespace yoke::detail {
namespace {

// A transfer with its own memory, in which every element of a send has the same value.
struct Message : KeyedTransfer {
  Message(bool is_send, int other, std::int64_t number, std::size_t elements, int value)
      : data(elements, is_send ? value : -1) {
    sends = is_send;
    peer = other;
    tag = number;
    count = elements;
    type = DType::i32;
    buffer.address = reinterpret_cast<std::byte*>(data.data());
  }
  bool has_succeeded() const { return is_complete && !error; }
  int value() const {
    ENSURE(std::memcmp(data.data(), data.data() + 1, (count - 1) * sizeof(int)) == 0);
    return data[0];
  }

  std::vector<int> data;
};

// These are in a cell, in a bounce buffer, eager only between hosts, and in several pieces.
constexpr std::array<std::size_t, 4> kCounts = {1, 100, 5000, 40000};

class MessagingJob {
 public:
  explicit MessagingJob(unsigned seed) : cluster(seed, Seconds(60)) {
    static Driver& driver = Access::context(load_plugin(MINIMAL_LIBRARY).device(0)).driver;
    for (int rank = 0; rank < cluster.size(); ++rank)
      watchdogs_.emplace_back(ranks.emplace_back(cluster.group(rank), driver));
  }

  // Does what the engine does, without waiting.
  void step(const std::function<void(int)>& act) {
    cluster.step([&](int rank) {
      ErrorState& errors = cluster.group(rank).errors;
      if (!errors.any()) act(rank);
      for (int polls = cluster.pick(6); polls > 0 && !errors.any(); --polls) ranks[rank].poll();
      if (watchdogs_[rank].check() && errors.any())
        ranks[rank].fail_all(errors.first().error.error());
    });
    if (cluster.one_in(30)) cluster.partition();
    if (cluster.one_in(8)) cluster.heal();
  }

  void finish(const std::function<void(int)>& act) {
    const auto is_busy = [this](int rank) {
      return !cluster.is_dead(rank) && ranks[rank].table.size() != 0;
    };
    do {
      ENSURE(cluster.elapsed() < Seconds(30));
      step(act);
    } while (!cluster.group(0).ranks.where(is_busy).empty());
  }

  FakeCluster cluster;
  std::deque<Protocol> ranks;

 private:
  std::deque<Watchdog> watchdogs_;
};

// Random tagged sends, each with a receive. Each rank posts its own in order, at random times.
class TaggedTraffic {
 public:
  explicit TaggedTraffic(MessagingJob& job) : job_(job), unposted_(job.cluster.size()) {
    FakeCluster& cluster = job.cluster;
    for (int value = 0; value < 24; ++value) {
      const int from = cluster.pick(cluster.size());
      const int to = cluster.pick(2);
      const int tag = cluster.pick(value % 4 == 0 ? 4 : 3);
      unposted_[from].push_back(&sends.emplace_back(true, to, tag, kCounts[tag], value));
      unposted_[to].push_back(&receives.emplace_back(
          false, takes_any_source(to, tag) ? kAnySource : from, tag, kCounts[tag], 0));
      senders.push_back(from);
    }
  }

  void post_some(int rank) {
    for (std::deque<Message*>& own = unposted_[rank]; !own.empty() && !job_.cluster.one_in(4);
         own.pop_front()) {
      job_.ranks[rank].post(*own.front());
    }
  }
  bool is_all_posted() const {
    return std::ranges::all_of(unposted_, &std::deque<Message*>::empty);
  }

  // A receive gets a send to its rank, with its tag, and from its source if it named one. No send
  // is received twice, or overtakes an earlier one that has the same source, destination and tag.
  void check_order() const {
    std::map<std::tuple<int, int, std::int64_t>, int> latest;
    for (std::size_t index = 0; index < receives.size(); ++index) {
      const Message& receive = receives[index];
      if (!receive.has_succeeded()) continue;
      const int value = receive.value();
      const Message& send = sends.at(value);
      ENSURE(send.tag == receive.tag && send.peer == sends[index].peer);
      ENSURE(receive.peer == senders[value]);
      ENSURE(takes_any_source(send.peer, send.tag) || receive.peer == senders[index]);
      int& previous = latest.try_emplace({receive.peer, send.peer, send.tag}, -1).first->second;
      ENSURE(std::exchange(previous, value) < value);
    }
  }

  std::deque<Message> sends;
  std::deque<Message> receives;
  std::vector<int> senders;

 private:
  static bool takes_any_source(int rank, std::int64_t tag) { return (rank + tag) % 2 == 0; }

  MessagingJob& job_;
  std::vector<std::deque<Message*>> unposted_;
};

void matches_in_order(unsigned seed) {
  MessagingJob job(seed);
  TaggedTraffic traffic(job);
  while (!traffic.is_all_posted()) job.step([&](int rank) { traffic.post_some(rank); });
  job.finish([](int /*rank*/) {});
  ENSURE(std::ranges::all_of(traffic.sends, &Message::has_succeeded));
  ENSURE(std::ranges::all_of(traffic.receives, &Message::has_succeeded));
  traffic.check_order();
}

// Returns whether any rank got an error.
bool names_the_lost_peer(unsigned seed) {
  MessagingJob job(seed);
  FakeCluster& cluster = job.cluster;
  TaggedTraffic traffic(job);
  const auto post = [&](int rank) { traffic.post_some(rank); };
  for (int steps = 1 + cluster.pick(6); steps > 0; --steps) job.step(post);
  const int victim = cluster.pick(cluster.size());
  const int other = cluster.rank_on_other_host(victim);
  const bool is_reset = seed % 2 == 0;
  if (is_reset) {
    cluster.reset(victim, other);
  } else {
    cluster.kill(victim);
  }
  for (int steps = 0; steps < 20; ++steps) job.step(post);
  job.finish(post);
  traffic.check_order();
  bool has_failed = false;
  for (int rank = 0; rank < cluster.size(); ++rank) {
    if (cluster.is_dead(rank) || !cluster.group(rank).errors.any()) continue;
    const Error error = cluster.group(rank).errors.first().error.error();
    ENSURE(error.code() == (is_reset ? ErrorCode::timeout : ErrorCode::peer_failed));
    ENSURE(is_reset || error.ranks() == Ranks{victim});
    has_failed = true;
  }
  return has_failed;
}

// Two ranks post one key again and again, and withdraw it at random moments. Returns whether some
// sends succeeded and others were withdrawn.
bool agrees_on_withdrawals(unsigned seed) {
  MessagingJob job(seed);
  FakeCluster& cluster = job.cluster;
  const int from = cluster.pick(cluster.size());
  const int to = (from + 1 + cluster.pick(cluster.size() - 1)) % cluster.size();
  const std::size_t count = kCounts[cluster.pick(4)];
  const Error cancelled(ErrorCode::cancelled, "it was withdrawn");
  std::map<int, std::shared_ptr<Step>> steps;
  std::map<int, std::deque<Message>> calls;
  for (const int rank : {from, to}) steps[rank] = job.ranks[rank].keyed.open_step(7);

  const auto act = [&](int rank, bool is_ending) {
    if (rank != from && rank != to) return;
    std::deque<Message>& own = calls[rank];
    if (!own.empty() && !own.back().is_complete) {
      if (is_ending || cluster.one_in(3)) job.ranks[rank].keyed.withdraw(own.back(), cancelled);
    }
    if (is_ending || (!own.empty() && !own.back().is_complete) || cluster.one_in(3)) return;
    Message& next =
        own.emplace_back(rank == from, from + to - rank, 7, count, static_cast<int>(own.size()));
    next.keyed = &next;
    next.key = "the key";
    next.step = steps[rank];
    job.ranks[rank].post(next);
  };
  for (int round = 0; round < 30; ++round) job.step([&](int rank) { act(rank, false); });
  job.finish([&](int rank) { act(rank, true); });

  std::map<int, std::vector<int>> values;
  for (const int rank : {from, to}) {
    ENSURE(!cluster.group(rank).errors.any());
    for (const Message& call : calls[rank]) {
      if (call.has_succeeded()) values[rank].push_back(call.value());
      ENSURE(call.has_succeeded() || call.sends || call.value() == -1);
    }
  }
  ENSURE(values[from] == values[to]);
  return !values[from].empty() && values[from].size() < calls[from].size();
}

// Compares the TagMatcher with two lists that are searched from the oldest entry on.
void matches_as_a_search_would(unsigned seed) {
  constexpr int kRanks = 3;
  std::mt19937 random(seed);
  const auto pick = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  const auto fits = [](const Transfer* receive, const P2pMessage& send) {
    return receive->tag == send.header.tag &&
           (receive->peer == send.from || receive->peer == kAnySource);
  };
  TagMatcher matcher(kRanks);
  std::deque<Transfer> receives(1);
  std::vector<Transfer*> posted;
  std::vector<P2pMessage> unexpected;  // The count of each is its step.
  for (std::uint64_t step = 0; step < 300; ++step) {
    const std::int64_t tag = std::int64_t{pick(1 + seed % 20) - 2} * (1 << seed % 3 * 12);
    if (pick(10) == 0) {
      Transfer& any = receives[pick(receives.size())];
      ENSURE(matcher.remove(any) == (std::erase(posted, &any) != 0));
    } else if (pick(4) < (step / 50 % 2 == 0 ? 1 : 3)) {
      Transfer& receive = receives.emplace_back();
      receive.peer = pick(3) == 0 ? kAnySource : pick(kRanks);
      receive.tag = tag;
      const auto oldest =
          std::ranges::find_if(unexpected, [&](const auto& one) { return fits(&receive, one); });
      const P2pMessage* const send = matcher.match(receive);
      ENSURE(send == nullptr
                 ? oldest == unexpected.end()
                 : oldest != unexpected.end() && send->header.count == oldest->header.count);
      if (send == nullptr) posted.push_back(&receive);
      if (send != nullptr) unexpected.erase(oldest);
    } else {
      const P2pMessage send{pick(kRanks), {.count = step, .tag = tag}, {}};
      const auto oldest = std::ranges::find_if(posted, [&](auto* one) { return fits(one, send); });
      const Transfer* const receive = matcher.match(send);
      ENSURE(receive == (oldest == posted.end() ? nullptr : *oldest));
      if (receive == nullptr) unexpected.push_back(send);
      if (receive != nullptr) posted.erase(oldest);
    }
    ENSURE(matcher.posted() == posted.size());
    ENSURE(std::ssize(unexpected) - std::ranges::count(unexpected, 0, &P2pMessage::from) ==
           static_cast<long>(matcher.unexpected_from(1) + matcher.unexpected_from(2)));
  }
}

void poll_until_idle(Protocol& rank) {
  while (rank.poll()) {
  }
}

void meet_after_each_piece() {
  MessagingJob job(1);
  Protocol& rank = job.ranks[0];
  for (int polls = 0; polls < 6; ++polls) {
    for (const std::size_t surplus : {1, 0}) {
      Message send(true, 0, 7, 15000, polls);
      std::iota(send.data.begin(), send.data.end(), 100 * polls + static_cast<int>(surplus));
      Message receive(false, 0, 7, send.count + surplus, 0);
      rank.post(send);
      for (int i = 0; i < polls; ++i) rank.poll();
      rank.post(receive);
      poll_until_idle(rank);
      REQUIRE((send.is_complete && receive.is_complete));
      REQUIRE(send.has_succeeded() == (surplus == 0));
      REQUIRE((surplus == 0 ? receive.data == send.data : receive.value() == -1));
    }
  }
}

// `work` has rank 0 handle that many messages to itself, on this thread alone. A walk over the
// pending ones would make each of 30,000 cost some 30 times as much as each of 1,000.
void require_linear_cost(const std::function<void(Protocol& rank, int count)>& work) {
  const auto cost_of_each = [&](int count) {
    MessagingJob job(1);
    const std::clock_t start = std::clock();
    work(job.ranks[0], count);
    ENSURE(job.ranks[0].table.size() == 0);
    return static_cast<double>(std::clock() - start) / count;
  };
  const auto is_linear = [&] { return cost_of_each(30000) < 4 * cost_of_each(1000); };
  REQUIRE((is_linear() || is_linear() || is_linear()));
}

void meet_in_reverse(Protocol& rank, int count, bool sends_first, int source) {
  std::deque<Message> calls;
  for (const bool sends : {sends_first, !sends_first}) {
    for (int i = 0; i < count; ++i) {
      const int tag = sends ? i : count - 1 - i;
      rank.post(calls.emplace_back(sends, sends ? 0 : source, tag, 1, tag));
    }
    poll_until_idle(rank);
  }
  ENSURE(std::ranges::all_of(calls, [](const Message& one) { return one.data[0] == one.tag; }));
}

void withdraw_in_reverse(Protocol& rank, int count) {
  const Error cancelled(ErrorCode::cancelled, "it was withdrawn");
  const std::shared_ptr<Step> step = rank.keyed.open_step(7);
  std::deque<Message> sends;
  for (int i = 0; i < count; ++i) {
    Message& send = sends.emplace_back(true, 0, 7, 1, i);
    send.keyed = &send;
    send.key = std::to_string(i);
    send.step = step;
    rank.post(send);
  }
  for (int i = count - 1; i >= 0; --i) rank.keyed.withdraw(sends[i], cancelled);
  poll_until_idle(rank);
}

}  // namespace

TEST_CASE("tagged messages match in order, however the network delays and partitions them") {
  for_each_seed(500, matches_in_order);
}
TEST_CASE("after a death or a reset every transfer ends, and none with wrong data") {
  REQUIRE(share_of_seeds(300, names_the_lost_peer) > 0.2);
}
TEST_CASE("a keyed send succeeds exactly when its receive does, whenever either is withdrawn") {
  REQUIRE(share_of_seeds(1000, agrees_on_withdrawals) > 0.2);
}
TEST_CASE("each send and receive takes the oldest that fits, from one source or from any") {
  for_each_seed(100, matches_as_a_search_would);
}

TEST_CASE("an eager send in pieces arrives whole, however many have come before its receive") {
  meet_after_each_piece();
}

TEST_CASE("a tagged message costs the same however many are pending", "[full under sanitizers]") {
  for (const bool sends_first : {true, false}) {
    for (const int source : {0, kAnySource}) {
      require_linear_cost(
          [&](Protocol& rank, int count) { meet_in_reverse(rank, count, sends_first, source); });
    }
  }
}

TEST_CASE("withdrawing a keyed send costs the same however many are unsent",
          "[full under sanitizers]") {
  require_linear_cost(withdraw_in_reverse);
}

TEST_CASE("closing an aborted step costs the same however many are open",
          "[full under sanitizers]") {
  require_linear_cost([](Protocol& rank, int count) {
    const Error aborted(ErrorCode::aborted, "it was aborted");
    std::vector<std::shared_ptr<Step>> steps(count);
    for (int i = 0; i < count; ++i) steps[i] = rank.keyed.open_step(i);
    for (int i = count - 1; i >= 0; --i) {
      steps[i]->error = aborted;
      rank.keyed.close_step(*steps[i]);
    }
    // The 4,096 highest are remembered.
    ENSURE(rank.keyed.open_step(std::max(0, count - 4096))->error);
    ENSURE(count <= 4096 || !rank.keyed.open_step(count - 4097)->error);
  });
}

TEST_CASE("long messages take the faster path, and follow it when that changes") {
  PathTimer timer;
  for (const Path faster : {Path::pieces, Path::zero_copy, Path::pieces}) {
    int slow = 0;
    for (int message = 0; message < 1000; ++message) {
      const bool is_slow = timer.next() != faster;
      const bool is_interrupted = message % 7 == 0;
      timer.record(Seconds((is_slow ? 1.2 : 1) + (is_interrupted ? 50 : 0)), kMiB);
      slow += is_slow ? 1 : 0;
    }
    REQUIRE(slow < 100);
  }
}

}  // namespace yoke::detail
