// Whether anything but the process's page tables may refer to its physical pages.
#pragma once

namespace yoke::cpu {

// Returns true if the process has locked or pinned memory, or has a device's driver open. A driver
// such as a GPU's or a network card's pins pages for DMA, and need not tell the kernel's counters.
bool may_have_pinned_pages();

}  // namespace yoke::cpu
