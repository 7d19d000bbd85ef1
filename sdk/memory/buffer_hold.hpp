// Keeping a user's Buffer alive for work that is on no stream.
#pragma once

#include "memory/pointer_info.hpp"

namespace yoke::detail {

// While this lives, freeing the buffer is deferred.
class BufferHold {
 public:
  BufferHold() = default;
  // Holds nothing if the pointer is in no buffer of Yoke's.
  explicit BufferHold(const PointerInfo& info) {
    if (info.segment != nullptr) block_.reset(info.segment->owner.hold(info.address));
  }

 private:
  struct End {
    void operator()(Block* block) const { block->segment->owner.end_hold(*block); }
  };
  std::unique_ptr<Block, End> block_;
};

}  // namespace yoke::detail
