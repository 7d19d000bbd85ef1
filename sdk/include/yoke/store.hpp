// A store through which ranks find each other, for frameworks that have their own launcher.
#pragma once

#include <yoke/error.hpp>

#include <optional>
#include <string>

namespace yoke {

// A map that all ranks see. Yoke's keys are short ASCII text that begins with "yoke/", and its
// values are any bytes, at most 1 MiB. It deletes none. An exception from a method fails the join.
class YOKE_API KeyValueStore {
 public:
  virtual ~KeyValueStore() = default;

  // Replaces the key's value. Whoever sees this value also sees those that this rank set before.
  virtual void set(const std::string& key, const std::string& value) = 0;
  // Returns the key's value. If it has none, waits up to `seconds`, which may be 0, for one.
  virtual std::optional<std::string> get(const std::string& key, double seconds) = 0;
};

}  // namespace yoke
