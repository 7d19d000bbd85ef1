#include "conformance/rule.hpp"

namespace yoke::conformance {

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all;
    for (const auto group :
         {load_rules, lookup_rules, memory_rules, large_rules, process_rules, stream_rules,
          event_rules, signal_rules, kernel_rules, strided_rules, random_rules, program_rules,
          library_rules, sharing_rules, collective_rules, whole_rules}) {
      all.insert(all.end(), group().begin(), group().end());
    }
    return all;
  }();
  return rules;
}

}  // namespace yoke::conformance
