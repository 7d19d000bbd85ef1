// Data-parallel training that survives the loss of a rank. Try: yoke run -n 2 -- train_fashion
#include <yoke/yoke.hpp>

#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include "network.hpp"
#include "options.hpp"

namespace {

constexpr int kBatch = 64;  // Each rank takes this many images in a step.

// Returns this rank's loss. Each layer's gradients are on their way while the next one's are made.
float step(yoke::Communicator& world, Network& network, yoke::Reducer& reducer,
           yoke::Callbacks& callbacks) {
  callbacks.begin_step(world);
  reducer.begin_step();
  for (int layer = 0; layer < Network::kLayers; ++layer) {
    callbacks.begin_layer(Network::layer_name(layer), yoke::Pass::forward, layer == 0);
    network.forward(layer);
    callbacks.end_layer();
  }
  const float loss = network.loss();
  for (int layer = Network::kLayers; layer-- > 0;) {
    callbacks.begin_layer(Network::layer_name(layer), yoke::Pass::backward, layer == 0);
    network.backward(layer);
    reducer.mark_ready(2 * layer + 1);
    reducer.mark_ready(2 * layer);
    callbacks.end_layer();
  }
  reducer.end_step().wait();
  callbacks.end_step();
  return loss;
}

// Kills this process soon after the job has seen that many images.
struct ScheduledKill {
  std::int64_t images = INT64_MAX;
  std::chrono::microseconds delay{};

