// The flags of train_fashion.
#pragma once

#include <getopt.h>
#include <yoke/yoke.hpp>

#include <charconv>
#include <cstring>
#include <random>

constexpr const char* kUsage = R"(Usage: yoke run -n RANKS -- train_fashion [OPTION...]
Trains a small network on Fashion-MNIST, by Zalando Research.

  --device NAME         where the buckets are (cpu)
  --hook NAME           default, all_reduce, fp16 or bf16
  --sync-layers         synchronise after each layer, and print the layers' times
  --callbacks FILE      callback settings in JSON
  --epochs N            passes over the data (4)
  --data FOLDER         where the four files are (/usr/share/datasets/fashion-mnist)
  --lose-a-rank[=SEED]  kill a random rank at a random moment; needs yoke run --respawn 1,
                        or --keep-going to finish with one rank fewer
)";

struct Options {
  Options(int argc, char** argv) {
    const std::array<option, 10> flags = {{{"device", required_argument, nullptr, 'd'},
                                           {"hook", required_argument, nullptr, 'k'},
                                           {"sync-layers", no_argument, nullptr, 's'},
                                           {"sync_layers", no_argument, nullptr, 's'},
                                           {"callbacks", required_argument, nullptr, 'c'},
                                           {"epochs", required_argument, nullptr, 'e'},
                                           {"data", required_argument, nullptr, 'f'},
                                           {"lose-a-rank", optional_argument, nullptr, 'l'},
                                           {"help", no_argument, nullptr, 'h'}}};
    bool syncs = false;
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags.data(), nullptr)) != -1;) {
      switch (flag) {
        case 'd': device = optarg; break;
        case 'k': hook = hook_named(optarg); break;
        case 's': syncs = true; break;
        case 'c': callbacks = yoke::Callbacks::load(optarg); break;
        case 'e': epochs = number("--epochs", 1); break;
        case 'f': data = optarg; break;
        case 'l':
          loss_seed = optarg != nullptr ? number("--lose-a-rank", 0) : std::random_device()();
          break;
        case 'h': help = true; break;
        default: throw std::runtime_error("try --help");
      }
    }
    if (optind < argc)
      throw std::runtime_error(std::string(argv[optind]) + " is no option; try --help");
    if (syncs && callbacks.find<yoke::SyncLayers>() == nullptr) callbacks.add(yoke::SyncLayers());
    if (syncs && callbacks.find<yoke::LayerTimer>() == nullptr) callbacks.add(yoke::LayerTimer());
  }

  static yoke::CommunicationHook hook_named(const std::string& name) {
    if (name == "all_reduce") return yoke::all_reduce_hook;
    if (name == "fp16") return yoke::fp16_hook;
    if (name == "bf16") return yoke::bf16_hook;
    if (name == "default") return nullptr;
    throw std::runtime_error("--hook is \"" + name +
                             "\", but must be default, all_reduce, fp16 or bf16");
  }

  static unsigned number(const std::string& flag, unsigned least) {
    unsigned value = 0;
    const auto [end, fault] = std::from_chars(optarg, optarg + std::strlen(optarg), value);
    if (fault == std::errc() && *end == '\0' && value >= least) return value;
    throw std::runtime_error(flag + " is \"" + optarg + "\", but must be a whole number from " +
                             std::to_string(least));
  }

  std::string device = "cpu";
  yoke::CommunicationHook hook;
  yoke::Callbacks callbacks;
  std::int64_t epochs = 4;
  std::string data = "/usr/share/datasets/fashion-mnist";
  std::optional<unsigned> loss_seed;
  bool help = false;
};
