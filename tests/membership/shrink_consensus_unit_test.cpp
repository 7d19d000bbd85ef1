#include "fakes/cluster.hpp"
#include "membership/shrink.hpp"
#include "membership/shrink_consensus.hpp"

namespace yoke::detail {
namespace {

// The last collective that a rank has finished when the error comes.
std::uint64_t finished_by(int rank) { return 5 + rank % 2; }

// Each rank calls shrink some time after it has seen the error.
class ShrinkingJob {
 public:
  explicit ShrinkingJob(unsigned seed) : cluster(seed), ranks_(cluster.size()) {
    cluster.run_for(Seconds(0.02 * cluster.pick(10)));
    for (int rank = 0; rank < cluster.size(); ++rank)
      cluster.group(rank).view.own_local().finished = finished_by(rank);
  }

  // `fault(rank)` comes after each of a rank's moves.
  void run(const std::function<void(int)>& fault) {
    const auto is_over = [this] {
      for (int rank = 0; rank < cluster.size(); ++rank) {
        if (!cluster.is_dead(rank) && !ranks_[rank].has_ended) return false;
      }
      return true;
    };
    while (!is_over()) {
      ENSURE(cluster.elapsed() < Seconds(20));
      cluster.step([&](int rank) {
        move(rank);
        fault(rank);
      });
    }
  }

  bool went_on(int rank) const { return ranks_[rank].decision.has_value(); }
  bool has_ended(int rank) const { return ranks_[rank].has_ended; }
  const Group& shrunk(int rank) const { return *ranks_[rank].shrunk; }
  bool any_went_on() const {
    return std::ranges::any_of(ranks_, [](const Rank& rank) { return rank.decision.has_value(); });
  }

  FakeCluster cluster;
  // Whether one rank passes another to shrink, and whether that is because a timeout has named it.
  std::function<bool(int rank, int other)> excludes = [](int, int) { return false; };
  bool has_timed_out = false;
  std::function<bool(int rank)> may_call = [](int) { return true; };

 private:
  struct Rank {
    std::optional<ShrinkConsensus> consensus;
    Seconds began{0};
    std::optional<Proposal> decision;  // Set if the rank has gone on.
    std::shared_ptr<Group> shrunk;
    bool has_ended = false;
  };

  void call_shrink(int number) {
    Group& group = cluster.group(number);
    const Ranks excluded = group.ranks.where([&](int other) { return excludes(number, other); });
    exclude_from_shrink(group, excluded);
    group.errors.publish({has_timed_out ? ErrorCode::timeout : ErrorCode::aborted,
                          "it is time to shrink", has_timed_out ? excluded : Ranks()});
    ranks_[number].consensus.emplace(group, excluded);
  }

  void move(int number) {
    Rank& rank = ranks_[number];
    Group& group = cluster.group(number);
    if (rank.has_ended) return;
    if (!rank.consensus) {
      if (!may_call(number) || !cluster.one_in(4)) return;
      rank.began = cluster.elapsed();
    }
    std::optional<Proposal> decision;
    try {
      if (!rank.consensus) call_shrink(number);
      decision = rank.consensus->advance(cluster.elapsed() - rank.began);
      if (!decision) return;
      rank.shrunk = apply_decision(group, *decision);
    } catch (const Error& error) {
      // Either the others have left this rank out, or it has no majority.
      const bool is_left_out = decision || !rank.consensus;
      ENSURE(error.code() == (is_left_out ? ErrorCode::failed_precondition : ErrorCode::timeout));
      decision.reset();
    }
    rank.has_ended = true;
    if (decision) check_against_others(number, *decision);
    rank.decision = decision;
  }

  // A rank that an earlier decision left out never goes on, and living ranks never disagree. A
  // later decision may leave out more, if all who knew the earlier one have died.
  void check_against_others(int own, const Proposal& decision) const {
    const Ranks survivors = decision.survivors.ranks();
    ENSURE(decision.first_unfinished ==
           1 + finished_by(std::ranges::min(survivors, {}, finished_by)));
    for (int rank = 0; rank < cluster.size(); ++rank) {
      const std::optional<Proposal>& earlier = ranks_[rank].decision;
      if (!earlier) continue;
      ENSURE(std::ranges::count(earlier->survivors.ranks(), own) == 1);
      if (cluster.is_dead(rank)) continue;
      ENSURE(earlier->survivors.words == decision.survivors.words);
      ENSURE(earlier->first_unfinished == decision.first_unfinished);
    }
  }

