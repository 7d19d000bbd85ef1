#include "runtime/strided_default.hpp"

#include "runtime/copy.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kMostStaged = 16 * kMiB;
// Reading this many bytes more costs about as much as one more copy.
constexpr std::size_t kCheapGap = 16 * kKiB;

void read_strided(std::byte* out, const PointerInfo& source, const Strided& shape) {
  if (source.host_addressable) return copy_on_host(out, source.address, shape);
  const auto is_compact = [](const Strided& piece) {
    return piece.extent(Strided::kSource) <=
           std::min(kMostStaged, piece.bytes() + piece.runs() * kCheapGap);
  };
  const auto read = [&](std::size_t to, std::size_t from, const Strided& piece) {
    if (piece.axes().empty()) return copy(PointerInfo{out + to}, source + from, piece.bytes());
    const std::size_t extent = piece.extent(Strided::kSource);
    const auto stage = std::make_unique_for_overwrite<std::byte[]>(extent);
    copy(PointerInfo{stage.get()}, source + from, extent);
    copy_on_host(out + to, stage.get(), piece);
  };
  shape.for_each_piece(Strided::kSource, is_compact, read);
}

}  // namespace

void copy_strided_by_host(const PointerInfo& destination, const PointerInfo& source,
                          const Strided& shape) {
  if (destination.host_addressable) return read_strided(destination.address, source, shape);
  const auto fits = [](const Strided& piece) { return piece.bytes() <= kMostStaged; };
  const auto write = [&](std::size_t to, std::size_t from, const Strided& piece) {
    if (piece.axes().empty()) return copy(destination + to, source + from, piece.bytes());
    const auto halves = piece.through_packed(Strided::kDestination);
    const Strided& unpack = halves.second;
    const auto stage = std::make_unique_for_overwrite<std::byte[]>(piece.bytes());
    read_strided(stage.get(), source + from, halves.first);
    for_each_index(unpack.axes(), [&](std::size_t run, std::size_t staged) {
      copy(destination + (to + run), PointerInfo{&stage[staged]}, unpack.run_bytes());
    });
  };
  shape.for_each_piece(Strided::kDestination, fits, write);
}

void copy_masked_by_host(const PointerInfo& destination, const PointerInfo& source,
                         const PointerInfo& mask, std::size_t element_bytes, std::size_t count) {
  const auto is_picked = [](std::byte flag) { return flag != std::byte{0}; };
  std::vector<std::byte> flags;
  for (std::size_t done = 0; done < count; done += flags.size()) {
    flags.resize(std::min(count - done, kMostStaged));
    copy(PointerInfo{flags.data()}, mask + done, flags.size());
    for (auto first = std::ranges::find_if(flags, is_picked); first != flags.end();) {
      const auto last = std::find_if_not(first, flags.end(), is_picked);
      const std::size_t at =
          (done + static_cast<std::size_t>(first - flags.begin())) * element_bytes;
      copy(destination + at, source + at, static_cast<std::size_t>(last - first) * element_bytes);
      first = std::find_if(last, flags.end(), is_picked);
    }
  }
}

}  // namespace yoke::detail
