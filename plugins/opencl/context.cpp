#include "opencl/context.hpp"

#include <algorithm>
#include <array>

extern "C" const unsigned char yoke_kernel_source[];
extern "C" const std::size_t yoke_kernel_source_size;

namespace yoke::opencl {
namespace {

using plugin::Failure;

cl_context create_context(const Device& device) {
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
  return YOKE_CL_CREATE(clCreateContext, properties.data(), 1, &device.id, nullptr, nullptr);
}

// These are indexed by the result of family_of.
constexpr std::array kFamilyMacros = {"FAMILY_REDUCE", "FAMILY_RANDOM", "FAMILY_COPY"};

std::size_t family_of(const std::string& kernel) {
  if (kernel.starts_with("reduce_")) return 0;
  return kernel.starts_with("random_") ? 1 : 2;
}

}  // namespace

Context::Context(const Device& device, const plugin::Host& host)
    : device_(device),
      host_(host),
      context_(create_context(device)),
      service_(YOKE_CL_CREATE(clCreateCommandQueueWithProperties, get(), device.id, nullptr)) {}

// ---- Memory ----

void* Context::allocate(std::uint64_t bytes) {
  if (bytes > device_.largest_allocation) {
    throw Failure(YOKE_OUT_OF_MEMORY, "CL_DEVICE_MAX_MEM_ALLOC_SIZE is " +
                                          std::to_string(device_.largest_allocation) + " bytes");
  }
  const std::shared_lock changing(svm_changes_);
  void* address = clSVMAlloc(get(), CL_MEM_READ_WRITE, bytes, kAlignment);
  if (address == nullptr) {
    // The room may be in memory whose release was put off.
    ReleaseQueue::instance().wait_for_pending();
    address = clSVMAlloc(get(), CL_MEM_READ_WRITE, bytes, kAlignment);
  }
  if (address == nullptr) throw Failure(YOKE_OUT_OF_MEMORY, "clSVMAlloc returned NULL");
  const std::lock_guard lock(mutex_);
  allocations_[address] = {bytes, nullptr};
  return address;
}

// Drivers keep a buffer object behind each allocation, which clSVMFree releases.
void Context::release(void* address) {
  const std::shared_lock changing(svm_changes_);
  std::unique_lock lock(mutex_);
  auto entry = allocations_.extract(address);
  lock.unlock();
  // The buffer from buffer_over must go before its storage.
  entry = {};
  ReleaseQueue::instance().run([context = get(), address] { clSVMFree(context, address); });
}

bool Context::overlaps_svm(void* address, std::uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  auto last = allocations_.lower_bound(static_cast<std::byte*>(address) + bytes);
  if (last == allocations_.begin()) return false;
  --last;
  return std::less<void*>()(address, static_cast<std::byte*>(last->first) + last->second.bytes);
}

// Commands on two buffers over the same memory are undefined, so there is only one.
cl_mem Context::buffer_over(void* address) {
  const std::lock_guard lock(mutex_);
  const auto found = allocations_.find(address);
  if (found == allocations_.end()) return nullptr;
  auto& [bytes, buffer] = found->second;
  if (!buffer) {
    buffer.reset(YOKE_CL_CREATE(clCreateBuffer, get(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                bytes, address));
  }
  return buffer.get();
}

// A buffer that stays mapped is the pinned memory that every vendor has. Fine-grained SVM is not.
void* Context::allocate_pinned(std::uint64_t bytes) {
  Owned<cl_mem> buffer(YOKE_CL_CREATE(clCreateBuffer, get(),
                                      CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr));
  void* address = YOKE_CL_CREATE(clEnqueueMapBuffer, service_.get(), buffer.get(), CL_TRUE,
                                 CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr);
  keep_host_buffer(address, std::move(buffer));
  return address;
}

void Context::release_pinned(void* address) {
  const Owned<cl_mem> buffer = take_host_buffer(address);
  YOKE_CL(clEnqueueUnmapMemObject, service_.get(), buffer.get(), address, 0, nullptr, nullptr);
  YOKE_CL(clFinish, service_.get());
}

// The buffer only invites the driver to pin the pages. No command names it, so a driver that keeps
// a copy never writes that back over them.
//
// The owner may free the pages as soon as they are unregistered, so this buffer's release can't be
// put off. No stream parks while it exists, and while one is parked the pages go without it.
//
// Where SVM comes from the heap, the first or last page may also hold some. A buffer may lie over
// SVM only from the start of its allocation, so such pages go without one too.
void Context::register_host(void* address, std::uint64_t bytes) {
  const std::unique_lock unchanging(svm_changes_, std::try_to_lock);
  if (!unchanging || overlaps_svm(address, bytes) ||
      !ReleaseQueue::instance().try_forbid_user_events())
    return keep_host_buffer(address, nullptr);
  try {
    keep_host_buffer(address, Owned<cl_mem>(YOKE_CL_CREATE(clCreateBuffer, get(),
                                                           CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                                           bytes, address)));
  } catch (...) {
    ReleaseQueue::instance().allow_user_events();
    throw;
  }
}

void Context::unregister_host(void* address) {
  const bool had_buffer = take_host_buffer(address) != nullptr;
  if (had_buffer) ReleaseQueue::instance().allow_user_events();
}

void Context::keep_host_buffer(void* address, Owned<cl_mem> buffer) {
  const std::lock_guard lock(mutex_);
  host_buffers_[address] = std::move(buffer);
}

Owned<cl_mem> Context::take_host_buffer(void* address) {
  const std::lock_guard lock(mutex_);
  auto entry = host_buffers_.extract(address);
  if (entry.empty()) throw Failure(YOKE_INVALID_ARGUMENT, "this device didn't pin that memory");
  return std::move(entry.mapped());
}

void Context::copy(void* destination, const void* source, std::uint64_t bytes) {
  cl_event event = nullptr;
  YOKE_CL(clEnqueueSVMMemcpy, service_.get(), CL_FALSE, destination, source, bytes, 0, nullptr,
          &event);
  wait_for(Owned<cl_event>(event).get());
}

// ---- Queues ----

Shared<cl_command_queue> Context::create_queue(int priority) {
  // Any event may be a timed one, and profiling can't be turned on later.
  std::array<cl_queue_properties, 5> properties = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  if (device_.has_priorities) {
    properties[2] = CL_QUEUE_PRIORITY_KHR;
    properties[3] = priority > 0   ? CL_QUEUE_PRIORITY_HIGH_KHR
                    : priority < 0 ? CL_QUEUE_PRIORITY_LOW_KHR
                                   : CL_QUEUE_PRIORITY_MED_KHR;
  }
  return track(
      YOKE_CL_CREATE(clCreateCommandQueueWithProperties, get(), device_.id, properties.data()));
}

Shared<cl_command_queue> Context::wrap_queue(cl_command_queue queue) {
  cl_context owner = nullptr;
  cl_command_queue_properties properties = 0;
  YOKE_CL(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &owner, nullptr);
  YOKE_CL(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
          nullptr);
  if (owner != get()) {
    throw Failure(YOKE_INVALID_ARGUMENT, "the queue is not of this device's native context");
  }
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
    throw Failure(YOKE_INVALID_ARGUMENT, "the queue runs its commands out of order");
  }
  YOKE_CL(clRetainCommandQueue, queue);
  return track(queue);
}

Shared<cl_command_queue> Context::track(cl_command_queue queue) {
  Shared<cl_command_queue> shared(queue, Release());
  const std::lock_guard lock(mutex_);
  std::erase_if(queues_, [](const auto& known) { return known.expired(); });
  queues_.push_back(shared);
  return shared;
}

void Context::finish_queues() {
  std::unique_lock lock(mutex_);
  const auto queues = queues_;
  lock.unlock();
  for (const auto& known : queues) {
    if (const auto queue = known.lock()) YOKE_CL(clFinish, queue.get());
  }
}

// ---- Kernels ----

void Context::build_kernels(std::size_t index) {
  auto& [built, program, kernels] = families_[index];
  const char* source = reinterpret_cast<const char*>(yoke_kernel_source);
  program.reset(
      YOKE_CL_CREATE(clCreateProgramWithSource, get(), 1, &source, &yoke_kernel_source_size));
  // Some compilers write their warnings to the program's stderr.
  const std::string options = std::string("-w -cl-std=CL1.2 -D") + kFamilyMacros[index];
  const cl_int code =
      clBuildProgram(program.get(), 1, &device_.id, options.c_str(), nullptr, nullptr);
  if (code != CL_SUCCESS) {
    host_.log(YOKE_LOG_WARNING,
              text_from(clGetProgramBuildInfo, program.get(), device_.id, CL_PROGRAM_BUILD_LOG));
  }
  check(code, "clBuildProgram");

  for (const std::string& name : opencl_c::kernel_names(device_.arithmetic.f64)) {
    if (family_of(name) != index) continue;
    Owned<cl_kernel> kernel(YOKE_CL_CREATE(clCreateKernel, program.get(), name.c_str()));
    std::size_t most = 0;
    YOKE_CL(clGetKernelWorkGroupInfo, kernel.get(), device_.id, CL_KERNEL_WORK_GROUP_SIZE,
            sizeof most, &most, nullptr);
    kernels[name] = {std::move(kernel), std::min<std::size_t>(most, opencl_c::kPreferredGroupSize)};
  }
}

const Context::Family& Context::load_family(std::size_t index) {
  Family& family = families_[index];
  std::call_once(family.built, [&] {
    try {
      build_kernels(index);
    } catch (const Failure& failure) {
      family.kernels.clear();
      host_.log(YOKE_LOG_WARNING,
                device_.name + " gets no kernels, so the host will compute: " + failure.what());
    }
  });
  return family;
}

void Context::load_kernels() {
  for (std::size_t index = 0; index < families_.size(); ++index) load_family(index);
}

bool Context::launch(cl_command_queue queue, const opencl_c::Launch& launch) {
  const auto& kernels = load_family(family_of(launch.kernel)).kernels;
  if (kernels.empty()) return false;
  const Kernel& kernel = kernels.at(launch.kernel);
  const std::size_t items = kernel.group_size * launch.groups(kernel.group_size);
  submit(queue, [&](cl_command_queue target, cl_event* event) {
    const std::lock_guard lock(launch_mutex_);
    cl_uint index = 0;
    for (const void* pointer : launch.pointers) {
      YOKE_CL(clSetKernelArgSVMPointer, kernel.handle.get(), index++, pointer);
    }
    for (const cl_ulong number : launch.numbers) {
      YOKE_CL(clSetKernelArg, kernel.handle.get(), index++, sizeof number, &number);
    }
    YOKE_CL(clEnqueueNDRangeKernel, target, kernel.handle.get(), 1, nullptr, &items,
            &kernel.group_size, 0, nullptr, event);
  });
  return true;
}

}  // namespace yoke::opencl
