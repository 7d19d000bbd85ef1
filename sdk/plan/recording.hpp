// A plan's tasks, in the order in which they were recorded.
#pragma once

#include <yoke/stream.hpp>

#include <variant>

#include "collective/operation.hpp"
#include "plan/watched_memory.hpp"
#include "runtime/operations.hpp"

namespace yoke::detail {

namespace task {

struct Collective {
  std::unique_ptr<StoredOperation> call;
  int priority;
};
struct Copy {
  PointerInfo to;
  PointerInfo from;
  std::size_t bytes;
};
struct Fill {
  PointerInfo to;
  Element element;
  std::size_t element_bytes;
  std::size_t count;
};
struct Kernel {
  std::string name;
  std::function<void(void*)> launch;
};
struct Record {};
struct Wait {
  std::size_t record;  // This is the index of the Record task.
};
struct Mark {
  std::string name;
};
struct Label {};
struct Branch {
  PointerInfo selector;  // Its address is null for a jump.
  DType type;
  std::vector<std::size_t> labels;
};

}  // namespace task

struct Task {
  static constexpr std::size_t kAllStreams = SIZE_MAX;

  std::size_t
      stream;  // This indexes Recording::streams, or is kAllStreams for a label or a branch.
  std::variant<task::Collective, task::Copy, task::Fill, task::Kernel, task::Record, task::Wait,
               task::Mark, task::Label, task::Branch>
      work;
};

struct Recording {
  static constexpr std::size_t kUnplaced = SIZE_MAX;

  std::vector<Stream> streams;
  std::vector<Task> tasks;
  std::vector<std::size_t> labels;  // This has the index of each label's task.
  WatchedMemory memory;
};

}  // namespace yoke::detail
