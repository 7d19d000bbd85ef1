// The few calls of a vendor's runtime that the checks make themselves.
#pragma once

#include <dlfcn.h>
#include <yoke/yoke.hpp>

#include <stdexcept>

namespace hardware {

// Calls the very runtime that the device's plugin has loaded, so this program links no vendor's.
class VendorApi {
 public:
  explicit VendorApi(const yoke::Device& device)
      : plugin_(device.hooks().name()),
        library_(dlopen(device.hooks().path().c_str(), RTLD_NOW | RTLD_NOLOAD)) {
    if (library_ == nullptr) throw std::runtime_error(device.hooks().path() + " is not loaded");
  }

  bool can_copy() const { return plugin_ == "cuda" || plugin_ == "hip" || plugin_ == "opencl"; }

  // Copies on the vendor's stream, and waits for it.
  void copy(void* stream, void* destination, const void* source, std::size_t bytes) const {
    if (plugin_ == "opencl") {
      void* const none = nullptr;
      call("clEnqueueSVMMemcpy", stream, 0U, destination, source, bytes, 0U, none, none);
      call("clFinish", stream);
    } else {
      call(plugin_ + "MemcpyAsync", destination, source, bytes, kMemcpyDefault, stream);
      call(plugin_ + "StreamSynchronize", stream);
    }
  }

  void begin_capture(void* stream) const {
    call(plugin_ + "StreamBeginCapture", stream, kCaptureModeGlobal);
  }

  // Throws if a call that is forbidden during a capture has invalidated it.
  void end_capture(void* stream) const {
    void* graph = nullptr;
    call(plugin_ + "StreamEndCapture", stream, &graph);
    call(plugin_ + "GraphDestroy", graph);
  }

  // Returns the graph of what `work` adds to the stream, ready to be launched.
  std::shared_ptr<void> capture(void* stream, const std::function<void()>& work) const {
    begin_capture(stream);
    work();
    void* graph = nullptr;
    void* executable = nullptr;
    call(plugin_ + "StreamEndCapture", stream, &graph);
    call(plugin_ + "GraphInstantiateWithFlags", &executable, graph, 0ULL);
    call(plugin_ + "GraphDestroy", graph);
    return {executable, find<void*>(plugin_ + "GraphExecDestroy")};
  }

  void launch_graph(void* executable, void* stream) const {
    call(plugin_ + "GraphLaunch", executable, stream);
  }

 private:
  // CUDA and HIP have the same numbers.
  static constexpr int kMemcpyDefault = 4;
  static constexpr int kCaptureModeGlobal = 0;

  template <class... Arguments>
  auto find(const std::string& name) const -> int (*)(Arguments...) {
    auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name.c_str()));
    if (function == nullptr) throw std::runtime_error(plugin_ + "'s runtime has no " + name);
    return function;
  }

  template <class... Arguments>
  void call(const std::string& name, Arguments... arguments) const {
    const int code = find<Arguments...>(name)(arguments...);
    if (code != 0) throw std::runtime_error(name + " gave error " + std::to_string(code));
  }

  std::string plugin_;
  void* library_;
};

}  // namespace hardware
