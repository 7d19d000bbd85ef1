// One file in the JSON trace format, which all processes of a job add to.
#pragma once

#include <chrono>
#include <string>

#include "os/handles.hpp"

namespace yoke::detail {

// The file is valid JSON between any two additions. Each process holds a shared lock on its first
// byte while it lives. A process that finds no such lock is the first of a job, and starts the file
// anew. A lock on the second byte is held while writing.
//
// An instance is not thread-safe.
class TraceFile {
 public:
  explicit TraceFile(const std::string& path);

  // Returns this process's number, counted from 1 in the order in which the processes opened the
  // file.
  int process() const { return process_; }
  // Returns the time at which the first process opened the file.
  std::chrono::steady_clock::time_point origin() const { return origin_; }

  // Each event must begin with ",\n", and have no other line break.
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
