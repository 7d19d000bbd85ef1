// OpenCL's errors as exceptions, and owners of its objects.
#pragma once

// This version declares the names of extensions. No function is called that is newer than 2.0.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <string>
#include <type_traits>

#include "opencl/release_queue.hpp"

namespace yoke::opencl {

// Unless `code` is CL_SUCCESS, throws a plugin::Failure that names it and `what` returned it.
void check(cl_int code, const char* what);

#define YOKE_CL(function, ...) ::yoke::opencl::check(function(__VA_ARGS__), #function)

// Calls a function that returns an object, and whose last argument receives the error code.
template <class Function, class... Arguments>
auto create(const char* what, Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  const auto object = function(arguments..., &code);
  check(code, what);
  return object;
}

#define YOKE_CL_CREATE(function, ...) ::yoke::opencl::create(#function, function, __VA_ARGS__)

struct Release {
  void operator()(cl_event object) const { clReleaseEvent(object); }
  void operator()(cl_context object) const { when_safe(clReleaseContext, object); }
  void operator()(cl_command_queue object) const { when_safe(clReleaseCommandQueue, object); }
  void operator()(cl_mem object) const { when_safe(clReleaseMemObject, object); }
  void operator()(cl_program object) const { when_safe(clReleaseProgram, object); }
  void operator()(cl_kernel object) const { when_safe(clReleaseKernel, object); }

  template <class Function, class Handle>
  static void when_safe(Function release, Handle object) {
    ReleaseQueue::instance().run([=] { release(object); });
  }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

// Returns a text from one of the clGet…Info functions, or an empty one if there is none.
template <class Query, class... Arguments>
std::string text_from(Query query, Arguments... arguments) {
  std::size_t size = 0;
  if (query(arguments..., 0, nullptr, &size) != CL_SUCCESS) return "";
  std::string text(size, '\0');
  if (query(arguments..., size, text.data(), nullptr) != CL_SUCCESS) return "";
  return text.substr(0, text.find('\0'));
}

// Returns CL_COMPLETE, or a positive number while the event is pending. Throws if its command
// failed.
cl_int status_of(cl_event event);
// Blocks until the event is complete. Throws if its command failed.
void wait_for(cl_event event);

}  // namespace yoke::opencl
