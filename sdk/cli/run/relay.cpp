#include "cli/run/relay.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>

#include "base/numbers.hpp"
#include "os/files.hpp"
#include "os/thread.hpp"

namespace yoke::cli {
namespace {

using detail::Descriptor;
using detail::write_all;

// Output with no line ends at all must not fill the memory.
constexpr std::size_t kLongestLine = 64 * detail::kMiB;
// On a terminal, a prompt or progress bar shows after this long without its line's end.
constexpr std::chrono::milliseconds kPromptDelay{250};

// The result is empty if the system has no pseudo-terminal to give.
Pipe make_terminal(int like) {
  Descriptor master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  if (!master || unlockpt(master.get()) != 0) return {};
  Descriptor slave(ioctl(master.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios mode{};
  if (!slave || tcgetattr(slave.get(), &mode) != 0) return {};
  cfmakeraw(&mode);
  tcsetattr(slave.get(), TCSANOW, &mode);
  winsize size{};
  if (ioctl(like, TIOCGWINSZ, &size) == 0) ioctl(slave.get(), TIOCSWINSZ, &size);
  return {std::move(master), std::move(slave)};
}

}  // namespace

Descriptor Relay::open_source(std::size_t number, int destination) {
  const bool interactive = isatty(destination) != 0;
  Pipe pipe = interactive ? make_terminal(destination) : Pipe{};
  if (!pipe.read_end) pipe = make_pipe();
  fcntl(pipe.read_end.get(), F_SETFL, O_NONBLOCK);
  Source source{std::move(pipe.read_end), destination, interactive, {}, {}};
  const std::lock_guard lock(mutex_);
  if (notes_) {
    replacements_.emplace_back(number, std::move(source));
  } else {
    sources_.push_back(std::move(source));
  }
  return std::move(pipe.write_end);
}

// The launcher's own lines are the last source, and closing that tells the thread to finish.
void Relay::start() {
  notes_ = open_source(sources_.size(), STDERR_FILENO);
  detail::start_thread("yoke-relay", [this] { run(); }).detach();
}

void Relay::log(const std::string& line) const {
  write_all(notes_.get(), "yoke run: " + line + '\n');
}

int Relay::finish() {
  notes_ = {};
  return done_.read_end.get();
}

void Relay::run() {
  std::vector<pollfd> watched;
  while (sources_.back().descriptor) {
    replace_sources();
    watched.clear();
    int timeout = -1;
    for (const Source& source : sources_) {
      watched.push_back({source.descriptor.get(), POLLIN, 0});
      if (source.interactive && !source.pending.empty()) timeout = kPromptDelay.count();
    }
    poll(watched.data(), watched.size(), timeout);
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      Source& source = sources_[i];
      const bool overdue = source.interactive && !source.pending.empty() &&
                           std::chrono::steady_clock::now() - source.since >= kPromptDelay;
      if (watched[i].revents == 0 && !overdue) continue;
      // The rest of the line may have come while the terminal held us up.
      if (!read_from(source) && overdue) pass_on(source, source.pending.size());
    }
  }
  replace_sources();
  for (Source& source : sources_) {
    while (read_from(source)) {
    }
  }
  // Lines without an end come last, so that they run into no whole line.
  for (Source& source : sources_) pass_on(source, source.pending.size());
  done_.write_end = {};
}

void Relay::replace_sources() {
  std::unique_lock lock(mutex_);
  auto replacements = std::exchange(replacements_, {});
  lock.unlock();
  for (auto& [number, replacement] : replacements) {
    Source& source = sources_[number];
    while (read_from(source)) {
    }
    if (!source.pending.empty()) source.pending += '\n';
    pass_on(source, source.pending.size());
    source = std::move(replacement);
  }
}

// Returns whether there was anything.
bool Relay::read_from(Source& source) {
  const ssize_t count = read(source.descriptor.get(), buffer_.data(), buffer_.size());
  if (count <= 0) {
    if (count == 0 || errno != EAGAIN) source.descriptor = {};
    return false;
  }
  const std::string_view text(buffer_.data(), static_cast<std::size_t>(count));
  const std::size_t last_end = text.rfind('\n');
  const bool begins_line = source.pending.empty() || last_end != std::string_view::npos;
  source.pending += text;
  if (last_end != std::string_view::npos) {
    pass_on(source, source.pending.size() - text.size() + last_end + 1);
  } else if (source.pending.size() > kLongestLine) {
    pass_on(source, source.pending.size());
  }
  if (begins_line) source.since = std::chrono::steady_clock::now();
  return true;
}

void Relay::pass_on(Source& source, std::size_t bytes) {
  const int error =
      write_all(source.destination, std::string_view(source.pending).substr(0, bytes));
  source.pending.erase(0, bytes);
  if (error != 0 && error != EPIPE) write_error_ = error;
  // The rank's next write fails too, as it would without the launcher.
  if (error == EPIPE && &source != &sources_.back()) source.descriptor = {};
}

}  // namespace yoke::cli