  std::vector<Rank> ranks_;
};

void survives_deaths(unsigned seed) {
  ShrinkingJob job(seed);
  int kills = job.cluster.pick(3);
  job.run([&](int rank) {
    if (kills > 0 && job.cluster.one_in(40) && job.cluster.elapsed() < Seconds(1)) {
      --kills;
      job.cluster.kill(rank);
    }
  });
  for (int rank = 0; rank < job.cluster.size(); ++rank)
    ENSURE(job.cluster.is_dead(rank) || job.went_on(rank));
}

// This and the next return whether any rank went on.
bool never_splits(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  if (cluster.one_in(2)) cluster.partition();
  job.run([&](int rank) {
    const int odds = 20 * cluster.size();
    if (cluster.one_in(odds)) cluster.partition();
    if (cluster.one_in(odds)) cluster.heal();
    if (cluster.one_in(2 * odds)) cluster.reset(rank, cluster.rank_on_other_host(rank));
    if (cluster.one_in(job.has_ended(rank) ? 10 : 4 * odds)) cluster.kill(rank);
  });
  return job.any_went_on();
}

// The voters that die are then missing from the count of the ranks that their votes left out.
bool survives_voters_deaths(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  cluster.partition();
  job.run([&](int rank) {
    const bool has_voted = cluster.group(rank).view.own().accepted != 0;
    if (has_voted && cluster.one_in(job.has_ended(rank) ? 1 : 3)) cluster.kill(rank);
    if (has_voted && cluster.one_in(2)) cluster.heal();
  });
  return job.any_went_on();
}

// The first rank to go on is cut off, and the voters of other hosts die, before the rest have
// heard.
bool keeps_the_first_decision(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  bool has_struck = false;
  job.run([&](int rank) {
    if (!job.went_on(rank) || std::exchange(has_struck, true)) return;
    cluster.cut_off(cluster.host_of(rank));
    for (int other = 0; other < cluster.size(); ++other) {
      const bool has_voted = cluster.group(other).view.own().accepted != 0;
      if (has_voted && !cluster.are_connected(rank, other) && !cluster.one_in(4))
        cluster.kill(other);
    }
  });
  return has_struck;
}

// The side that has gone on ends before the partition heals, so nobody can tell of its decision.
bool outlives_the_winners(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  cluster.partition();
  bool has_healed_in_time = false;
  job.run([&](int rank) {
    if (!job.went_on(rank)) return;
    const auto is_beside = [&](int other) { return cluster.are_connected(rank, other); };
    const Ranks winners = cluster.group(rank).ranks.where(is_beside);
    for (const int winner : winners) cluster.kill(winner);
    cluster.heal();
    const auto is_trying = [&](int other) {
      return !cluster.is_dead(other) && !job.has_ended(other);
    };
    has_healed_in_time = !cluster.group(rank).ranks.where(is_trying).empty();
  });
  return has_healed_in_time;
}

// A host is cut off from the start of the vote until the others have fenced it and gone on.
bool sees_deaths_after_missing_the_vote(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  std::optional<int> late;
  std::optional<int> first;
  job.run([&](int rank) {
    if (!late && cluster.group(rank).view.own().promised != 0) {
      late = cluster.rank_on_other_host(rank);
      cluster.cut_off(cluster.host_of(*late));
    }
    if (job.went_on(rank) && !first) first = rank;
    if (first || cluster.elapsed() > Seconds(1.5)) cluster.heal();
  });
  // The proposer may never have heard that the late host has called.
  if (job.shrunk(first.value()).size() != cluster.size()) return false;
  cluster.run_for(Seconds(1));
  const Topology& topology = cluster.group(0).ranks.topology;
  const Ranks& victims = topology.members(topology.host_of(*first));
  for (const int victim : victims) cluster.kill(victim);
  cluster.run_for(Seconds(2));
  for (int rank = 0; rank < cluster.size(); ++rank) {
    if (cluster.is_dead(rank)) continue;
    ENSURE(job.went_on(rank));
    for (const int victim : victims) ENSURE(job.shrunk(rank).view.has_died(victim));
  }
  return (cluster.group(*first).view.own().flags & kFencing) != 0;
}

void one_side_goes_on(unsigned seed, bool excludes_unreachable) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  job.excludes = [&](int rank, int other) {
    return excludes_unreachable && !cluster.are_connected(rank, other);
  };
  job.has_timed_out = excludes_unreachable && cluster.one_in(2);
  cluster.partition();
  job.run([](int /*rank*/) {});
  for (int rank = 0; rank < cluster.size(); ++rank) {
    int side = 0;
    for (int other = 0; other < cluster.size(); ++other)
      side += cluster.are_connected(rank, other) ? 1 : 0;
    const bool wins_tie = 2 * side == cluster.size() && cluster.are_connected(rank, 0);
    ENSURE(job.went_on(rank) == (2 * side > cluster.size() || wins_tie));
  }
}

// The majority hears nothing until the minority has timed out, excluded it, and given up.
bool outlives_the_minority(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  cluster.partition();
  const RankTable& ranks = cluster.group(0).ranks;
  const Ranks minority = ranks.where([&](int rank) {
    const Ranks side = ranks.where([&](int other) { return cluster.are_connected(rank, other); });
    return 2 * std::ssize(side) < cluster.size();
  });
  if (minority.empty()) return false;
  const auto is_in_minority = [&](int rank) { return std::ranges::count(minority, rank) != 0; };
  for (const int rank : minority) cluster.group(rank).view.request_reports();
  cluster.run_for(Seconds(2));
  job.excludes = [&](int rank, int other) {
    return is_in_minority(rank) && !is_in_minority(other);
  };
  bool has_healed = false;
  job.may_call = [&](int rank) { return has_healed || is_in_minority(rank); };
  job.run([&](int /*rank*/) {
    if (!std::ranges::all_of(minority, [&](int rank) { return job.has_ended(rank); })) return;
    if (!std::exchange(has_healed, true)) cluster.heal();
  });
  for (int rank = 0; rank < cluster.size(); ++rank)
    ENSURE(job.went_on(rank) != is_in_minority(rank));
  return true;
}

// One random set of ranks excludes the rest, who exclude that set in turn, or else nobody.
bool never_splits_by_excluding(unsigned seed) {
  ShrinkingJob job(seed);
  FakeCluster& cluster = job.cluster;
  std::vector<bool> sides(cluster.size());
  std::generate(sides.begin(), sides.end(), [&] { return cluster.one_in(2); });
  const bool is_mutual = cluster.one_in(2);
  job.excludes = [&](int rank, int other) {
    return sides[rank] != sides[other] && (is_mutual || sides[rank]);
  };
  const bool has_faults = cluster.one_in(2);
  job.run([&](int rank) {
    if (!has_faults) return;
    const int odds = 10 * cluster.size();
    if (cluster.one_in(odds)) cluster.partition();
    if (cluster.one_in(odds)) cluster.heal();
    if (cluster.one_in(job.has_ended(rank) ? 10 : 4 * odds)) cluster.kill(rank);
  });
  for (int rank = 0; rank < cluster.size(); ++rank)
    ENSURE(has_faults || is_mutual || !sides[rank] || job.went_on(rank));
  return job.any_went_on();
}

}  // namespace

