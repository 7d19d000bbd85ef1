#include "runtime/trace_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "base/clock_origin.hpp"
#include "base/deadline.hpp"
#include "base/fail.hpp"
#include "os/files.hpp"

namespace yoke::detail {
namespace {

// The first event is there so that all others can begin with a comma.
#define YOKE_TRACE_HEAD(origin, processes)                                                         \
  "{\"otherData\":{\"unix_time_ns\":\"" origin "\",\"processes\":" processes                       \
  "},\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"process_labels\",\"pid\":1,\"args\":{\"labels\":" \
  "\"\"}}"

constexpr std::string_view kTraceTail = "\n]}\n";
constexpr off_t kAliveByte = 0;
constexpr off_t kWritingByte = 1;
// A process may be stopped while it writes.
constexpr Seconds kLongestWaitToWrite{5};

struct flock byte_lock(short type, off_t byte) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_start = byte;
  lock.l_len = 1;
  return lock;
}

bool set_lock(const Descriptor& file, short type, off_t byte) {
  const struct flock lock = byte_lock(type, byte);
  return fcntl(file.get(), F_SETLK, &lock) == 0;
}

std::string read_at(const Descriptor& file, off_t offset, std::size_t most) {
  std::string text(most, '\0');
  text.resize(
      static_cast<std::size_t>(std::max<ssize_t>(pread(file.get(), text.data(), most, offset), 0)));
  return text;
}

}  // namespace

class TraceFile::Writing {
 public:
  explicit Writing(const TraceFile& trace) : file_(trace.file_) {
    for (Deadline deadline(kLongestWaitToWrite); !set_lock(file_, F_WRLCK, kWritingByte);
         poll(nullptr, 0, 1)) {
      if ((errno != EAGAIN && errno != EACCES) || deadline.expired()) fail_system(trace.action_);
    }
  }
  Writing(const Writing&) = delete;
  Writing& operator=(const Writing&) = delete;
  ~Writing() { set_lock(file_, F_UNLCK, kWritingByte); }

 private:
  const Descriptor& file_;
};

TraceFile::TraceFile(const std::string& path)
    : action_("write YOKE_TRACE=" + path),
      file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  struct stat status {};
  if (!file_ || fstat(file_.get(), &status) != 0) fail_system(action_);
  if (!S_ISREG(status.st_mode))
    fail(ErrorCode::invalid_argument, "cannot {}: it is not a regular file", action_);

  const Writing writing(*this);
  struct flock other = byte_lock(F_WRLCK, kAliveByte);
  if (fcntl(file_.get(), F_GETLK, &other) != 0 || !set_lock(file_, F_RDLCK, kAliveByte))
    fail_system(action_);

  // Hosts share no steady clock, so the file has the time of day.
  const auto unix_time = [] { return std::chrono::system_clock::now().time_since_epoch(); };
  long long origin = 0;
  const bool joins = other.l_type != F_UNLCK &&
                     std::sscanf(read_at(file_, 0, 128).c_str(), YOKE_TRACE_HEAD("%19lld", "%7d"),
                                 &origin, &process_) == 2;
  if (!joins) {
    origin = std::chrono::nanoseconds(unix_time()).count();
    process_ = 0;
    if (ftruncate(file_.get(), 0) != 0) fail_system(action_);
  }
  origin_ = origin_of_clock(unix_time) + std::chrono::nanoseconds(origin);
  std::array<char, 256> head{};
  std::snprintf(head.data(), head.size(), YOKE_TRACE_HEAD("%019lld", "%7d"), origin, ++process_);
  write_at(0, head.data() + std::string(joins ? "" : kTraceTail));
}

void TraceFile::write_at(off_t offset, const std::string& text) const {
  // Passing this limit would raise SIGXFSZ.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
      static_cast<std::size_t>(offset) + text.size() > limit.rlim_cur) {
    errno = EFBIG;
    fail_system(action_);
  }
  if (lseek(file_.get(), offset, SEEK_SET) < 0) fail_system(action_);
  errno = write_all(file_.get(), text);
  if (errno != 0) fail_system(action_);
}

void TraceFile::append(const std::string& events) {
  const Writing writing(*this);
  // This finds the end of the last whole event, since another process may have been killed in the
  // middle of one.
  off_t end = lseek(file_.get(), 0, SEEK_END);
  for (off_t window = 4096;; window *= 2) {
    const off_t from = std::max<off_t>(end - window, 0);
    const std::string text = read_at(file_, from, static_cast<std::size_t>(end - from));
    const std::size_t found =
        text.ends_with(kTraceTail) ? text.size() - kTraceTail.size() : text.rfind("}},\n");
    if (found != std::string::npos) {
      end = from + static_cast<off_t>(found) + (text.ends_with(kTraceTail) ? 0 : 2);
      break;
    }
    if (from == 0) fail(ErrorCode::system, "cannot {}: something else has changed it", action_);
  }
  const auto finish_with = [&](const std::string& text) {
    if (ftruncate(file_.get(), end) != 0) fail_system(action_);
    write_at(end, text + std::string(kTraceTail));
  };
  try {
    finish_with(events);
  } catch (const Error&) {
    // If the disk is full, the file is restored to valid JSON without the new events.
    finish_with("");
    throw;
  }
}

}  // namespace yoke::detail
