#include "bootstrap/respawner.hpp"

#include "base/format.hpp"

namespace yoke::detail {

using run_protocol::Command;

int Respawner::count(int rank) const { return counts_.contains(rank) ? counts_.at(rank) : 0; }

bool Respawner::note_end(int rank, const std::string& how, bool has_failed) {
  incarnations_.erase(rank);
  dropped_.erase(rank);
  if (!has_failed || left_ == 0) {
    ended_.emplace(rank, how);
    for (auto& [number, joined] : joined_) joined.holds[rank] = false;
    return false;
  }
  --left_;
  ++counts_[rank];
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

std::optional<Error> Respawner::replace(std::int64_t join, const run_protocol::Dropped& dropped) {
  const auto rank = static_cast<int>(dropped.rank);
  const auto refusal = [&](const std::string& how) {
    return Error(ErrorCode::unavailable,
                 fmt::format("rank {} {}, and `yoke run --respawn {}` starts no replacement for it",
                             rank, how, limit_));
  };
  if (ended_.contains(rank)) return refusal(ended_.at(rank));
  const bool is_replaced =
      !incarnations_.contains(rank) || incarnations_.at(rank) != dropped.incarnation;
  if (is_replaced || dropped_.contains(rank)) return std::nullopt;
  if (left_ <= std::ssize(dropped_)) return refusal("was dropped");
  // A process that has left by itself may still have work to do, and is left to end.
  const auto holds = joined_.contains(join) ? joined_.at(join).holds : std::map<int, bool>();
  if (holds.contains(rank) && !holds.at(rank)) return std::nullopt;
  dropped_.insert(rank);
  return std::nullopt;
}

}  // namespace yoke::detail
