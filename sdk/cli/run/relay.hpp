// Passes the ranks' output on, unchanged and in whole lines.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "cli/run/process.hpp"

namespace yoke::cli {

// It has a thread of its own, so that a reader who stops reading holds up only the output.
class Relay {
 public:
  // Returns a descriptor whose lines go to `destination`, standard output or error. If that is a
  // terminal, so is this, and the writer buffers as it would without the launcher.
  // Sources are numbered from 0 as they are first opened. After `start`, it takes the place of the
  // earlier source with that number, whose last line it ends.
  detail::Descriptor open_source(std::size_t number, int destination);
  void start();
  // Writes a line of the launcher's own to standard error, after what ranks have already written.
  void log(const std::string& line) const;

  // Passes on what is left. The returned descriptor becomes readable when that is done.
  int finish();
  // Returns the errno of a write that lost output, unless that was because the reader had left.
  int write_error() const { return write_error_; }

 private:
  struct Source {
    detail::Descriptor descriptor;
    int destination;
    bool interactive;
    std::string pending;  // This holds a line whose end has yet to come.
    std::chrono::steady_clock::time_point since;
  };

  void run();
  void replace_sources();
  bool read_from(Source& source);
  void pass_on(Source& source, std::size_t bytes);

  std::vector<Source> sources_;  // They belong to the thread, once it has started.
  std::mutex mutex_;
  std::vector<std::pair<std::size_t, Source>> replacements_;  // The next `log` wakes the thread.
  detail::Descriptor notes_;
  Pipe done_ = make_pipe();
  std::array<char, 65536> buffer_{};
  std::atomic<int> write_error_{0};
};

}  // namespace yoke::cli
