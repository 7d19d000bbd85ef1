#include "membership/group.hpp"

namespace yoke::detail {

std::size_t Group::shared_bytes(GroupShape shape) {
  return Transport::shared_bytes(shape) + MembershipView::shared_bytes(shape) +
         ErrorState::shared_bytes(shape) + ConsensusState::shared_bytes(shape);
}

std::shared_ptr<Group> Group::make(std::shared_ptr<Job> job, GroupInfo info, int rank,
                                   Seconds timeout) {
  std::vector<int> hosts = info.processes;
  for (int& host : hosts) host = job->processes.host_of(host);
  const auto destroy = [](Group* group) {
    if (!group->job().is_inherited()) delete group;
  };
  return {new Group(std::move(job), {std::move(info), rank, hosts}, timeout), destroy};
}

Group::Group(std::shared_ptr<Job> job, RankTable table, Seconds timeout)
    : ranks(std::move(table)),
      transport(std::move(job), ranks),
      view(transport, timeout),
      errors(transport, view),
      consensus(transport.segment, ranks.shape) {
  if (spans_hosts())
    detector_ = std::make_unique<FailureDetector>(transport, view, errors, consensus);
}

Group::~Group() {
  errors.untie_all();
  leave();
}

GroupShape Group::shape_of(const std::vector<int>& members) const {
  const auto local = std::ranges::count_if(members, [&](int rank) { return ranks.is_local(rank); });
  return {static_cast<std::size_t>(local), members.size()};
}

std::shared_ptr<Group> Group::derive(const std::string& suffix, std::uint64_t segment,
                                     const std::vector<int>& members,
                                     std::uint64_t first_unfinished) const {
  // A job that shrinks again and again keeps a short name.
  const std::string child = name().ends_with(suffix) ? name() : abridge(name() + suffix);
  GroupInfo info{child, mix_text(ranks.info.id, suffix), segment, {}, members, first_unfinished};
  for (const int member : members) info.processes.push_back(ranks.process_of(member));
  const bool is_shrunk = first_unfinished != 0;
  info.is_split = !is_shrunk || ranks.info.is_split;
  if (is_shrunk) {
    info.original_name = ranks.info.original_name;
    info.left_ranks = ranks.info.left_ranks;
    for (int rank = 0; rank < size(); ++rank) {
      if ((view.flags(rank) & kLeft) != 0 && !std::ranges::binary_search(members, rank))
        info.left_ranks.insert(ranks.info.original_rank(rank));
    }
    for (const int member : members)
      info.original_ranks.push_back(ranks.info.original_rank(member));
  }
  const auto own = static_cast<int>(std::ranges::find(members, rank()) - members.begin());
  auto derived = make(transport.job, std::move(info), own, view.timeout());
  derived->view.set_timeout(view.timeout(), view.timeout_name());
  derived->allows_any_order = allows_any_order.load();
  return derived;
}

void Group::leave() noexcept {
  if (view.left().insert(ranks.own_local).contains(ranks.own_local)) return;
  transport.wake_local_ranks();
  if (detector_) detector_->leave();
  errors.wait_for_readers();
}

}  // namespace yoke::detail