TEST_CASE("all living ranks go on from a shrink, whoever dies during it") {
  for_each_seed(600, survives_deaths);
}
TEST_CASE("no mix of partitions, resets and deaths splits the survivors of a shrink") {
  REQUIRE(share_of_seeds(800, never_splits) > 0.5);
}
TEST_CASE("a vote counts even if its rank dies right after it") {
  REQUIRE(share_of_seeds(400, survives_voters_deaths) > 0.3);
}
TEST_CASE("the ranks that had yet to vote make no other decision when the voters die") {
  REQUIRE(share_of_seeds(400, keeps_the_first_decision) > 0.9);
}
TEST_CASE("the end of the side that went on gives the other side no majority") {
  REQUIRE(share_of_seeds(200, outlives_the_winners) > 0.5);
}
TEST_CASE("a survivor that has missed the vote still sees the voters' later deaths") {
  REQUIRE(share_of_seeds(200, sees_deaths_after_missing_the_vote) > 0.3);
}
TEST_CASE("across a lasting partition, exactly the side with the majority goes on") {
  for_each_seed(200, [](unsigned seed) { one_side_goes_on(seed, false); });
}
TEST_CASE("the sides of a partition don't both go on by excluding each other") {
  for_each_seed(100, [](unsigned seed) { one_side_goes_on(seed, true); });
}
TEST_CASE("a minority that has excluded a silent majority in vain doesn't stop it later") {
  REQUIRE(share_of_seeds(100, outlives_the_minority) > 0.2);
}
TEST_CASE("whichever ranks exclude each other, at most one set of them goes on") {
  REQUIRE(share_of_seeds(400, never_splits_by_excluding) > 0.7);
}

}  // namespace yoke::detail
