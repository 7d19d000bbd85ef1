/* The built-in functions of OpenCL C that a translated module may call, under their mangled names.
 * SPIR-V has no unsigned types, so those name signed ones. A module that needs another function
 * fails to build. */
#include <stdint.h>
#include <string.h>

static _Thread_local uint64_t global_id;
static _Thread_local uint64_t global_size;

/* The driver calls this before each work item. */
void stand_in_enter_work_item(uint64_t id, uint64_t size) {
  global_id = id;
  global_size = size;
}

uint64_t get_global_id(uint32_t axis) __asm__("_Z13get_global_idj");
uint64_t get_global_id(uint32_t axis) { return axis == 0 ? global_id : 0; }

uint64_t get_global_size(uint32_t axis) __asm__("_Z15get_global_sizej");
uint64_t get_global_size(uint32_t axis) { return axis == 0 ? global_size : 1; }

typedef uint8_t uchar16 __attribute__((vector_size(16)));
typedef uint32_t uint4 __attribute__((vector_size(16)));

/* A device need not forgive an address that is misaligned for its element, and this one doesn't. */
static void require_aligned(const uint32_t* at) {
  if ((uintptr_t)at % sizeof *at != 0) __builtin_trap();
}

uchar16 vload16(uint64_t index, const uint8_t* at) __asm__("_Z7vload16mPU3AS1Kc");
uchar16 vload16(uint64_t index, const uint8_t* at) {
  uchar16 value;
  memcpy(&value, at + index * 16, sizeof value);
  return value;
}

uint4 vload4(uint64_t index, const uint32_t* at) __asm__("_Z6vload4mPU3AS1Ki");
uint4 vload4(uint64_t index, const uint32_t* at) {
  require_aligned(at);
  uint4 value;
  memcpy(&value, at + index * 4, sizeof value);
  return value;
}

void vstore4(uint4 value, uint64_t index, uint32_t* at) __asm__("_Z7vstore4Dv4_imPU3AS1i");
void vstore4(uint4 value, uint64_t index, uint32_t* at) {
  require_aligned(at);
  memcpy(at + index * 4, &value, sizeof value);
}

/* Every f32 division comes here. It may be wrong by 2.5 ulp, and like a GPU's it often is by one.
 */
float stand_in_divide(float dividend, float divisor) { return dividend * (1 / divisor); }
