// A process's connection to `yoke run`.
#pragma once

#include <yoke/store.hpp>

#include <atomic>

#include "bootstrap/launcher.hpp"
#include "bootstrap/run_protocol.hpp"

namespace yoke::detail {

// It serves one join, and then lives as long as that communicator or any of its descendants. From
// then on, any thread may call it. The Launcher's ranks are the processes of `yoke run`.
class RunClient final : public Launcher {
 public:
  // What to do after a method has thrown.
  enum class Next {
    fail,
    join_again,  // A new RunClient takes part in the same join.
    be_admitted  // This process is a replacement, and the others have to `grow`.
  };

  RunClient(Seconds timeout, std::uint64_t incarnation);
  ~RunClient() override;

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  std::vector<Bytes> all_gather(ByteSpan mine) override;
  std::optional<Error> abandon(const Error& error) noexcept override;
  void finish() noexcept override { socket_ = {}; }
  void blame(int culprit) noexcept override;

  Next next() const { return next_; }
  // Whether `yoke run` has `--respawn`.
  bool respawns() const { return join_.respawns != 0; }
  // The process of each of the communicator's ranks. It is known after `enter` and `be_admitted`.
  const std::vector<int>& processes() const { return processes_; }
  // Says that this process has the communicator now.
  void enter(std::vector<int> processes);

  // The store through which that communicator grows. One thread at a time may use each.
  class Store final : public KeyValueStore {
   public:
    explicit Store(RunClient& client) : client_(client), socket_(client.connect(client.timeout_)) {}

    void set(const std::string& key, const std::string& value) override;
    std::optional<std::string> get(const std::string& key, double seconds) override;
    void erase(const std::string& prefix);

    // Throws unless some rank can still admit this replacement.
    void check_running(bool is_idle);
    // Throws `unavailable` if there will be no replacement.
    void ask_replacement(const run_protocol::Vacancy& vacancy);

   private:
    void send(run_protocol::Command command, ByteSpan body = {}, double seconds = 0);
    // These throw unless the answer is `value` or `nothing`.
    std::optional<std::string> value_in(ByteSpan answer);
    std::optional<std::string> receive();

    RunClient& client_;
    Socket socket_;
  };

 private:
  Socket connect(Seconds limit) const;
  Bytes request(run_protocol::Command command, ByteSpan body, std::int64_t argument,
                double seconds) const;
  void notify(run_protocol::Command command, ByteSpan body, std::int64_t argument) const noexcept;
  run_protocol::Answer take_answer(ByteSpan& answer);
  ByteSpan take(ByteSpan& answer, std::size_t bytes) const;
  template <class Record>
  Record take(ByteSpan& answer) const {
    return *record_from<Record>(take(answer, sizeof(Record)));
  }
  [[noreturn]] void fail_no_launcher() const;

  const Address job_;
  const int size_;
  const int rank_;
  const Seconds timeout_;
  const std::uint64_t incarnation_;
  Socket socket_;
  std::atomic<Next> next_{Next::fail};
  run_protocol::JoinInfo join_{};
  std::vector<int> processes_;
  bool has_entered_ = false;
};

}  // namespace yoke::detail
