// A view of a store that only the holders of a secret can write.
#pragma once

#include <yoke/store.hpp>

#include <array>
#include <string_view>

namespace yoke::detail {

// Each secret has keys of its own, and each value carries a MAC of the key and the value. Neither
// gives the secret away.
class SignedStore final : public KeyValueStore {
 public:
  // Throws `invalid_argument` if the secret is too short to be safe. `store` outlives this.
  SignedStore(KeyValueStore& store, std::string_view secret);

  void set(const std::string& key, const std::string& value) override;
  // Throws `mismatch` for a value that was written without the secret.
  std::optional<std::string> get(const std::string& key, double seconds) override;

  // It is the same for equal secrets only, and may be shown.
  const std::string& fingerprint() const { return fingerprint_; }

 private:
  std::string mac_of(const std::string& key, std::string_view value) const;
  std::string outer_key(const std::string& key) const { return "yoke/" + fingerprint_ + '/' + key; }

  KeyValueStore& store_;
  std::array<unsigned char, 32> mac_key_{};
  std::string fingerprint_;
};

}  // namespace yoke::detail
