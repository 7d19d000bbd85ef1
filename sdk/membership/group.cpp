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

GroupInfo Group::child_info(const std::string& suffix, std::uint64_t segment,
                            const std::vector<int>& members) const {
  // A job that shrinks again and again keeps a short name.
  const std::string child = name().ends_with(suffix) ? name() : abridge(name() + suffix);
  GroupInfo info{child, mix_text(ranks.info.id, suffix), segment, {}, members};
  for (const int member : members) info.processes.push_back(ranks.process_of(member));
  return info;
}

std::shared_ptr<Group> Group::make_child(GroupInfo info, const std::vector<int>& members) const {
  const auto own = static_cast<int>(std::ranges::find(members, rank()) - members.begin());
  auto child = make(transport.job, std::move(info), own, view.timeout());
  child->copy_settings(*this);
  return child;
}

void Group::copy_settings(const Group& parent) {
  view.set_timeout(parent.view.timeout(), parent.view.timeout_name());
  allows_any_order = parent.allows_any_order.load();
}

void Group::take_over_fences(const Group& parent, const std::vector<int>& members) {
  if (!detector_) return;
  view.own().flags |= kKnowsDecision;
  detector_->unfence_when_informed(
      ranks.where([&](int rank) { return parent.fenced.contains(members[rank]); }));
  transport.wake_all();
}

void Group::leave() noexcept {
  if (view.left().insert(ranks.own_local).contains(ranks.own_local)) return;
  transport.wake_local_ranks();
  if (detector_) detector_->leave();
  errors.wait_for_readers();
}

}  // namespace yoke::detail
