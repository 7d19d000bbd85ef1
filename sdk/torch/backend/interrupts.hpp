// Ctrl-C during a wait.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// On the main thread, runs Python's signal handlers and throws what they raise.
void check_for_interrupt();
YOKE_API void set_interrupt_check(void (*check)());

// From now until SIGINT gets another handler, it also writes a byte to the descriptor.
YOKE_API void relay_interrupts_to(int descriptor);

}  // namespace torch_yoke
