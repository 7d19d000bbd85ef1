// Lets Ctrl-C end a wait.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// On the main thread, runs Python's signal handlers and throws what they raise.
void check_for_interrupt();
YOKE_API void set_interrupt_check(void (*check)());

// Makes SIGINT also write a byte to the descriptor, until the signal gets another handler.
YOKE_API void relay_interrupts_to(int descriptor);

}  // namespace torch_yoke
