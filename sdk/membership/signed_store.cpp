#include "membership/signed_store.hpp"

#include <fmt/ranges.h>
#include <sodium.h>

#include "base/bytes.hpp"
#include "base/fail.hpp"

namespace yoke::detail {
namespace {

constexpr std::size_t kShortestSecret = 16;
constexpr std::size_t kMacBytes = crypto_generichash_BYTES_MIN;

const unsigned char* data_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

SignedStore::SignedStore(KeyValueStore& store, std::string_view secret) : store_(store) {
  if (secret.size() < kShortestSecret) {
    fail(ErrorCode::invalid_argument, "the secret has {} bytes, but needs at least {}",
         secret.size(), kShortestSecret);
  }
  if (sodium_init() < 0) fail(ErrorCode::system, "libsodium cannot start");
  crypto_generichash(mac_key_.data(), mac_key_.size(), data_of(secret), secret.size(), nullptr, 0);
  const std::string mac = mac_of("", "");
  fingerprint_ = fmt::format("{:02x}", fmt::join(std::span(data_of(mac), mac.size()), ""));
}

std::string SignedStore::mac_of(const std::string& key, std::string_view value) const {
  const Bytes message = concatenate(length_prefixed(bytes_of_text(key)), bytes_of_text(value));
  std::array<unsigned char, kMacBytes> mac{};
  crypto_generichash(mac.data(), mac.size(), data_of(as_text(message)), message.size(),
                     mac_key_.data(), mac_key_.size());
  return {mac.begin(), mac.end()};
}

void SignedStore::set(const std::string& key, const std::string& value) {
  store_.set(outer_key(key), mac_of(key, value) + value);
}

std::optional<std::string> SignedStore::get(const std::string& key, double seconds) {
  const std::optional<std::string> found = store_.get(outer_key(key), seconds);
  if (!found) return std::nullopt;
  if (found->size() >= kMacBytes) {
    std::string value = found->substr(kMacBytes);
    if (sodium_memcmp(mac_of(key, value).data(), found->data(), kMacBytes) == 0) return value;
  }
  fail(ErrorCode::mismatch, "the store's key {} was written without the job's secret",
       outer_key(key));
}

}  // namespace yoke::detail
