#include "membership/status_report.hpp"

namespace yoke::detail {
namespace {

enum ReportFlag : std::uint32_t { kLeads = 1, kInquires = 2, kHasAlarm = 4, kHasMotion = 8 };

bool all_below(const RankMask& mask, int ranks) {
  const std::vector<int> members = mask.ranks();
  return members.empty() || members.back() < ranks;
}

}  // namespace

Bytes StatusReport::pack() const {
  const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0; };
  Bytes bytes;
  append(bytes,
         bytes_of(flag(leads, kLeads) | flag(inquires, kInquires) |
                  flag(alarm.has_value(), kHasAlarm) | flag(motion.has_value(), kHasMotion)));
  append(bytes, std::as_bytes(std::span(entries)));
  append(bytes, std::as_bytes(std::span(excuses)));
  if (alarm) append(bytes, bytes_of(*alarm));
  if (motion) append(bytes, bytes_of(*motion));
  return bytes;
}

std::optional<StatusReport> StatusReport::unpack(std::span<const std::byte> bytes,
                                                 std::size_t seats, int ranks) {
  const auto flags = take_record<std::uint32_t>(bytes);
  if (!flags) return std::nullopt;
  StatusReport report{(*flags & kLeads) != 0, (*flags & kInquires) != 0};
  while (report.entries.size() < seats) {
    const auto entry = take_record<Entry>(bytes);
    if (!entry || entry->awaits > static_cast<std::uint32_t>(ranks)) return std::nullopt;
    report.entries.push_back(*entry);
  }
  for (const Entry& entry : report.entries) {
    if (!entry.has_excuse()) continue;
    const auto excuse = take_record<RefusalText>(bytes);
    if (!excuse) return std::nullopt;
    report.excuses.push_back(*excuse);
  }
  if ((*flags & kHasAlarm) != 0) {
    report.alarm = take_record<FirstError>(bytes);
    if (!report.alarm || !is_known(report.alarm->error.code) ||
        !all_below(report.alarm->error.ranks, ranks)) {
      return std::nullopt;
    }
  }
  if ((*flags & kHasMotion) != 0) {
    report.motion = take_record<Proposal>(bytes);
    if (!report.motion || report.motion->ballot > Proposal::kCarried ||
        !all_below(report.motion->survivors, ranks)) {
      return std::nullopt;
    }
  }
  return bytes.empty() ? std::optional(report) : std::nullopt;
}

}  // namespace yoke::detail
