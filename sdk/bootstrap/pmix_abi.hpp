// The little of the PMIx standard's ABI that Yoke uses, so that it builds without PMIx's header.
// A test compares it with that header.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace yoke::detail::pmix {

using Status = int;
inline constexpr Status kSuccess = 0;
inline constexpr Status kDoneAtOnce = -157;  // And no callback follows.

inline constexpr std::uint32_t kEveryRank = UINT32_MAX - 1;
inline constexpr std::uint8_t kGlobalScope = 3;
inline constexpr const char* kJobSizeKey = "pmix.job.size";
inline constexpr const char* kCollectKey = "pmix.collect";

enum class Type : std::uint16_t { flag = 1, uint32 = 14, bytes = 27 };

struct Process {
  std::array<char, 256> job;
  std::uint32_t rank;
};

struct ByteObject {
  char* data;
  std::size_t size;
};

struct Value {
  Type type;
  union {
    std::array<void*, 3> room;
    bool flag;
    std::uint32_t uint32;
    ByteObject bytes;
  };
};

struct Info {
  std::array<char, 512> key;
  std::uint32_t directives;
  Value value;
};

using Callback = void(Status status, void* context);

using Init = Status(Process* self, Info* infos, std::size_t count);
using Finalize = Status(const Info* infos, std::size_t count);
using Put = Status(std::uint8_t scope, const char* key, Value* value);
using Commit = Status();
using StartFence = Status(const Process* processes, std::size_t process_count, const Info* infos,
                          std::size_t info_count, Callback* callback, void* context);
// The value, and any bytes in it, are the caller's to `free`.
using Get = Status(const Process* owner, const char* key, const Info* infos, std::size_t count,
                   Value** value);
using ErrorString = const char*(Status status);

}  // namespace yoke::detail::pmix
