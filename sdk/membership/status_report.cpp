#include "membership/status_report.hpp"

namespace yoke::detail {
namespace {

struct ReportHeader {
  std::uint8_t is_leader;
  std::uint8_t wants_reply;
  std::uint8_t has_error;
  std::uint8_t has_proposal;
  std::uint8_t has_to_exclude;
};

bool all_below(const RankMask& mask, int ranks) {
  const Ranks members = mask.ranks();
  return members.empty() || members.back() < ranks;
}

}  // namespace

Bytes StatusReport::pack() const {
  Bytes bytes = concatenate(bytes_of(ReportHeader{is_leader, wants_reply, error.has_value(),
                                                  proposal.has_value(), to_exclude.has_value()}),
                            std::as_bytes(std::span(statuses)), std::as_bytes(std::span(refusals)));
  if (error) append(bytes, bytes_of(*error));
  if (proposal) append(bytes, bytes_of(*proposal));
  if (to_exclude) append(bytes, bytes_of(*to_exclude));
  return bytes;
}

std::optional<StatusReport> StatusReport::unpack(ByteSpan bytes, std::size_t local_ranks,
                                                 int ranks) {
  bool valid = true;
  const auto take = [&]<class Record>(Record& record) {
    const std::optional<Record> taken = take_record<Record>(bytes);
    valid = valid && taken;
    record = taken.value_or(Record{});
  };
  ReportHeader header{};
  take(header);
  StatusReport report{header.is_leader != 0, header.wants_reply != 0,
                      std::vector<RankStatus>(local_ranks)};
  for (RankStatus& status : report.statuses) take(status);
  for (const RankStatus& status : report.statuses) {
    if (status.has_refusal()) take(report.refusals.emplace_back());
    valid = valid && status.awaits <= static_cast<std::uint32_t>(ranks);
  }
  if (header.has_error != 0) {
    take(report.error.emplace());
    valid =
        valid && is_known(report.error->error.code) && all_below(report.error->error.ranks, ranks);
  }
  if (header.has_proposal != 0) {
    take(report.proposal.emplace());
    valid = valid && report.proposal->ballot <= Proposal::kDecided &&
            all_below(report.proposal->survivors, ranks);
  }
  if (header.has_to_exclude != 0) {
    take(report.to_exclude.emplace());
    valid = valid && all_below(*report.to_exclude, ranks);
  }
  return valid && bytes.empty() ? std::optional(std::move(report)) : std::nullopt;
}

}  // namespace yoke::detail
