#include "operators/ledger.hpp"

namespace torch_yoke {
namespace {

struct Ledger {
  std::mutex mutex;
  std::unordered_map<c10::OperatorName, Account> accounts;
};

Ledger& ledger() {
  static auto* const one = new Ledger;
  return *one;
}

bool is_pytorchs(const c10::OperatorName& op) { return op.name.starts_with("aten::"); }

// A normalisation leaves its running statistics alone unless it is training. Nothing is known of
// another library's operator, so it too may write only some elements.
HostCall::Writes writes_of(const c10::OperatorName& op) {
  constexpr std::array kWords = {"index", "scatter", "masked", "put", "tril", "triu", "norm"};
  const auto is_in_name = [&](const char* word) { return op.name.find(word) != std::string::npos; };
  const bool picks = !is_pytorchs(op) || std::ranges::any_of(kWords, is_in_name);
  return picks ? HostCall::Writes::some : HostCall::Writes::all;
}

Account::Argument describe(const c10::OperatorName& op, const c10::Argument& argument) {
  const auto has = [&](const char* word) {
    return argument.name().find(word) != std::string::npos;
  };
  // Batch normalisation's schemas don't admit to changing the running statistics.
  const bool written =
      (argument.alias_info() != nullptr && argument.alias_info()->isWrite()) || has("running_");
  using Use = HostCall::Use;
  return {!written                               ? Use::read
          : argument.is_out() && is_pytorchs(op) ? Use::out
                                                 : Use::updated,
          has("indices") || has("length") || has("batch_sizes") || has("scalars"),
          argument.type()->isSubtypeOf(*c10::OptionalType::create(c10::GeneratorType::get()))};
}

}  // namespace

Account& account_of(const c10::OperatorHandle& op) {
  const std::lock_guard lock(ledger().mutex);
  const auto [entry, is_new] = ledger().accounts.try_emplace(op.operator_name());
  Account& account = entry->second;
  // A library may have been unloaded, and the name defined again.
  if (is_new || account.arguments.size() != op.schema().arguments().size()) {
    account.arguments.clear();
    for (const c10::Argument& argument : op.schema().arguments()) {
      account.arguments.push_back(describe(op.operator_name(), argument));
    }
    account.writes = writes_of(op.operator_name());
    account.native = native_kernel_of(op.operator_name());
  }
  return account;
}

std::vector<std::tuple<std::string, std::int64_t, double>> fallback_times(bool reset) {
  std::vector<std::tuple<std::string, std::int64_t, double>> times;
  const std::lock_guard lock(ledger().mutex);
  for (auto& [name, account] : ledger().accounts) {
    if (account.calls != 0) {
      times.emplace_back(c10::toString(name), account.calls,
                         1e-9 * static_cast<double>(account.nanoseconds));
    }
    if (reset) account.calls = account.nanoseconds = 0;
  }
  return times;
}

}  // namespace torch_yoke
