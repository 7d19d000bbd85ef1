#include "backend/direct/default_group.hpp"

#include <c10/util/Exception.h>

#include <mutex>

namespace torch_yoke {
namespace {

struct DefaultGroup {
  std::mutex mutex;
  std::optional<std::string> name;
};

DefaultGroup& default_group() {
  static auto* const group = new DefaultGroup;
  return *group;
}

}  // namespace

void set_default_group_name(std::optional<std::string> name) {
  DefaultGroup& group = default_group();
  const std::lock_guard lock(group.mutex);
  group.name = std::move(name);
}

std::string default_group_name() {
  DefaultGroup& group = default_group();
  const std::lock_guard lock(group.mutex);
  TORCH_CHECK_VALUE(group.name, "there is no default process group; call ",
                    "torch.distributed.init_process_group(\"yoke\") first");
  return *group.name;
}

}  // namespace torch_yoke
