// Runs the real algorithms across hosts for any number of ranks, on links that only count.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <semaphore>
#include <stdexcept>
#include <thread>

#include "collective/net/spec.hpp"

namespace yoke::detail {

// Each rank has a thread, but they take turns in a fixed order, so every run counts the same. Links
// hold no more than real ones, so what would deadlock there does so here, and throws.
class Simulation {
 public:
  struct Count {
    std::size_t steps = 0;         // The longest chain of messages that ends here.
    std::size_t remote_bytes = 0;  // Sent to other hosts.
    std::size_t connections = 0;
    std::size_t most_held = 0;  // Bytes in its packets, yet to be sent or read.
  };

  explicit Simulation(std::span<const int> hosts) : topology_(hosts) {
    for (int rank = 0; rank < topology_.ranks(); ++rank) nodes_.emplace_back(*this, rank);
  }

  // Once. Returns each rank's count.
  std::vector<Count> run(const std::function<void(Fabric&)>& body) {
    std::vector<std::jthread> threads;
    threads.reserve(nodes_.size());
    for (Node& node : nodes_) {
      ready_.push_back(&node);
      threads.emplace_back([&] { node.run(body); });
    }
    pass_turn();
    threads.clear();
    if (!failure_.empty()) throw std::runtime_error(failure_);
    for (const auto& [ends, link] : links_) {
      if (!link.messages.empty()) throw std::runtime_error("a message was never read");
      const auto [from, to] = ends;
      if (topology_.together(from, to) || (from > to && links_.contains({to, from}))) continue;
      ++node(from).count.connections;
      ++node(to).count.connections;
    }
    std::vector<Count> counts;
    counts.reserve(nodes_.size());
    for (const Node& node : nodes_) counts.push_back(node.count);
    return counts;
  }

 private:
  struct Message {
    Bytes data;
    std::size_t step;
    std::size_t round;
  };
  struct Link {
    std::list<Message> messages;
    std::list<Message> held_back;
    std::size_t bytes = 0;  // Of those sent and not released.
  };

  class Node final : public Fabric {
   public:
    Node(Simulation& all, int number) : Fabric(all.topology_, number), all_(all) {}

    void run(const std::function<void(Fabric&)>& body) {
      turn.acquire();
      try {
        body(*this);
        next_round(0);
      } catch (const std::exception& error) {
        if (all_.failure_.empty()) all_.failure_ = error.what();
      }
      all_.pass_turn();
    }

    std::byte* reserve(int to, std::size_t bytes) override {
      const bool is_local = to != rank && topology.together(to, rank);
      if (bytes > (is_local ? longest_local_message(topology.most_local_ranks())
                            : Packet::kLongestPayload)) {
        throw std::runtime_error("a message is too long for its link");
      }
      reserved_for_ = to;
      reserved_.resize(bytes);
      return reserved_.data();
    }

    void send() override {
      if (!topology.together(rank, reserved_for_)) count.remote_bytes += reserved_.size();
      hold(reserved_.size());
      all_.links_[{rank, reserved_for_}].held_back.push_back(
          {std::move(reserved_), count.steps + (reserved_for_ == rank ? 0 : 1), round_});
      reserved_ = {};
      unsent_rounds_[round_]++;
      send_held_back(reserved_for_);
    }

    std::span<const std::byte> receive(int from) override {
      Link& link = all_.links_[{from, rank}];
      while (link.messages.empty()) wait_for(from);
      const Message& message = taken_.emplace_back(from, std::move(link.messages.front())).second;
      link.messages.pop_front();
      count.steps = std::max(count.steps, message.step);
      return message.data;
    }

    void release() override {
      for (const auto& [from, message] : taken_) {
        all_.links_[{from, rank}].bytes -= message.data.size();
        if (!is_in_shared_memory(from)) held_ -= message.data.size();
        all_.node(from).send_held_back(rank);
      }
      taken_.clear();
    }

    void next_round(std::size_t lag) override {
      ++round_;
      while (!unsent_rounds_.empty() && unsent_rounds_.begin()->first + lag < round_) {
        wait_for(kRoom);
      }
    }

    Count count;
    std::counting_semaphore<> turn{0};
    std::optional<int> awaited;

   private:
    static constexpr int kRoom = -1;

    bool is_in_shared_memory(int peer) const {
      return peer != rank && topology.together(peer, rank);
    }
    void hold(std::size_t bytes) { count.most_held = std::max(count.most_held, held_ += bytes); }

    void send_held_back(int to) {
      Link& link = all_.links_[{rank, to}];
      const std::size_t room = to == rank ? SIZE_MAX
                               : topology.together(rank, to)
                                   ? longest_local_message(topology.most_local_ranks())
                                   : 2 * kMiB;
      while (!link.held_back.empty() && link.bytes <= room) {
        const Message& next = link.held_back.front();
        link.bytes += next.data.size();
        held_ -= next.data.size();
        if (!is_in_shared_memory(to)) all_.node(to).hold(next.data.size());
        if (--unsent_rounds_[next.round] == 0) unsent_rounds_.erase(next.round);
        link.messages.splice(link.messages.end(), link.held_back, link.held_back.begin());
        all_.node(to).wake(rank);
        wake(kRoom);
      }
    }

    void wait_for(int what) {
      if (all_.failure_.empty()) {
        awaited = what;
        all_.pass_turn();
        turn.acquire();
      }
      if (!all_.failure_.empty()) throw std::runtime_error("abandoned");
    }

    void wake(int what) {
      if (awaited != what) return;
      awaited.reset();
      all_.ready_.push_back(this);
    }

    Simulation& all_;
    int reserved_for_ = 0;
    Bytes reserved_;
    std::vector<std::pair<int, Message>> taken_;
    std::map<std::size_t, std::size_t> unsent_rounds_;  // How many messages each has held back.
    std::size_t round_ = 0;
    std::size_t held_ = 0;
  };

  Node& node(int rank) { return nodes_[static_cast<std::size_t>(rank)]; }

  void pass_turn() {
    if (ready_.empty()) {
      for (Node& node : nodes_) {
        if (!std::exchange(node.awaited, std::nullopt)) continue;
        if (failure_.empty()) failure_ = "deadlock at rank " + std::to_string(node.rank);
        ready_.push_back(&node);
      }
    }
    if (ready_.empty()) return;
    Node* next = ready_.front();
    ready_.pop_front();
    next->turn.release();
  }

  const Topology topology_;
  std::deque<Node> nodes_;
  std::map<std::pair<int, int>, Link> links_;
  std::deque<Node*> ready_;
  std::string failure_;
};

// The counts of a call that all ranks make alike.
inline std::vector<Simulation::Count> count_call(std::span<const int> hosts,
                                                 const Operation& call) {
  // The ranks take turns, and their data doesn't matter, so all have the same memory.
  const std::size_t bytes = call.block_bytes() * (call.kind >= Kind::all_gather ? hosts.size() : 1);
  Bytes input(bytes);
  Bytes output(bytes);
  return Simulation(hosts).run([&](Fabric& fabric) {
    Staging staging(false);
    Buffers buffers{staging, {input.data()}, {output.data()}, bytes};
    CollectiveSpec spec;
    specify(spec, call, fabric, Tuning{});
    run_spec(fabric, {}, spec, buffers);
  });
}

inline std::vector<int> hosts_in_blocks(int hosts, int local_ranks) {
  std::vector<int> labels;
  for (int host = 0; host < hosts; ++host)
    labels.insert(labels.end(), std::size_t(local_ranks), host);
  return labels;
}

}  // namespace yoke::detail
