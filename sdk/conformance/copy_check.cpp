#include "conformance/copy_check.hpp"

namespace yoke::conformance {

void check_copies(Probe& probe, std::span<std::byte> host, std::span<const std::size_t> sizes,
                  const Copy& copy) {
  using detail::host_pointer;
  for (const std::size_t bytes : sizes) {
    const std::size_t span = bytes + kCopyMargin;
    if (probe.size_that_fits(span) < span) continue;
    const Bytes old = random_bytes(span, bytes);
    const Bytes fresh = random_bytes(span, bytes + 1);
    const Memory source(probe, fresh);
    const Memory target(probe, span);
    for (const auto& [to, from] :
         {std::pair<std::size_t, std::size_t>{0, 0}, {256, 0}, {1, 64}, {131, 7}}) {
      Bytes expected = old;
      std::copy_n(&fresh[from], bytes, &expected[to]);
      const auto doing = [&, to = to, from = from](const char* direction) {
        probe.doing("copying {} bytes {}, from offset {} to offset {}", bytes, direction, from, to);
      };
      const char* promise = "exactly those bytes arrive";

      doing("to the device");
      target.write(old);
      std::ranges::copy(fresh, host.begin());
      copy(target.at(to), host_pointer(&host[from]), bytes);
      probe.same_bytes(promise, expected, target.read());

      doing("to the host");
      std::ranges::copy(old, host.begin());
      copy(host_pointer(&host[to]), source.at(from), bytes);
      probe.same_bytes(promise, expected, host);

      doing("within the device");
      target.write(old);
      copy(target.at(to), source.at(from), bytes);
      probe.same_bytes(promise, expected, target.read());
    }
    probe.same_bytes("a copy leaves its source alone", fresh, source.read());
  }
}

}  // namespace yoke::conformance
