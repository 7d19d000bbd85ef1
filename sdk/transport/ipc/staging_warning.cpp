#include "transport/ipc/staging_warning.hpp"

#include <set>

namespace yoke::detail {

void warn_of_staging(const Driver& driver, std::string_view cause) {
  if (driver.info().host_addressable || !log_enabled(Level::warning)) return;
  static std::mutex mutex;
  static auto* const logged = new std::set<std::pair<const Driver*, std::string>>;
  const std::lock_guard lock(mutex);
  if (!logged->emplace(&driver, cause).second) return;
  log(Level::warning, "{}: data between ranks goes through the host, which is slower: {}",
      driver.name(), cause);
}

}  // namespace yoke::detail
