// The `yoke` command: its arguments, and nothing else.
#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include "base/error_record.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/types.hpp"
#include "cli/bench/bench.hpp"
#include "cli/bench/operations.hpp"
#include "cli/conform/conform.hpp"
#include "cli/devices.hpp"
#include "cli/new/new.hpp"
#include "cli/output.hpp"
#include "cli/run/run.hpp"

namespace yoke::cli {
namespace {

constexpr int kUsageStatus = 2;

// Opens any standard descriptor that is closed, since a pipe that got its number would be taken for
// a child's input or output.
void fill_standard_descriptors() {
  for (int number = 0; number <= STDERR_FILENO; ++number) {
    if (fcntl(number, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

// Accepts only decimal numbers. CLI11 by itself would read 010 as 8.
CLI::Validator whole_number(std::int64_t least, std::int64_t most) {
  const auto check = [=](std::string& text) {
    const auto number = detail::parse_integer(text);
    if (!number || *number < least || *number > most) {
      return fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(*number);
    return std::string();
  };
  return {check, ""};
}

CLI::Validator byte_size() {
  const auto check = [](std::string& text) {
    const auto bytes = detail::parse_bytes(text);
    if (!bytes) return fmt::format("\"{}\" is not a size, such as 4096, 64K or 1.5G", text);
    text = std::to_string(*bytes);
    return std::string();
  };
  return {check, ""};
}

template <class Enum>
void add_choice(CLI::App& command, const char* flag, Enum& value, std::size_t count,
                const char* help) {
  std::vector<std::string> names;
  names.reserve(count);
  for (std::size_t i = 0; i < count; ++i) names.emplace_back(name_of(static_cast<Enum>(i)));
  const auto choose = [names, &value](const std::string& name) {
    value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
  };
  command.add_option_function<std::string>(flag, choose, help)
      ->check(CLI::IsMember(names))
      ->default_str(name_of(value));
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* run = app.add_subcommand("run", "Start the ranks of a job on this host");
  run->add_option("-n,--ranks", options.ranks, "How many ranks, 1 to 64")
      ->required()
      ->transform(whole_number(1, detail::kMaxRanks));
  run->add_flag("--keep-going", options.keep_going, "Let the others run on when a rank fails");
  run->add_option("--respawn", options.respawns,
                  "Start up to this many replacements for ranks that fail")
      ->transform(whole_number(0, INT32_MAX));
  run->add_flag("!--no-bind", options.bind, "Don't bind ranks to cores");
  run->footer("The program and its arguments come last: yoke run -n 4 -- ./train --epochs 3");
  return run;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* bench = app.add_subcommand("bench", "Time a collective by size, and check its results");
  bench->add_option("collective", options.collective, "What to time")
      ->check(CLI::IsMember(operation_names()))
      ->capture_default_str();
  bench->add_option("-n,--ranks", options.ranks, "How many ranks to start (default 2)")
      ->transform(whole_number(1, detail::kMaxRanks));
  bench->add_option("--device", options.device, "Each rank's device")->capture_default_str();
  add_choice(*bench, "-d,--type", options.type, detail::kTypeCount, "Element type");
  add_choice(*bench, "-o,--op", options.op, detail::kOpCount, "Reduction");
  bench->add_option("-r,--root", options.root, "The root, where there is one")
      ->transform(whole_number(0, detail::kMaxRanks - 1));
  auto* sizes = bench->add_option("--sizes", options.sizes, "These sizes only, such as 8,64K,16M")
                    ->delimiter(',')
                    ->allow_extra_args(false)
                    ->transform(byte_size());
  bench->add_option("-b,--min-bytes", options.min_bytes, "First size (default 8)")
      ->transform(byte_size())
      ->excludes(sizes);
  bench->add_option("-e,--max-bytes", options.max_bytes, "Largest size (default 128M)")
      ->transform(byte_size())
      ->excludes(sizes);
  bench->add_option("-f,--factor", options.factor, "From one size to the next (default 4)")
      ->transform(whole_number(2, 1 << 30))
      ->excludes(sizes);
  bench->add_option("-i,--iterations", options.iterations, "Calls in each of 5 batches")
      ->transform(whole_number(1, 1 << 30));
  bench->add_flag("--malloc", options.malloc_memory, "Use malloc's memory, not the device's");
  auto* rewrite = bench->add_flag("--rewrite", options.rewrite,
                                  "Rewrite the input before each call, in the time");
  bench->add_flag("--stream", options.stream, "Queue each batch on a stream, and wait once")
      ->excludes(rewrite);
  bench->add_flag("--json", options.json, "Print JSON");
  return bench;
}

CLI::App* add_conform(CLI::App& app, ConformOptions& options) {
  CLI::App* conform =
      app.add_subcommand("conform", "Judge a plugin by the hooks interface's rules");
  conform->add_option("plugin", options.plugin, "Its name, or the path of its library");
  conform
      ->add_option("--rule", options.rules, "Only these rules or groups, such as copy.exact,event")
      ->delimiter(',')
      ->allow_extra_args(false);
  conform->add_option("--device", options.device, "Only this device (default: two of each kind)")
      ->transform(whole_number(0, 1 << 20));
  conform->add_option("--timeout", options.timeout, "Seconds after which a step of a rule has hung")
      ->transform(whole_number(1, 1 << 20))
      ->capture_default_str();
  CLI::Option* quick =
      conform->add_flag("--quick", options.quick, "Leave out the slow rules and the larger cases");
  conform->add_flag("--thorough", options.thorough, "Try the largest cases, however long they take")
      ->excludes(quick);
  CLI::Option* soak =
      conform
          ->add_option("--soak", options.soak, "Then repeat the rules with new seeds for this long")
          ->type_name("SECONDS")
          ->transform(whole_number(1, 1 << 30))
          ->excludes(quick);
  conform->add_option("--seed", options.seed, "The seed of the random cases")
      ->transform(whole_number(0, std::int64_t{1} << 62))
      ->capture_default_str();
  conform->add_flag("--speed", options.speed, "Time the hooks, and run only the rules of --rule")
      ->excludes(soak);
  conform->add_flag("--list", options.list, "List the rules");
  conform->add_flag("--json", options.json, "Print JSON");
  conform->add_option("--junit", options.junit, "Also write JUnit XML to this file");
  return conform;
}

// Removes and returns the program of `yoke run`, so that its words reach it exactly as given. It
// follows `--`, or begins with the first word that is no option.
std::vector<std::string> take_command(std::vector<std::string>& words) {
  if (words.empty() || words[0] != "run") return {};
  std::size_t at = 1;
  while (at < words.size() && words[at] != "--" && words[at].starts_with('-')) {
    const bool has_value = words[at] == "-n" || words[at] == "--ranks" || words[at] == "--respawn";
    at += has_value ? 2 : 1;
  }
  if (at >= words.size()) return {};
  const auto first = words.begin() + static_cast<std::ptrdiff_t>(at);
  std::vector<std::string> command(*first == "--" ? first + 1 : first, words.end());
  words.resize(at);
  return command;
}

int dispatch(std::vector<std::string> words) {
  CLI::App app("Yoke: device plugins and collectives", "yoke");
  app.set_version_flag("--version", "yoke " YOKE_VERSION);
  app.require_subcommand(0, 1);
  bool json = false;
  CLI::App* devices = app.add_subcommand("devices", "List the plugins and their devices");
  devices->add_flag("--json", json, "Print JSON");
  RunOptions run_options;
  run_options.command = take_command(words);
  const CLI::App* run = add_run(app, run_options);
  BenchOptions bench_options;
  const CLI::App* bench = add_bench(app, bench_options);
  ConformOptions conform_options;
  const CLI::App* judge = add_conform(app, conform_options);
  std::string name;
  std::string language = "c";
  CLI::App* create = app.add_subcommand("new", "Write a plugin project into a new folder");
  create->add_option("name", name, "The plugin's name, and the folder's")->required();
  create->add_option("--language", language, "What to write it in")
      ->transform(CLI::IsMember({"c", "c++", "cpp"}, CLI::ignore_case))
      ->capture_default_str();

  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
    if (run->parsed() && run_options.command.empty()) {
      throw CLI::RequiredError("A program to run, as in `yoke run -n 2 -- PROGRAM`,");
    }
    if (judge->parsed() && conform_options.plugin.empty() && !conform_options.list) {
      throw CLI::RequiredError("A plugin's name or path");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageStatus;
  }

  if (run->parsed()) return run_job(run_options);
  if (bench->parsed()) return run_bench(bench_options, words);
  if (judge->parsed()) return conform(conform_options);
  if (create->parsed()) {
    new_plugin(name, language);
    return 0;
  }
  if (devices->parsed()) {
    list_devices(json);
    return 0;
  }
  fmt::print(stderr, "{}", app.help());
  return kUsageStatus;
}

}  // namespace
}  // namespace yoke::cli

int main(int argc, char** argv) {
  yoke::cli::fill_standard_descriptors();
  try {
    return yoke::cli::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "yoke: %s\n", yoke::cli::printable(error.what()).c_str());
    return 1;
  }
}
