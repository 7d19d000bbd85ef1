// One device in use: its context, memory, queues and kernels. Any thread may call any of this.
#pragma once

#include <map>
#include <mutex>
#include <shared_mutex>

#include "opencl/discovery.hpp"

namespace yoke::opencl {

// This is the alignment of long16, the greatest that clSVMAlloc must grant.
constexpr cl_uint kAlignment = 128;

class Context {
 public:
  Context(const Device& device, const plugin::Host& host);

  cl_context get() const { return context_.get(); }
  const Device& device() const { return device_; }

  void* allocate(std::uint64_t bytes);
  void release(void* address);
  // Returns the one buffer object whose storage is that whole allocation, which lives as long as
  // the allocation. Returns null if `address` is not the start of one of this context's.
  cl_mem buffer_over(void* address);
  void* allocate_pinned(std::uint64_t bytes);
  void release_pinned(void* address);
  void register_host(void* address, std::uint64_t bytes);
  void unregister_host(void* address);
  void copy(void* destination, const void* source, std::uint64_t bytes);

  Shared<cl_command_queue> create_queue(int priority);
  // Takes a reference of its own to a user's queue, which must be in order and of this context.
  Shared<cl_command_queue> wrap_queue(cl_command_queue queue);
  void finish_queues();

  // Calls enqueue(queue, event). With no queue, it passes one that waits for no stream, and then
  // waits for the event.
  template <class Enqueue>
  void submit(cl_command_queue queue, Enqueue enqueue) {
    if (queue != nullptr) return enqueue(queue, nullptr);
    cl_event event = nullptr;
    enqueue(service_.get(), &event);
    wait_for(Owned<cl_event>(event).get());
  }

  // Builds all the kernels that no launch has needed yet.
  void load_kernels();
  // With no queue, blocks until the kernel has run. Returns false if the compiler can't build it.
  bool launch(cl_command_queue queue, const opencl_c::Launch& launch);

 private:
  struct Kernel {
    Owned<cl_kernel> handle;
    std::size_t group_size;
  };

  // Kernels that are built together, when the first of them is needed.
  struct Family {
    std::once_flag built;
    Owned<cl_program> program;
    std::map<std::string, Kernel> kernels;
  };

  struct Allocation {
    std::uint64_t bytes;
    Owned<cl_mem> buffer;
  };

  Shared<cl_command_queue> track(cl_command_queue queue);
  bool overlaps_svm(void* address, std::uint64_t bytes);
  void keep_host_buffer(void* address, Owned<cl_mem> buffer);
  Owned<cl_mem> take_host_buffer(void* address);
  void build_kernels(std::size_t index);
  const Family& load_family(std::size_t index);

  const Device& device_;
  plugin::Host host_;
  Owned<cl_context> context_;
  // This queue runs the blocking hooks. Nothing on it ever waits for a stream.
  Owned<cl_command_queue> service_;

  // This is shared while SVM is allocated or freed, when `allocations_` may lack some of it.
  std::shared_mutex svm_changes_;
  std::mutex mutex_;
  std::map<void*, Allocation> allocations_;
  std::map<void*, Owned<cl_mem>> host_buffers_;
  std::vector<Shared<cl_command_queue>::weak_type> queues_;

  std::array<Family, 3> families_;
  // A kernel's arguments are shared state, from setting them until it is enqueued.
  std::mutex launch_mutex_;
};

}  // namespace yoke::opencl
