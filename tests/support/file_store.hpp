// A store that processes share through a folder, with a file for each key.
#pragma once

#include <yoke/yoke.hpp>

#include <filesystem>

namespace yoke::test {

class FileStore final : public KeyValueStore {
 public:
  // Stores with different names share no keys.
  FileStore(const std::filesystem::path& folder, const std::string& name);

  void set(const std::string& key, const std::string& value) override;
  std::optional<std::string> get(const std::string& key, double seconds) override;

 private:
  std::filesystem::path file_of(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace yoke::test
