// The verdicts, for a terminal, as JSON and as JUnit XML.
#pragma once

#include "cli/conform/conform.hpp"
#include "conformance/isolated_run.hpp"

namespace yoke::cli {

// Prints the rules as JSON, or as the Markdown table that the manual holds.
void list_rules(const std::vector<const conformance::Rule*>& rules, bool json);

class ConformReport {
 public:
  ConformReport(const conformance::PluginInventory& inventory, const ConformOptions& options)
      : inventory_(inventory), options_(options) {}

  // Shows on a terminal which rule is running.
  void announce(const conformance::Rule& rule, std::size_t total);
  void add(const conformance::Result& result);
  void finish() const;
  std::size_t count(conformance::Verdict verdict) const;

 private:
  std::string rerun(const conformance::Result& result) const;
  std::string explain(const conformance::Result& result, const std::string& indent) const;
  void print_as_json() const;
  std::string junit() const;

  const conformance::PluginInventory& inventory_;
  const ConformOptions& options_;
  std::vector<conformance::Result> results_;
  bool announced_ = false;
};

}  // namespace yoke::cli
