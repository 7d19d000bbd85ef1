#include <link.h>
#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

#include "support/memory.hpp"

namespace {

thread_local long allocations = 0;
std::atomic<long> allocations_in_process = 0;
std::atomic<long> aligned_bytes = 0;
// Sim's code, which allocates for all work on its streams.
std::atomic<std::uintptr_t> sim_begin = 0;
std::atomic<std::uintptr_t> sim_end = 0;

int find_sim(dl_phdr_info* library, std::size_t /*size*/, void* /*unused*/) {
  if (std::strstr(library->dlpi_name, "libyoke_sim.so") == nullptr) return 0;
  for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    if (part.p_type != PT_LOAD || (part.p_flags & PF_X) == 0) continue;
    sim_begin = library->dlpi_addr + part.p_vaddr;
    sim_end = sim_begin + part.p_memsz;
  }
  return 1;
}

}  // namespace

long yoke::test::allocations_by_yoke() {
  dl_iterate_phdr(find_sim, nullptr);
  return allocations_in_process;
}

long yoke::test::allocations_on_this_thread() { return allocations; }

long yoke::test::over_aligned_bytes() { return aligned_bytes; }

// A sanitizer has its own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(std::size_t bytes) {
  ++allocations;
  const auto caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  if (caller < sim_begin || caller >= sim_end) ++allocations_in_process;
  void* memory = std::malloc(bytes == 0 ? 1 : bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  ++allocations;
  ++allocations_in_process;
  void* memory = nullptr;
  const std::size_t multiple = std::max(sizeof memory, static_cast<std::size_t>(alignment));
  if (posix_memalign(&memory, multiple, bytes) != 0) throw std::bad_alloc();
  aligned_bytes += static_cast<long>(malloc_usable_size(memory));
  return memory;
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  aligned_bytes -= static_cast<long>(malloc_usable_size(memory));
  std::free(memory);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
#endif
