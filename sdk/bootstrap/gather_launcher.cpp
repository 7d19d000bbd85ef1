#include "bootstrap/gather_launcher.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/join_message.hpp"
#include "bootstrap/lockstep.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kLongestBlock = kMiB;

// Ranks gather these first, and then their bytes, padded to the longest. The layout is the same in
// every version, since all ranks must pass blocks of one length.
struct Claim {
  std::int32_t rank;
  std::int32_t size;  // Never 0.
  std::uint32_t bytes;
};

// Every rank has the same claims, and so comes to the same verdict.
void check_claims(std::span<const Claim> claims) {
  const auto count = static_cast<int>(claims.size());
  for (int place = 0; place < count; ++place) {
    const Claim& claim = claims[static_cast<std::size_t>(place)];
    if (claim.size != claims[0].size) throw sizes_error(0, claims[0].size, place, claim.size);
    if (claim.bytes > kLongestBlock) {
      fail_malformed(place, fmt::format("it claims to have {} bytes", claim.bytes));
    }
    if (claim.rank == place) continue;
    for (int other = 0; other < count && claim.rank >= 0; ++other) {
      if (other == place || claims[static_cast<std::size_t>(other)].rank != claim.rank) continue;
      throw twice_error(claim.rank, fmt::format("blocks {} and {} of the all-gather",
                                                std::min(place, other), std::max(place, other)));
    }
    throw Error(
        ErrorCode::mismatch,
        fmt::format("joining \"world\": block {} of the all-gather is from rank {}, but the "
                    "blocks must be in rank order",
                    place, claim.rank),
        {place});
  }
}

class GatherLauncher final : public Lockstep {
 public:
  GatherLauncher(GatherFunction gather, int rank, int size)
      : Lockstep(rank, size), gather_(std::move(gather)) {}

 private:
  std::vector<Bytes> exchange(Bytes mine) override {
    const std::vector<Claim> claims = gather_claims(mine.size());
    std::size_t longest = mine.size();
    for (const Claim& claim : claims) longest = std::max<std::size_t>(longest, claim.bytes);
    mine.resize(longest);
    Bytes blocks(claims.size() * longest);
    gather_(mine.data(), blocks.data(), longest);

    std::vector<Bytes> all(claims.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      append(all[i], std::span(blocks).subspan(i * longest, claims[i].bytes));
    }
    return all;
  }

  std::vector<Claim> gather_claims(std::size_t bytes) const {
    // If the world size is wrong, the function writes more blocks than that. Pages that it doesn't
    // touch cost nothing.
    constexpr std::size_t kMostBlocks = 1 << 20;
    const Mapping room = Mapping::anonymous(kMostBlocks * sizeof(Claim));
    const Claim mine{rank(), size(), static_cast<std::uint32_t>(bytes)};
    gather_(&mine, room.data(), sizeof mine);
    const auto* first = reinterpret_cast<const Claim*>(room.data());
    std::vector<Claim> claims(first, std::find_if(first, first + kMostBlocks,
                                                  [](const Claim& at) { return at.size == 0; }));
    check_claims(claims);
    if (std::ssize(claims) != size()) {
      fail(ErrorCode::mismatch, "the world size is {}, but the all-gather gave {} blocks", size(),
           claims.size());
    }
    return claims;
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
