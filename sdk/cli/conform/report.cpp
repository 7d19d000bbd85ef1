#include "cli/conform/report.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "os/files.hpp"

namespace yoke::cli {
namespace {

using namespace conformance;

const char* name_of(Verdict verdict) {
  constexpr std::array kNames = {"pass", "fail", "default used", "skipped"};
  return kNames[static_cast<std::size_t>(verdict)];
}

// XML holds neither control characters, nor what isn't UTF-8, nor U+FFFE and U+FFFF.
std::string xml(std::string_view text) {
  const std::string valid =
      Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
  std::string result;
  for (const char letter : valid) {
    const bool markup = std::string_view("<>&\"\n").find(letter) != std::string_view::npos;
    result += markup ? fmt::format("&#{};", static_cast<int>(letter)) : printable({&letter, 1});
    if (result.ends_with("\xef\xbf\xbe") || result.ends_with("\xef\xbf\xbf"))
      result.back() = '\xbd';
  }
  return result;
}

}  // namespace

void list_rules(const std::vector<const Rule*>& rules, bool json) {
  Json list = Json::array();
  std::string table = "| Rule | What it asks |\n|---|---|\n";
  for (const Rule* rule : rules) {
    list.push_back({{"id", rule->id}, {"sentence", rule->sentence}});
    table += fmt::format("| `{}` | {} |\n", rule->id, rule->sentence);
  }
  if (json) {
    print_json({{"rules", list}});
  } else {
    print(table);
  }
}

void ConformReport::announce(const Rule& rule, std::size_t total) {
  announced_ = isatty(STDERR_FILENO) != 0;
  if (announced_) fmt::print(stderr, "[{}/{}] {}", results_.size() + 1, total, rule.id);
}

void ConformReport::add(const Result& result) {
  if (std::exchange(announced_, false)) fmt::print(stderr, "\r\033[K");
  const bool first_of_device = results_.empty() || results_.back().device != result.device;
  results_.push_back(result);
  if (options_.json) return;
  if (first_of_device) {
    print(printable(inventory_.device_count == 0 ? inventory_.path
                                                 : fmt::format("{}:{} ({})", inventory_.name,
                                                               result.device, inventory_.path)) +
          '\n');
  }
  const bool failed = result.verdict == Verdict::fail;
  const bool tried = failed || result.verdict == Verdict::pass;
  print(fmt::format("  {:<13} {:<22} {}\n", failed ? "FAIL" : name_of(result.verdict),
                    result.rule->id, tried ? result.rule->sentence : printable(result.happened)));
  if (failed) print(explain(result, "      "));
}

std::size_t ConformReport::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(results_, verdict, &Result::verdict));
}

std::string ConformReport::rerun(const Result& result) const {
  const std::string& plugin = options_.plugin;
  return fmt::format(
      "yoke conform {} --rule {}{}{}", shell_word(plugin.starts_with('-') ? "./" + plugin : plugin),
      result.rule->id, result.device != 0 ? fmt::format(" --device {}", result.device) : "",
      options_.timeout != ConformOptions().timeout ? fmt::format(" --timeout {}", options_.timeout)
                                                   : "");
}

std::string ConformReport::explain(const Result& result, const std::string& indent) const {
  std::string text = fmt::format("{0}expected: {1}\n{0}happened: {2}\n", indent,
                                 printable(result.expected), printable(result.happened));
  for (const std::string& connection : detail::split(result.output, '\n')) {
    text += fmt::format("{}output:   {}\n", indent, printable(connection));
  }
  return text + fmt::format("{}rerun:    {}\n", indent, printable(rerun(result)));
}

void ConformReport::finish() const {
  if (options_.json) {
    print_as_json();
  } else {
    print(fmt::format("{} passed, {} failed, {} default used, {} skipped\n", count(Verdict::pass),
                      count(Verdict::fail), count(Verdict::default_used), count(Verdict::skipped)));
  }
  if (!options_.junit.empty()) detail::replace_file(options_.junit, junit());
}

void ConformReport::print_as_json() const {
  Json results = Json::array();
  for (const Result& result : results_) {
    const bool failed = result.verdict == Verdict::fail;
    results.push_back(
        {{"rule", result.rule->id},
         {"sentence", result.rule->sentence},
         {"device", result.device},
         {"verdict", name_of(result.verdict)},
         {"expected", failed ? Json(result.expected) : Json()},
         {"happened", result.verdict != Verdict::pass ? Json(result.happened) : Json()},
         {"output", result.output},
         {"rerun", rerun(result)},
         {"seconds", result.seconds}});
  }
  print_json({{"plugin", inventory_.name},
              {"path", inventory_.path},
              {"passed", count(Verdict::pass)},
              {"failed", count(Verdict::fail)},
              {"default_used", count(Verdict::default_used)},
              {"skipped", count(Verdict::skipped)},
              {"results", results}});
}

// JUnit has no verdict for a default, so that counts as skipped.
std::string ConformReport::junit() const {
  std::string cases;
  for (const Result& result : results_) {
    cases += fmt::format(R"(    <testcase classname="{}:{}" name="{}" time="{:.3f}">)",
                         xml(inventory_.name), result.device, result.rule->id, result.seconds);
    if (result.verdict == Verdict::fail) {
      cases += fmt::format(R"(<failure message="{}">{}</failure>)", xml(result.rule->sentence),
                           xml(explain(result, "")));
    } else if (result.verdict != Verdict::pass) {
      cases += fmt::format(R"(<skipped message="{}: {}"/>)", name_of(result.verdict),
                           xml(result.happened));
    }
    cases += "</testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"yoke conform {}\" tests=\"{}\" failures=\"{}\" errors=\"0\" "
      "skipped=\"{}\">\n"
      "{}  </testsuite>\n</testsuites>\n",
      xml(inventory_.name), results_.size(), count(Verdict::fail),
      count(Verdict::default_used) + count(Verdict::skipped), cases);
}

}  // namespace yoke::cli
