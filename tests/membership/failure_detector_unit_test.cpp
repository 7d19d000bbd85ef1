#include <set>

#include "fakes/cluster.hpp"

namespace yoke::detail {
namespace {

void suffer_network_faults(FakeCluster& cluster, int steps, bool with_resets) {
  for (; steps > 0; --steps) {
    const int rank = cluster.pick(cluster.size());
    if (cluster.one_in(15)) cluster.partition();
    if (cluster.one_in(25)) cluster.heal();
    if (cluster.one_in(10)) cluster.set_stopped(rank, cluster.one_in(2));
    if (with_resets && cluster.one_in(10)) cluster.reset(rank, cluster.rank_on_other_host(rank));
    cluster.step();
  }
  cluster.heal();
  for (int rank = 0; rank < cluster.size(); ++rank) cluster.set_stopped(rank, false);
}

// Returns whether any rank found another unreachable.
bool never_presumes_death(unsigned seed) {
  FakeCluster cluster(seed);
  const bool with_resets = seed % 2 == 0;
  suffer_network_faults(cluster, 50, with_resets);
  cluster.run_for(Seconds(0.8));
  // Flags stay set, so one look at the end finds any that was ever wrong.
  bool any_unreachable = false;
  for (int own = 0; own < cluster.size(); ++own) {
    for (int rank = 0; rank < cluster.size(); ++rank) {
      const auto flags = cluster.group(own).view.flags(rank);
      if (flags == 0) continue;
      // The ranks of a host share what they know.
      const auto has_lost_it = [&](int other) {
        return cluster.host_of(other) == cluster.host_of(own) && cluster.is_reset(other, rank);
      };
      ENSURE(flags == kUnreachable && !cluster.group(own).ranks.where(has_lost_it).empty());
      any_unreachable = true;
    }
  }
  return any_unreachable;
}

void tells_death_from_leaving(unsigned seed) {
  FakeCluster cluster(seed);
  std::set<int> left;
  for (int faults = 1 + cluster.pick(3); faults > 0; --faults) {
    suffer_network_faults(cluster, cluster.pick(15), false);
    const int rank = cluster.pick(cluster.size());
    if (cluster.is_dead(rank) || left.contains(rank)) continue;
    if (cluster.one_in(3)) {
      left.insert(rank);
      cluster.group(rank).leave();
    } else {
      cluster.kill(rank);
    }
  }
  cluster.run_for(Seconds(2));
  for (int own = 0; own < cluster.size(); ++own) {
    if (cluster.is_dead(own) || left.contains(own)) continue;
    const MembershipView& view = cluster.group(own).view;
    for (int rank = 0; rank < cluster.size(); ++rank) {
      ENSURE(view.has_died(rank) == cluster.is_dead(rank));
      ENSURE(view.is_gone(rank) == (cluster.is_dead(rank) || left.contains(rank)));
    }
  }
}

void spreads_an_error(unsigned seed) {
  FakeCluster cluster(seed);
  suffer_network_faults(cluster, cluster.pick(20), false);
  const int reporter = cluster.pick(cluster.size());
  const int other = (reporter + 1 + cluster.pick(cluster.size() - 1)) % cluster.size();
  cluster.group(reporter).errors.publish({ErrorCode::aborted, "enough", {reporter}});
  suffer_network_faults(cluster, cluster.pick(4), false);
  // It may be the leader or the contact of its host, and another rank then has to take over.
  const bool stops = cluster.one_in(2);
  if (!stops) cluster.kill(other);
  cluster.set_stopped(other, stops);
  cluster.run_for(Seconds(2.5));
  for (int rank = 0; rank < cluster.size(); ++rank) {
    if (rank == other) continue;
    ENSURE(cluster.group(rank).errors.any());
    ENSURE(cluster.group(rank).errors.first().error.error().ranks() == Ranks{reporter});
  }
}

void names_the_far_side(unsigned seed) {
  FakeCluster cluster(seed);
  cluster.run_for(Seconds(0.01 * cluster.pick(60)));
  cluster.partition();
  const int own = cluster.pick(cluster.size());
  const MembershipView& view = cluster.group(own).view;
  const Seconds start = cluster.elapsed();
  bool is_overdue = false;
  while (!is_overdue)
    cluster.step([&](int rank) {
      is_overdue |= rank == own && view.is_overdue(-1, cluster.elapsed() - start, true);
    });
  ENSURE(cluster.elapsed() - start >= 0.9 * view.timeout());
  for (int rank = 0; rank < cluster.size(); ++rank)
    ENSURE(view.is_silent(rank) == !cluster.are_connected(own, rank));
}

void blames_only_the_broken_connection(unsigned seed) {
  FakeCluster cluster(seed, Seconds(100));
  const int own = cluster.pick(cluster.size());
  const int other = cluster.rank_on_other_host(own);
  Group& group = cluster.group(own);
  group.transport.port()->ping(other);
  cluster.run_for(Seconds(0.5));
  cluster.reset(own, other);
  cluster.run_for(Seconds(2));
  // The other ranks are behind too, since they wait for the same rank.
  group.errors.publish_timeout("a call", group.ranks.where([&](int rank) { return rank != own; }));
  ENSURE(group.errors.first().error.error().ranks() == Ranks{other});
}

// Gives every rank that many further communicators, one after the other.
std::vector<std::shared_ptr<Group>> duplicates_of(FakeCluster& cluster, int count) {
  const Ranks all = cluster.group(0).ranks.where([](int /*rank*/) { return true; });
  std::vector<std::shared_ptr<Group>> groups;
  for (int number = 0; number < count; ++number) {
    std::map<int, std::uint64_t> segments;
    for (const int rank : all) {
      const Group& parent = cluster.group(rank);
      std::uint64_t& segment = segments[cluster.host_of(rank)];
      if (segment == 0) segment = parent.job().arena.reserve(parent.shape_of(all));
      groups.push_back(
          parent.make_child(parent.child_info(std::to_string(number), segment, all), all));
    }
  }
  return groups;
}

// Counts the clock's readings in a second in which one communicator's ranks wait.
long work_beside_idle(int idle, bool after_death) {
  FakeCluster cluster(3);
  const auto groups = duplicates_of(cluster, idle);
  if (after_death) cluster.kill(0);
  cluster.run_for(Seconds(after_death ? 6 : 1));
  const long before = FakeCluster::clock_reads();
  for (int step = 0; step < 40; ++step)
    cluster.step([&](int rank) { cluster.group(rank).transport.port()->wake(); });
  return FakeCluster::clock_reads() - before;
}

void spreads_news_after_idling(unsigned seed) {
  FakeCluster cluster(seed);
  const auto groups = duplicates_of(cluster, 2);
  const int stopped = cluster.pick(cluster.size());
  const int reporter = (stopped + 1 + cluster.pick(cluster.size() - 1)) % cluster.size();
  cluster.run_for(Seconds(0.3));
  cluster.set_stopped(stopped, true);
  cluster.run_for(Seconds(cluster.one_in(2) ? 0 : 3));
  groups[reporter]->errors.publish({ErrorCode::aborted, "enough", {reporter}});
  cluster.run_for(Seconds(2.5));
  for (int rank = 0; rank < cluster.size(); ++rank) {
    ENSURE(rank == stopped || groups[rank]->errors.any());
    ENSURE(!groups[cluster.size() + rank]->errors.any());
  }
}

}  // namespace

TEST_CASE("the network's thread does no work for idle communicators") {
  for (const bool after_death : {false, true})
    REQUIRE(work_beside_idle(100, after_death) < 1.2 * work_beside_idle(1, after_death));
}
TEST_CASE("an error on an idle communicator reaches every rank, whichever has stopped") {
  for_each_seed(100, spreads_news_after_idling);
}
TEST_CASE("a wait that a broken connection ends early blames no rank that is merely behind") {
  for_each_seed(50, blames_only_the_broken_connection);
}
TEST_CASE("no delay, reset, partition or stop makes a live rank count as dead") {
  REQUIRE(share_of_seeds(500, never_presumes_death) > 0.1);
}
TEST_CASE("every rank learns who has died and who has left, once a partition heals") {
  for_each_seed(500, tells_death_from_leaving);
}
TEST_CASE("an error reaches every rank, whichever other rank dies or stops") {
  for_each_seed(500, spreads_an_error);
}
TEST_CASE("by its timeout, a rank knows exactly who is beyond a partition") {
  for_each_seed(500, names_the_far_side);
}

}  // namespace yoke::detail
