// Yoke's caches as PyTorch's allocators.
#pragma once

#include <c10/core/Storage.h>

#include "device/devices.hpp"

namespace torch_yoke {

// Allocates memory for use on the device's current stream.
c10::DataPtr allocate_on(c10::DeviceIndex index, std::size_t bytes);
c10::Storage storage_with(c10::DataPtr data, std::size_t bytes);
// Reallocates the storage, and keeps as much of its contents as fits.
void resize_storage(const c10::Storage& storage, std::size_t bytes);

// Frees what `allocate_on` gave.
void free_data(void* data);
bool is_pinned(const void* data);

}  // namespace torch_yoke
