// Tells the user that a device which can work on other ranks' memory directly is not doing so.
#pragma once

#include "device/driver.hpp"

namespace yoke::detail {

// Logs a warning, once for each device and cause. For memory that the host can address, staging
// costs little and nothing is logged.
void warn_of_staging(const Driver& driver, std::string_view cause);

}  // namespace yoke::detail
