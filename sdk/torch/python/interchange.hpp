// The bindings with which tensors pass to other libraries and to other processes.
#pragma once

#include <pybind11/pybind11.h>

namespace torch_yoke {

void bind_interchange(pybind11::module_& module);

}  // namespace torch_yoke
