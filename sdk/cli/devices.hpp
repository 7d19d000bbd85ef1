// `yoke devices`
#pragma once

namespace yoke::cli {

// Lists every plugin with its devices, or with the reason why it has none.
void list_devices(bool json);

}  // namespace yoke::cli