  void check(std::int64_t images_seen) {
    if (images_seen < images) return;
    images = INT64_MAX;
    std::thread([wait = delay] {
      std::this_thread::sleep_for(wait);
      std::raise(SIGKILL);
    }).detach();
  }
};

ScheduledKill schedule_random_kill(yoke::Communicator& world, unsigned seed, std::int64_t images) {
  if (world.size() < 2) throw std::runtime_error("--lose-a-rank needs two ranks or more");
  world.broadcast({&seed, 1, yoke::DType::u32}, 0);
  if (world.rank() == 0) std::printf("a rank will be lost, by seed %u\n", seed);
  std::mt19937 random(seed);
  if (static_cast<int>(random() % world.size()) != world.rank()) return {};
  return {static_cast<std::int64_t>(random() % (images * 3 / 4)),
          std::chrono::microseconds(random() % 3000)};
}

void train(yoke::Communicator& world, Network& network, const Dataset& data, Options& options,
           ScheduledKill& scheduled_kill) {
  std::vector<yoke::Parameter> parameters;
  parameters.reserve(network.tensors.size());
  for (Tensor& tensor : network.tensors) {
    parameters.push_back(
        {tensor.name, view_of(tensor.gradient).count, yoke::DType::f32, tensor.gradient.data()});
  }
  yoke::Reducer reducer(world, parameters, {32 << 10, 1 << 20});
  if (options.hook) reducer.register_hook(options.hook);

  const std::int64_t images = options.epochs * data.size;
  float loss = 0;
  for (int steps = 1; network.images_seen < images; ++steps) {
    scheduled_kill.check(network.images_seen);
    network.load(data, network.images_seen + kBatch * world.rank(), kBatch);
    loss += step(world, network, reducer, options.callbacks);
    network.descend(0.05F *
                    (1 - static_cast<float>(network.images_seen) / static_cast<float>(images)));
    network.images_seen += kBatch * world.size();
    if (steps % 100 == 0 && world.rank() == 0) {
      std::printf("epoch %.2f of %d, %d ranks: loss %.3f\n",
                  static_cast<double>(network.images_seen) / data.size,
                  static_cast<int>(options.epochs), world.size(), std::exchange(loss, 0) / 100);
    }
  }
}

// All take the newest state. A newcomer has none, and across hosts a step may have ended on only
// some of the survivors.
void catch_up(yoke::Communicator& world, Network& network) {
  std::vector<std::int64_t> seen(world.size());
  world.all_gather({&network.images_seen, 1, yoke::DType::i64},
                   {seen.data(), seen.size(), yoke::DType::i64});
  const auto newest = static_cast<int>(std::ranges::max_element(seen) - seen.begin());
  // This works on a copy, in case another rank is lost meanwhile.
  std::vector<Tensor> tensors = network.tensors;
  for (Tensor& tensor : tensors) {
    world.broadcast(view_of(tensor.value), newest);
    world.broadcast(view_of(tensor.velocity), newest);
  }
  network.tensors = std::move(tensors);
  network.images_seen = seen[newest];
}

void report(yoke::Communicator& world, Network& network, const Dataset& test,
            yoke::Callbacks& callbacks) {
  auto* timer = callbacks.find<yoke::LayerTimer>();
  const std::string times = timer != nullptr ? timer->report(world).text : "";
  std::string bytes;
  for (const Tensor& tensor : network.tensors) {
    bytes.append(reinterpret_cast<const char*>(tensor.value.data()),
                 sizeof(float) * tensor.value.size());
  }
  const std::size_t hash = std::hash<std::string>()(bytes);
  std::vector<std::size_t> hashes(world.size());
  world.all_gather({&hash, 1, yoke::DType::u64}, {hashes.data(), hashes.size(), yoke::DType::u64});
  if (std::ranges::count(hashes, hash) != world.size())
    throw std::runtime_error("the ranks' weights differ");
  if (world.rank() != 0) return;
  std::printf("%sweights: %016zx on all %d ranks\n", times.c_str(), hash, world.size());
  std::printf("test accuracy: %.4f\n", network.accuracy(test));
}

// Returns nothing in a replacement for a rank that died after the others had finished.
std::optional<yoke::Communicator> join(const yoke::Device& device) try {
  return yoke::Communicator::from_environment(device);
} catch (const yoke::Error& error) {
  if (error.code() != yoke::ErrorCode::cancelled) throw;
  return std::nullopt;
}

bool is_loss(const yoke::Error& error) {
  return error.code() == yoke::ErrorCode::peer_failed || error.code() == yoke::ErrorCode::timeout;
}

// Drops the lost ranks, and admits the replacements of `yoke run --respawn` if there are any.
// Each replacement takes the lost rank's number, so the job then computes what it would have.
void recover(yoke::Communicator& world, int ranks) {
  for (bool may_grow = true;;) {
    world = world.shrink();
    try {
      world.all_reduce({&may_grow, 1, yoke::DType::boolean}, yoke::Op::min);
      if (may_grow) world = world.grow(ranks);
      return;
    } catch (const yoke::Error& error) {
      if (error.code() == yoke::ErrorCode::unavailable) {
        may_grow = false;
      } else if (!is_loss(error)) {
        throw;
      }
    }
  }
}

void announce_newcomers(const yoke::Communicator& world, const Network& network, int epoch_size) {
  for (int rank = 0; const int parent : world.parent_ranks()) {
    if (parent < 0 && world.rank() == 0) {
      std::printf("a new process has taken over as rank %d, at epoch %.2f\n", rank,
                  static_cast<double>(network.images_seen) / epoch_size);
    }
    ++rank;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  Options options(argc, argv);
  if (options.help) return std::fputs(kUsage, stdout) < 0 ? 1 : 0;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  const Dataset data(options.data + "/train", 60000);
  const Dataset test(options.data + "/t10k", 10000);
  std::optional<yoke::Communicator> joined = join(yoke::device(options.device));
  if (!joined) return 0;
  yoke::Communicator& world = *joined;
  const int ranks = world.size();

  Network network;
  ScheduledKill scheduled_kill;
  for (bool is_reported = false;;) {
    try {
      if (options.loss_seed && world.parent_ranks().empty())
        scheduled_kill =
            schedule_random_kill(world, *options.loss_seed, options.epochs * data.size);
      world.all_reduce({&is_reported, 1, yoke::DType::boolean}, yoke::Op::max);
      if (!is_reported) {
        catch_up(world, network);
        announce_newcomers(world, network, data.size);
        train(world, network, data, options, scheduled_kill);
        report(world, network, test, options.callbacks);
        // The others keep the weights until rank 0 has printed its report.
        world.barrier();
        is_reported = true;
      }
      // No rank exits before all know that.
      world.barrier();
      return 0;
    } catch (const yoke::Error& error) {
      if (!is_loss(error)) throw;
      recover(world, ranks);
      if (world.size() < ranks && world.rank() == 0 && !is_reported)
        std::printf("%s; going on with %d ranks\n", error.what(), world.size());
      if (auto* timer = options.callbacks.find<yoke::LayerTimer>()) timer->reset();
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "train_fashion: %s\n", error.what());
  return 1;
}
