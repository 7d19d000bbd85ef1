/* Makes a plugin open its vendor's runtime with dlopen, since a manylinux wheel may link only the
 * libraries that every Linux has. Without the runtime the plugin loads, and is unavailable.
 * vendor_runtimes.cmake defines RUNTIME, renames the plugin's entry and writes the file IMPORTS. */
#include <dlfcn.h>
#include <stdio.h>
#include <yoke/plugin.h>

typedef struct Import {
  void* address;
  const char* name;
} Import;

/* Each function of the runtime gets a namesake that jumps through an Import. The linker drops those
 * that the plugin doesn't call, and names the bounds of the rest. */
__asm__(
    ".macro import name\n"
    "  .pushsection .text.\\name, \"ax\"\n"
    "  .globl \\name\n"
    "  .hidden \\name\n"
    "  .type \\name, @function\n"
    "  \\name: jmp *1f(%rip)\n"
    "  .section .rodata.\\name, \"a\"\n"
    "  2: .asciz \"\\name\"\n"
    "  .section imports, \"aw\", @progbits, unique, \\@\n"
    "  .balign 8\n"
    "  1: .quad 0, 2b\n"
    "  .popsection\n"
    ".endm\n"
    ".include \"" IMPORTS "\"\n");
extern Import first_import[] __asm__("__start_imports");
extern Import end_of_imports[] __asm__("__stop_imports");

const YokePlugin* yoke_linked_entry(const YokeHost* host);
void* real_dlsym(void* library, const char* name) __asm__("__real_dlsym");
void* wrap_dlsym(void* library, const char* name) __asm__("__wrap_dlsym");

static void* runtime;
static char problem[512];
static const YokeHost* services;

/* A GPU compiler registers its kernels as the plugin loads, even where there is no runtime. */
static void* do_nothing(void) { return NULL; }

/* This runs before the constructors that register kernels. */
__attribute__((constructor(101))) static void open_runtime(void) {
  runtime = dlopen(RUNTIME, RTLD_NOW | RTLD_LOCAL);
  if (runtime == NULL) snprintf(problem, sizeof problem, "no runtime: %s", dlerror());
  for (Import* import = first_import; import < end_of_imports && problem[0] == 0; ++import) {
    import->address = real_dlsym(runtime, import->name);
    if (import->address == NULL) {
      snprintf(problem, sizeof problem, "this %s is too old: it has no %s", RUNTIME, import->name);
    }
  }
  for (Import* import = first_import; import < end_of_imports && problem[0] != 0; ++import) {
    import->address = (void*)do_nothing;
  }
}

/* The default search of a linked plugin includes its runtime, where it finds optional functions. */
void* wrap_dlsym(void* library, const char* name) {
  void* found = real_dlsym(library, name);
  if (found != NULL || library != RTLD_DEFAULT || runtime == NULL) return found;
  return real_dlsym(runtime, name);
}

static YokeStatus refuse(void* state) {
  (void)state;
  return services->fail(YOKE_UNAVAILABLE, problem);
}

const YokePlugin* yoke_plugin_entry(const YokeHost* host) {
  static YokePlugin unavailable;
  static YokeLookupHooks lookup;
  const YokePlugin* plugin = yoke_linked_entry(host);
  if (plugin == NULL || problem[0] == 0) return plugin;
  services = host;
  lookup = *plugin->lookup;
  lookup.init = refuse;
  unavailable = *plugin;
  unavailable.lookup = &lookup;
  return &unavailable;
}
