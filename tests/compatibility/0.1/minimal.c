/* A whole Yoke device from the five required hooks. Its "device memory" is malloc's: put calls to
 * your driver in their place. <yoke/plugin.h> lists the further hooks, all of them optional. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yoke/plugin.h>

#define NAME "minimal"

static const YokeHost* host;

static YokeStatus count(void* state, int32_t* devices) {
  *devices = 1;
  return YOKE_OK;
}

static YokeStatus describe(void* state, int32_t device, YokeDeviceInfo* info) {
  snprintf(info->name, sizeof info->name, "The %s device", NAME);
  /* The same in every process: a UUID or a PCI address. */
  snprintf(info->identity, sizeof info->identity, "%s-%d", NAME, (int)device);
  info->alignment = _Alignof(max_align_t);
  return YOKE_OK;
}

/* Yoke caches memory, so this is called seldom and may be slow. */
static YokeStatus allocate(void* state, int32_t device, uint32_t flags, YokeMemory* memory) {
  memory->address = malloc(memory->bytes);
  return memory->address != NULL ? YOKE_OK : host->fail(YOKE_OUT_OF_MEMORY, "malloc failed");
}

static YokeStatus release(void* state, int32_t device, const YokeMemory* memory) {
  free(memory->address);
  return YOKE_OK;
}

/* Each side's on_device tells the direction. Return only when the bytes have arrived. */
static YokeStatus copy(void* state, int32_t device, const YokePointer* destination,
                       const YokePointer* source, uint64_t bytes) {
  memcpy(destination->address, source->address, bytes);
  return YOKE_OK;
}

static const YokeLookupHooks lookup = {
    .struct_size = sizeof lookup,
    .count = count,
    .describe = describe,
};

static const YokeAllocatorHooks allocator = {
    .struct_size = sizeof allocator,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};

static const YokeTables tables = {
    .struct_size = sizeof tables,
    .allocator = &allocator,
};

static const YokePlugin plugin = {
    .struct_size = sizeof plugin,
    .abi_major = YOKE_ABI_MAJOR,
    .abi_minor = YOKE_ABI_MINOR,
    .name = NAME,
    .version = "0.1.0",
    .lookup = &lookup,
    .tables = &tables,
};

const YokePlugin* yoke_plugin_entry(const YokeHost* services) {
  host = services;
  return &plugin;
}
