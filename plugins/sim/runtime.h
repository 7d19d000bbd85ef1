/* What a vendor's own runtime library would offer, for sim: its extension "sim.runtime". */
#ifndef YOKE_SIM_RUNTIME_H
#define YOKE_SIM_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

typedef struct SimRuntime {
  size_t struct_size;
  /* A native stream. Destroying it waits for its work. */
  void* (*create_stream)(int32_t device);
  void (*destroy_stream)(void* stream);
  /* Runs `kernel` in its turn on a native stream. */
  void (*launch)(void* stream, void (*kernel)(void* argument), void* argument);
  /* Where a kernel finds the bytes of a device address; NULL if that is no live memory. */
  void* (*resolve)(const void* address);
  /* Device memory that Yoke knows nothing of; NULL if there is none left. */
  void* (*allocate)(int32_t device, size_t bytes);
  void (*release)(void* address);
  /* The bytes that have been copied between the host and any device. */
  uint64_t (*host_traffic)(void);
  /* Between these two, a native stream's copies and kernels are kept and not run. The second
   * returns their number, or -1 if anything else was put on the stream. */
  void (*begin_capture)(void* stream);
  int64_t (*end_capture)(void* stream);
  /* Runs what the last capture of the stream `captured` has kept, on `stream`. */
  void (*replay)(void* captured, void* stream);
  /* The part of `host_traffic` that went to the host. */
  uint64_t (*downloaded)(void);
  /* How often this thread has called the hook of that name, or any hook if that is NULL. */
  uint64_t (*calls_on_this_thread)(const char* hook);
} SimRuntime;

#endif /* YOKE_SIM_RUNTIME_H */
