// A client of the store that `torchrun` serves on MASTER_PORT, from PyTorch 2.2 on.
#pragma once

#include <yoke/store.hpp>

#include <memory>

#include "bootstrap/byte_stream.hpp"

namespace yoke::detail {

// Every key gets `prefix`, since several jobs may share one store. The client is not thread-safe.
std::shared_ptr<KeyValueStore> torchrun_store(ByteStream stream, std::string prefix);

}  // namespace yoke::detail
