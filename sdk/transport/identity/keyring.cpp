#include "transport/identity/keyring.hpp"

#include <sodium.h>

#include <map>
#include <mutex>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/immortal.hpp"

namespace yoke::detail {
namespace {

struct Keyring {
  Keyring() {
    if (sodium_init() < 0) fail(ErrorCode::system, "libsodium cannot start");
    crypto_kx_keypair(public_key.data(), private_key.data());
  }

  // The process with the lower key takes the client's part.
  std::optional<SessionKeys> derive(const PublicKey& peer) const {
    const auto exchange =
        public_key < peer ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    std::array<unsigned char, crypto_kx_SESSIONKEYBYTES> incoming{};
    std::array<unsigned char, crypto_kx_SESSIONKEYBYTES> outgoing{};
    if (exchange(incoming.data(), outgoing.data(), public_key.data(), private_key.data(),
                 peer.data()) != 0) {
      return std::nullopt;
    }
    // A process that has joined as several ranks is its own peer.
    if (peer == public_key) incoming = outgoing;
    return SessionKeys{*record_from<Secret>(bytes_of(outgoing)),
                       *record_from<Secret>(bytes_of(incoming))};
  }

  PublicKey public_key{};
  std::array<unsigned char, crypto_kx_SECRETKEYBYTES> private_key{};
  std::mutex mutex;
  // Each is derived on first use, since most pairs of a large job never talk.
  std::map<PublicKey, std::optional<SessionKeys>> trusted;
};

}  // namespace

bool SessionKeys::admits(const Secret& offered) const {
  return ((offered[0] ^ incoming[0]) | (offered[1] ^ incoming[1])) == 0;
}

const PublicKey& own_public_key() { return immortal<Keyring>().public_key; }

void trust(const PublicKey& peer) {
  Keyring& keyring = immortal<Keyring>();
  const std::lock_guard lock(keyring.mutex);
  keyring.trusted.try_emplace(peer);
}

void distrust(const PublicKey& peer) {
  Keyring& keyring = immortal<Keyring>();
  const std::lock_guard lock(keyring.mutex);
  if (peer != keyring.public_key) keyring.trusted.erase(peer);
}

bool is_trusted(const PublicKey& peer) {
  Keyring& keyring = immortal<Keyring>();
  const std::lock_guard lock(keyring.mutex);
  return keyring.trusted.contains(peer);
}

std::optional<SessionKeys> session_keys(const PublicKey& peer) {
  Keyring& keyring = immortal<Keyring>();
  const std::lock_guard lock(keyring.mutex);
  const auto known = keyring.trusted.find(peer);
  if (known == keyring.trusted.end()) return std::nullopt;
  if (!known->second) known->second = keyring.derive(peer);
  return known->second;
}

}  // namespace yoke::detail
