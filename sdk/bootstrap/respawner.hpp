// What `yoke run --respawn` knows of its processes, and of the communicators that they have joined.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bootstrap/run_protocol.hpp"

namespace yoke::detail {

// It decides which processes are replaced, and keeps the store through which each communicator
// admits the replacements. Communicators are known by the numbers of their joins.
class Respawner {
 public:
  Respawner(int ranks, int respawns)
      : limit_(respawns), left_(respawns), ranks_(static_cast<std::size_t>(ranks)) {}

  int limit() const { return limit_; }
  bool has_any_left() const { return left_ > 0; }
  void stop() { left_ = 0; }
  // How often that rank has been replaced.
  int count(int rank) const { return ranks_[rank].replacements; }

  // Reports that the rank's process has ended, and returns whether it is to be replaced. `how` is a
  // text such as "exited with status 3".
  bool note_end(int rank, const std::string& how, bool has_failed);
  // The ranks that have ended for good, and how.
  const std::map<int, std::string>& ended() const { return ended_; }
  // The ranks that the others have dropped, and whose processes must end to make room.
  const std::set<int>& dropped() const { return dropped_; }

  void note_incarnation(int rank, std::uint64_t incarnation) {
    ranks_[rank].incarnation = incarnation;
  }
  // Returns what came with `enter`, or null unless that join is over.
  const Bytes* layout(std::int64_t join) const;
  std::optional<Bytes> find(std::int64_t join, const std::string& key) const;
  // Carries out `enter`, `leave`, `set` or `erase`. Returns false if the request is malformed.
  bool update(const run_protocol::Request& request, ByteSpan body);

  // Whether any process has that communicator.
  bool is_held(std::int64_t join) const;
  // Says that this replacement does nothing but wait to be admitted to that communicator.
  void note_idle(int rank, std::int64_t join) { ranks_[rank].idle_in = join; }
  // Returns an error if the rank can't come to that join before an earlier communicator has grown.
  std::optional<Error> find_wait_for_earlier(int rank, std::int64_t join) const;
  // Drops the rank's process if that is in the way. Returns why no replacement can come, if so.
  std::optional<Error> make_room(std::int64_t join, const run_protocol::Vacancy& vacancy);

 private:
  // The process that has a rank now.
  struct Process {
    int replacements = 0;  // How many processes had the rank before it.
    std::chrono::steady_clock::time_point started = {};  // Only set for a replacement.
    std::optional<std::uint64_t> incarnation = {};       // That of its last request.
    std::optional<std::int64_t> idle_in = {};            // The join that was passed to `note_idle`.
    bool has_failed = false;
  };
  struct Joined {
    Bytes layout;
    // Whether each rank still has it. A replacement has no entry until it has been admitted.
    std::map<int, bool> holds;
    std::map<std::string, Bytes> store;
  };

  const int limit_;
  int left_;
  std::vector<Process> ranks_;
  std::map<int, std::string> ended_;
  std::set<int> dropped_;
  std::map<std::int64_t, Joined> joined_;
};

}  // namespace yoke::detail
