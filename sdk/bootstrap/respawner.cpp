#include "bootstrap/respawner.hpp"

#include "base/format.hpp"

namespace yoke::detail {

using run_protocol::Command;

bool Respawner::note_end(int rank, const std::string& how, bool has_failed) {
  Process& process = ranks_[rank];
  process = {.replacements = process.replacements, .has_failed = has_failed};
  dropped_.erase(rank);
  if (!has_failed || left_ == 0) {
    ended_.emplace(rank, how);
    for (auto& [number, joined] : joined_) joined.holds[rank] = false;
    return false;
  }
  --left_;
  process = {process.replacements + 1, std::chrono::steady_clock::now()};
  for (auto& [number, joined] : joined_) joined.holds.erase(rank);
  // Once only replacements are left, they join as the first processes did.
  std::erase_if(joined_, [](const auto& entry) { return entry.second.holds.empty(); });
  return true;
}

const Bytes* Respawner::layout(std::int64_t join) const {
  return joined_.contains(join) ? &joined_.at(join).layout : nullptr;
}

std::optional<Bytes> Respawner::find(std::int64_t join, const std::string& key) const {
  if (!joined_.contains(join) || !joined_.at(join).store.contains(key)) return std::nullopt;
  return joined_.at(join).store.at(key);
}

bool Respawner::update(const run_protocol::Request& request, ByteSpan body) {
  ranks_[request.rank].idle_in.reset();
  if (request.command != Command::enter && !joined_.contains(request.argument)) return true;
  Joined& joined = joined_[request.argument];
  if (request.command == Command::set) {
    const auto length = take_record<run_protocol::Length>(body);
    if (!length || *length > body.size()) return false;
    joined.store[std::string(as_text(body.first(*length)))] = concatenate(body.subspan(*length));
  } else if (request.command == Command::erase) {
    std::erase_if(joined.store,
                  [&](const auto& entry) { return entry.first.starts_with(as_text(body)); });
  } else {
    joined.holds[request.rank] = request.command == Command::enter;
    if (request.command == Command::enter) joined.layout = concatenate(body);
  }
  return true;
}

bool Respawner::is_held(std::int64_t join) const {
  return joined_.contains(join) &&
         std::ranges::any_of(joined_.at(join).holds, [](const auto& one) { return one.second; });
}

std::optional<Error> Respawner::find_wait_for_earlier(int rank, std::int64_t join) const {
  const std::optional<std::int64_t> earlier = ranks_[rank].idle_in;
  if (!earlier || *earlier >= join || !is_held(*earlier)) return std::nullopt;
  return Error(ErrorCode::peer_failed,
               fmt::format("rank {} has been replaced, and its replacement waits until the job's "
                           "communicator number {} grows",
                           rank, *earlier + 1),
               {rank});
}

std::optional<Error> Respawner::make_room(std::int64_t join, const run_protocol::Vacancy& vacancy) {
  const auto rank = static_cast<int>(vacancy.rank);
  const auto refusal = [&](const std::string& how, bool has_failed) {
    return Error(
        ErrorCode::unavailable,
        fmt::format("rank {} {}, and `yoke run --respawn {}` {}", rank, how, limit_,
                    has_failed ? "has no replacement left" : "replaces only failed ranks"));
  };
  const Process& process = ranks_[rank];
  if (ended_.contains(rank)) return refusal(ended_.at(rank), process.has_failed);
  if (auto error = find_wait_for_earlier(rank, join)) return error;
  if (!joined_.contains(join) || dropped_.contains(rank)) return std::nullopt;

  const std::map<int, bool>& holds = joined_.at(join).holds;
  const bool has_left = holds.contains(rank) && !holds.at(rank);
  const bool was_dropped = process.incarnation == vacancy.dropped && !has_left;
  // Several ranks report one timeout, and the later reports must spare the next replacement.
  const bool is_overdue =
      vacancy.overdue_by > 0 && !holds.contains(rank) && process.replacements > 0 &&
      std::chrono::steady_clock::now() - process.started > Seconds(vacancy.overdue_by / 2);
  if (!was_dropped && !is_overdue) return std::nullopt;
  // It may be stopped, or dead but not yet reaped: a large process takes long to free its memory.
  if (left_ <= std::ssize(dropped_)) return refusal("was dropped", true);
  dropped_.insert(rank);
  return std::nullopt;
}

}  // namespace yoke::detail
