#include "python/interchange.hpp"

#include <ATen/dlpack.h>
#include <pybind11/stl.h>

#include <yoke/ipc.hpp>

#include <torch_yoke.hpp>

namespace torch_yoke {
namespace {

namespace py = pybind11;

// Closing may wait for the device, so Python does it by a call that releases the GIL.
struct MemoryImport {
  std::shared_ptr<void> memory;
};

yoke::Device device_at(c10::DeviceIndex index) {
  return device_of({c10::DeviceType::PrivateUse1, index});
}

void set_dlpack_device(const py::capsule& capsule, int type, int id) {
  const bool is_versioned = std::string_view(capsule.name()) == "dltensor_versioned";
  DLTensor& tensor = is_versioned ? capsule.get_pointer<DLManagedTensorVersioned>()->dl_tensor
                                  : capsule.get_pointer<DLManagedTensor>()->dl_tensor;
  tensor.device = {static_cast<DLDeviceType>(type), id};
}

}  // namespace

void bind_interchange(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> without_gil;
  module.def("dlpack_device", [](c10::DeviceIndex index) {
    const yoke::Device device = device_at(index);
    return std::pair(device.info().dlpack_type, device.index());
  });
  module.def("set_dlpack_device", set_dlpack_device);

  module.def("identity", [](c10::DeviceIndex index) {
    const yoke::Device device = device_at(index);
    return std::pair(device.hooks().name(), device.info().identity);
  });
  module.def("can_share_memory",
             [](c10::DeviceIndex index) { return yoke::can_share_memory(device_at(index)); });
  py::class_<yoke::MemoryExport>(module, "MemoryExport")
      .def_property_readonly("handle",
                             [](const yoke::MemoryExport& self) { return py::bytes(self.handle); })
      .def_readonly("descriptor", &yoke::MemoryExport::descriptor);
  module.def(
      "export_memory",
      [](std::uintptr_t address) { return yoke::export_memory(std::bit_cast<void*>(address)); },
      without_gil);
  py::class_<MemoryImport>(module, "MemoryImport")
      .def(py::init([](c10::DeviceIndex index, const std::string& handle, int descriptor) {
        const py::gil_scoped_release others;
        return MemoryImport{yoke::import_memory(device_at(index), handle, descriptor)};
      }))
      .def_property_readonly(
          "address",
          [](const MemoryImport& self) { return std::bit_cast<std::uintptr_t>(self.memory.get()); })
      .def("close", [](MemoryImport& self) { self.memory.reset(); }, without_gil);
}

}  // namespace torch_yoke
