// Lets the jobs of several libraries take turns batch by batch, as turns.py directs.
#pragma once

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

// Every rank calls this before a batch, and sleeps until its job may run it. It does nothing unless
// READY_FIFO and GO_FIFO are set.
static inline void await_turn(void) {
  const char* const ready_path = getenv("READY_FIFO");
  const char* const go_path = getenv("GO_FIFO");
  if (!ready_path || !go_path) return;
  const int ready = open(ready_path, O_WRONLY);
  const int go = open(go_path, O_RDONLY);
  char byte = 0;
  if (write(ready, &byte, 1) != 1 || read(go, &byte, 1) != 1) abort();
  close(ready);
  close(go);
}
