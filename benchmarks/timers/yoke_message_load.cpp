// How the cost of a message grows with the number that are pending. It runs on two ranks, and
// prints the microseconds of CPU time that both together take for each message.
// Usage: yoke_message_load WORK COUNT, with a WORK of kWorks.
#include <unistd.h>

#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <numeric>
#include <random>
#include <thread>

namespace {

double cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void require(bool holds) {
  if (!holds) throw std::runtime_error("a result is wrong");
}

bool is_stopped(int pid) {
  std::string status;
  std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), status);
  return status.find(") T ") != std::string::npos;
}

// Message `i` has the tag or key `i`, and carries that number. Each work returns the CPU seconds of
// this rank.
class Load {
 public:
  Load(yoke::Communicator& world, int count)
      : world_(world), other_(1 - world.rank()), count_(count), sent_(count), received_(count, -1) {
    std::iota(sent_.begin(), sent_.end(), 0);
    requests_.reserve(sent_.size());
  }

  double sent_first() { return meet(0, 0, reversed()); }
  double posted_first() { return meet(1, 0, reversed()); }
  double any_source() {
    std::vector<int> order = sent_;
    std::ranges::shuffle(order, std::mt19937(1));
    return meet(0, yoke::any_source, order);
  }

  // Each rank sends all the messages, and lists its receives in reverse.
  double exchange() {
    std::vector<yoke::Send> sends;
    std::vector<yoke::Recv> recvs;
    for (const int i : reversed()) {
      sends.push_back({one(sent_[count_ - 1 - i]), other_, count_ - 1 - i});
      recvs.push_back({one(received_[i]), other_, i});
    }
    const double seconds = timed([&] { world_.exchange(sends, recvs); });
    require(received_ == sent_);
    return seconds;
  }

  double cancel() { return cancel_posts(Peer::idle); }
  double cancel_read() { return cancel_posts(Peer::reading); }
  double cancel_frozen() { return cancel_posts(Peer::frozen); }

 private:
  enum class Peer { idle, reading, frozen };

  static yoke::View one(int& value) { return {&value, 1, yoke::DType::i32}; }
  std::vector<int> reversed() const { return {sent_.rbegin(), sent_.rend()}; }

  template <class Work>
  double timed(const Work& work) {
    world_.barrier();
    const double start = cpu_seconds();
    work();
    world_.barrier();
    return cpu_seconds() - start;
  }

  // Rank `first` starts all its calls before the other rank makes any. Rank 0 sends.
  double meet(int first, int source, const std::vector<int>& order_of_receives) {
    const double seconds = timed([&] {
      if (world_.rank() != first) world_.barrier();
      for (const int i : world_.rank() == 0 ? sent_ : order_of_receives) {
        requests_.push_back(world_.rank() == 0 ? world_.start_send(one(sent_[i]), 1, i)
                                               : world_.start_recv(one(received_[i]), source, i));
      }
      if (world_.rank() == first) world_.barrier();
      for (const yoke::Request& request : requests_) request.wait();
    });
    require(world_.rank() == 0 || received_ == sent_);
    return seconds;
  }

  // Unless it is idle, rank 1 has a receive for another key, so each cancellation has to know that
  // its post was read.
  double cancel_posts(Peer peer) {
    yoke::Rendezvous step(world_, 0);
    if (world_.rank() == 1 && peer != Peer::idle) step.recv_from_peer(0, "another", {});
    int pid = getpid();
    world_.broadcast(one(pid), 1);
    std::vector<std::stop_source> sources(sent_.size());
    const auto post_and_cancel = [&] {
      for (int i = 0; i < count_; ++i) {
        requests_.push_back(
            step.post_to_peer(1, std::to_string(i), one(sent_[i]), sources[i].get_token()));
      }
      for (int i = count_ - 1; i >= 0; --i) sources[i].request_stop();
    };
    double seconds = 0;
    if (peer != Peer::frozen) {
      seconds = timed([&] {
        if (world_.rank() == 0) post_and_cancel();
      });
    } else if (world_.rank() == 0) {
      kill(pid, SIGSTOP);
      while (!is_stopped(pid)) std::this_thread::yield();
      // The first cancellation waits for the peer, which is no cost of each message.
      std::stop_source first;
      step.post_to_peer(1, "first", {}, first.get_token());
      first.request_stop();
      const double start = cpu_seconds();
      post_and_cancel();
      seconds = cpu_seconds() - start;
      kill(pid, SIGCONT);
    }
    world_.barrier();
    for (const yoke::Request& request : requests_) {
      request
          .then([](const yoke::Error* error) {
            require(error != nullptr && error->code() == yoke::ErrorCode::cancelled);
          })
          .wait();
    }
    return seconds;
  }

  yoke::Communicator& world_;
  int other_;
  int count_;
  std::vector<int> sent_;
  std::vector<int> received_;
  std::vector<yoke::Request> requests_;
};

using Work = std::pair<std::string_view, double (Load::*)()>;
constexpr std::array kWorks = {Work{"sent_first", &Load::sent_first},
                               Work{"posted_first", &Load::posted_first},
                               Work{"any_source", &Load::any_source},
                               Work{"exchange", &Load::exchange},
                               Work{"cancel", &Load::cancel},
                               Work{"cancel_read", &Load::cancel_read},
                               Work{"cancel_frozen", &Load::cancel_frozen}};

}  // namespace

int main(int argc, char** argv) try {
  const auto* const work = std::ranges::find(kWorks, argc == 3 ? argv[1] : "", &Work::first);
  if (work == kWorks.end()) return 2;
  const int count = std::stoi(argv[2]);
  yoke::Communicator world = yoke::Communicator::from_environment(yoke::device("cpu"));
  // This opens the connection and starts the threads, which would make the smaller count look dear.
  Load(world, 100).sent_first();
  Load load(world, count);
  double seconds = (load.*work->second)();
  world.all_reduce({&seconds, 1, yoke::DType::f64}, yoke::Op::sum);
  if (world.rank() == 0) std::printf("%.4f\n", 1e6 * seconds / count);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
