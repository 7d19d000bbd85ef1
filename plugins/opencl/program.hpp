// A kernel that is compiled from the host's source, for the program hooks.
#pragma once

#include "opencl/context.hpp"

namespace yoke::opencl {

// Names all that a binary depends on. Throws YOKE_UNAVAILABLE if the device can't run programs.
std::string compiler_identity(const Device& device);

// Any thread may launch it.
class Program {
 public:
  Program(Context& context, const YokeSource& source);

  // With no queue, blocks until the kernel has run.
  void launch(cl_command_queue queue, const YokeLaunch& task);

 private:
  bool load(const YokeSource& source);
  void compile(const YokeSource& source);
  bool compile_ahead_for_pocl(const YokeSource& source);
  cl_int build(const std::string& text);
  void create_kernel(const YokeSource& source);
  void save(const YokeSource& source) const;

  Context& context_;
  std::size_t group_size_;
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;
  // The kernel's arguments are shared state, from setting them until it is enqueued.
  std::mutex mutex_;
};

}  // namespace yoke::opencl
