// One file in the JSON trace format, which all processes of a job add to.
#pragma once

#include <chrono>
#include <string>

#include "os/handles.hpp"

namespace yoke::detail {

// The file is whole JSON between any two additions. Each process holds a shared lock on its first
// byte while it lives, so one that finds no other's is the first of a job, and starts the file
// anew. A lock on the second byte is held while writing.
//
// For one thread at a time.
class TraceFile {
 public:
  explicit TraceFile(const std::string& path);

  // Counted from 1, in the order in which the processes opened it.
  int process() const { return process_; }
  // When the first did.
  std::chrono::steady_clock::time_point origin() const { return origin_; }

  // Each of the events begins with ",\n", and has no other line break.
  void append(const std::string& events);

 private:
  class Writing;
  void write_at(off_t offset, const std::string& text) const;

  std::string action_;
  Descriptor file_;
  int process_ = 0;
  std::chrono::steady_clock::time_point origin_;
};

}  // namespace yoke::detail
