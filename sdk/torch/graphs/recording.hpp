// Turns calls into steps that a graph can replay on the same memory.
#pragma once

#include <ATen/core/stack.h>

#include <set>
#include <unordered_map>

#include "device/capture.hpp"

namespace torch_yoke {

// A storage is static if it is older than the capture or its memory outlives it. The graph then
// holds it, and each replay uses it in place. Any other storage is temporary: a replay allocates it
// for its first call and frees it after its last, so a graph needs no more memory than the calls
// did.
class Recording final : public Capture {
 public:
  struct Call {
    std::string name;
    // Replaces the arguments, which are the whole stack, with the results.
    std::function<void(torch::jit::Stack&)> run;
    std::vector<bool> writes;  // Says for each argument whether the call may write it.
    bool uses_other_threads = false;
    // Whether CPU tensors are used in place at each replay. Otherwise they count as constants.
    bool shares_host_memory = false;
  };

  using Capture::Capture;

  // Runs the call on the last arguments of the stack, and adds it as a step. If it throws, nothing
  // is added.
  void add(Call call, torch::jit::Stack& stack);
  // Whether a call so far has written the tensor's storage.
  bool has_written(const at::Tensor& tensor);
  // Returns the devices on which the capture may have left work.
  std::set<c10::DeviceIndex> devices_used();
  // Decides which storages are static. Call it once, after the capture's last call.
  void finish();

 private:
  struct Node;
  struct Slot {
    c10::weak_intrusive_ptr<c10::StorageImpl> original;
    c10::Storage held;      // The original, if it is older than the capture.
    c10::Storage stand_in;  // The storage of `aliases`, which has memory only during a replay.
    std::vector<at::Tensor> aliases;
    std::shared_ptr<Node> first;
    std::shared_ptr<Node> last;
    bool is_first_a_result = false;
    bool is_written = false;
  };

  Slot& slot_of(const c10::Storage& storage);
  void prepare_write(const at::Tensor& tensor);
  at::Tensor alias_of(const at::Tensor& tensor, const std::shared_ptr<Node>& node, bool is_result);
  void add_node(Call call, const torch::jit::Stack& arguments, const torch::jit::Stack& results);

  std::mutex slots_mutex_;
  // The weak pointer in a slot keeps its key from being reused.
  std::unordered_map<const c10::StorageImpl*, Slot> slots_;
};

}  // namespace torch_yoke
