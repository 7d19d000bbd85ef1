#include "bootstrap/gather_launcher.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "bootstrap/exchange_launcher.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/join_message.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLongestBlock = kMiB;

// Ranks gather these headers first, and then their bytes, padded to the longest. The layout is the
// same in every version, since all ranks must pass blocks of one length.
struct BlockHeader {
  std::int32_t rank;
  std::int32_t size;  // The world size, which is never 0.
  std::uint32_t bytes;
};

// Every rank has the same headers, and so throws the same error.
void check_headers(std::span<const BlockHeader> headers) {
  const auto count = static_cast<int>(headers.size());
  for (int index = 0; index < count; ++index) {
    const BlockHeader& header = headers[static_cast<std::size_t>(index)];
    if (header.size != headers[0].size)
      throw size_mismatch_error(0, headers[0].size, index, header.size);
    if (header.bytes > kLongestBlock) {
      fail_malformed(index, fmt::format("it claims to have {} bytes", header.bytes));
    }
    if (header.rank == index) continue;
    for (int other = 0; other < count && header.rank >= 0; ++other) {
      if (other == index || headers[static_cast<std::size_t>(other)].rank != header.rank) continue;
      throw duplicate_rank_error(
          header.rank, fmt::format("blocks {} and {} of the all-gather", std::min(index, other),
                                   std::max(index, other)));
    }
    throw Error(
        ErrorCode::mismatch,
        fmt::format("joining \"world\": block {} of the all-gather is from rank {}, but the "
                    "blocks must be in rank order",
                    index, header.rank),
        {index});
  }
}

class GatherLauncher final : public ExchangeLauncher {
 public:
  GatherLauncher(GatherFunction gather, int rank, int size)
      : ExchangeLauncher(rank, size), gather_(std::move(gather)) {}

 private:
  std::vector<Bytes> exchange(Bytes mine) override {
    const std::vector<BlockHeader> headers = gather_headers(mine.size());
    std::size_t longest = mine.size();
    for (const BlockHeader& header : headers)
      longest = std::max<std::size_t>(longest, header.bytes);
    mine.resize(longest);
    Bytes blocks(headers.size() * longest);
    gather_(mine.data(), blocks.data(), longest);

    std::vector<Bytes> all(headers.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      append(all[i], std::span(blocks).subspan(i * longest, headers[i].bytes));
    }
    return all;
  }

  std::vector<BlockHeader> gather_headers(std::size_t bytes) const {
    // If the world size is wrong, the user's function writes more blocks than expected, so there is
    // room for many. Pages that it doesn't touch cost nothing.
    constexpr std::size_t kMostBlocks = 1 << 20;
    const Mapping room = Mapping::anonymous(kMostBlocks * sizeof(BlockHeader));
    const BlockHeader mine{rank(), size(), static_cast<std::uint32_t>(bytes)};
    gather_(&mine, room.data(), sizeof mine);
    const auto* first = reinterpret_cast<const BlockHeader*>(room.data());
    std::vector<BlockHeader> headers(
        first, std::find_if(first, first + kMostBlocks,
                            [](const BlockHeader& at) { return at.size == 0; }));
    check_headers(headers);
    if (std::ssize(headers) != size()) {
      fail(ErrorCode::mismatch, "the world size is {}, but the all-gather gave {} blocks", size(),
           headers.size());
    }
    return headers;
  }

  void close() noexcept override { gather_ = nullptr; }

  GatherFunction gather_;
};

}  // namespace

std::unique_ptr<Launcher> gather_launcher(GatherFunction gather, int rank, int size) {
  if (!gather) fail(ErrorCode::invalid_argument, "the all-gather function is empty");
  return std::make_unique<GatherLauncher>(std::move(gather), rank, size);
}

}  // namespace yoke::detail
