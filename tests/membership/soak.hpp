// What the soaks share: their settings, and the check for leaks.
#pragma once

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <span>

#include "base/format.hpp"
#include "support/memory.hpp"
#include "support/ranks.hpp"

namespace yoke::test {

inline int soak_setting(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoi(text) : otherwise;
}

inline long resident_kibibytes(int process) {
  long size = 0;
  long resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> size >> resident;
  return resident * (getpagesize() / 1024);
}

// What a process holds between rounds.
class Gauges {
 public:
  Gauges(std::size_t rounds, long spare_descriptors, [[maybe_unused]] long spare_kibibytes = 0,
         [[maybe_unused]] long pooled_kibibytes = 0)
      : rounds_(rounds) {
    add("descriptors", [] { return long{open_descriptors()}; }, spare_descriptors);
    // The thread that closes imports starts with the first, in whichever round that is.
    add("threads", [] { return long{running_threads()}; }, 1);
    // A sanitizer holds freed memory back.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    add("mappings", [] { return long{mappings("")}; }, 16);
    // The heap's figure leaves out blocks that are mapped alone, which no packet must be.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    const auto plain_heap = [] {
      return (static_cast<long>(mallinfo2().uordblks) - over_aligned_bytes()) >> 10;
    };
    add("KiB of heap", plain_heap, 256 + spare_kibibytes);
    add("KiB of aligned heap", [] { return over_aligned_bytes() >> 10; }, 64 + pooled_kibibytes);
    add("KiB resident", [] { return resident_kibibytes(getpid()); }, 4096 + spare_kibibytes);
#endif
  }

  void add(const char* what, long (*measure)(), long slack) {
    gauges_.push_back({what, measure, slack, {}});
    gauges_.back().readings.reserve(rounds_);
  }

  void read() {
    malloc_trim(0);
    for (Gauge& gauge : gauges_) gauge.readings.push_back(gauge.measure());
  }

  // A leak raises the least reading. The first quarter is left for caches to fill.
  void require_flat(int member) const {
    for (const Gauge& gauge : gauges_) {
      const std::span all(gauge.readings);
      const std::size_t quarter = all.size() / 4;
      const long early = std::ranges::min(all.subspan(quarter, quarter));
      const long late = std::ranges::min(all.last(quarter));
      fmt::print("soak: process {}, {} rounds, {}: {}, then {}\n", member, all.size(), gauge.what,
                 early, late);
      CHECK(late <= early + gauge.slack);
    }
  }

 private:
  struct Gauge {
    const char* what;
    long (*measure)();
    long slack;
    std::vector<long> readings;
  };

  std::size_t rounds_;
  std::vector<Gauge> gauges_;
};

}  // namespace yoke::test
