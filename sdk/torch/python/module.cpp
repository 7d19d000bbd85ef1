// The extension module torch_yoke._C, through which the package's Python code calls C++.
#include <ATen/core/CachingHostAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <pthread.h>
#include <pybind11/chrono.h>
#include <pybind11/functional.h>
#include <torch/csrc/Exceptions.h>
#include <torch/csrc/jit/python/pybind_utils.h>
#include <torch/csrc/utils/pybind.h>

#include <torch_yoke.hpp>

#include "backend/direct/default_group.hpp"
#include "backend/enqueued/failures.hpp"
#include "backend/futures.hpp"
#include "backend/interrupts.hpp"
#include "backend/layers.hpp"
#include "backend/native_device.hpp"
#include "backend/outputs.hpp"
#include "device/first_use.hpp"
#include "device/generator.hpp"
#include "device/memory_pools.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"
#include "graphs/graph.hpp"
#include "graphs/operators.hpp"
#include "kernels/fusion.hpp"
#include "operators/operator_info.hpp"
#include "operators/register.hpp"
#include "profiler/register.hpp"
#include "python/interchange.hpp"

namespace torch_yoke {
namespace {

using WithoutGil = py::call_guard<py::gil_scoped_release>;

void bind_device(py::module_& module) {
  module.def("register_device", [] {
    for (const auto step : {register_guard, register_allocators, register_hooks, register_timer,
                            register_tensors, register_copies, register_fallback, register_autocast,
                            register_tracer, register_operator_timer, register_graphs}) {
      step();
    }
  });
  module.def("device_count", [] { return devices().size(); });
  module.def("note_use", note_use);
  module.def("is_in_use", is_in_use);
  module.def("current_device", [] { return +current_index(); });
  module.def("describe", [](int index) {
    const yoke::Device device = device_of({kYoke, static_cast<c10::DeviceIndex>(index)});
    const yoke::DeviceInfo& info = device.info();
    return std::tuple(device.name(), info.name, info.host_addressable, info.uuid);
  });
  module.def("can_access_peer", [](c10::Device device, c10::Device peer) {
    return yoke::can_access_peer(device_of(device), device_of(peer));
  });
  module.def("is_high_priority", [](c10::StreamId id) { return id > kPoolSize; });
  module.def("default_generator",
             [](int index) { return default_generator_on(static_cast<c10::DeviceIndex>(index)); });
  module.def("seed_all", seed_all);
  module.def("fallback_times", fallback_times);
}

void bind_memory(py::module_& module) {
  module.def("memory_info", [](c10::Device device) {
    return c10::getDeviceAllocator(kYoke)->getMemoryInfo(device.index());
  });
  module.def(
      "set_memory_limit",
      [](c10::Device device, std::size_t bytes) { device_of(device).set_memory_limit(bytes); },
      WithoutGil());
  module.def("memory_segments", [](c10::Device device) {
    py::list segments;
    for (const yoke::SegmentInfo& segment : yoke::cache_snapshot(device_of(device))) {
      py::list blocks;
      for (const yoke::BlockInfo& block : segment.blocks)
        blocks.append(py::make_tuple(static_cast<int>(block.state), block.size, block.requested));
      segments.append(py::make_tuple(reinterpret_cast<std::uintptr_t>(segment.address),
                                     segment.is_small, segment.pool,
                                     reinterpret_cast<std::uintptr_t>(segment.stream), blocks));
    }
    return segments;
  });
  module.def("host_memory_stats", [] {
    const auto row = [](const c10::CachingAllocator::Stat& stat) {
      return py::make_tuple(stat.current, stat.peak, stat.allocated, stat.freed);
    };
    const at::HostStats stats = at::getHostAllocator(kYoke)->get_stats();
    return py::make_tuple(row(stats.active_requests), row(stats.active_bytes),
                          row(stats.allocations), row(stats.allocated_bytes));
  });
  module.def("reset_peak_host_stats", [] { at::getHostAllocator(kYoke)->reset_peak_stats(); });
  module.def("reset_accumulated_host_stats",
             [] { at::getHostAllocator(kYoke)->reset_accumulated_stats(); });
  py::class_<yoke::MemoryPool>(module, "MemoryPool")
      .def(py::init())
      .def("id", &yoke::MemoryPool::id);
  module.def(
      "exchange_pool",
      [](c10::Device device, const yoke::MemoryPool* pool) {
        return exchange_pool(device.index(), pool);
      },
      py::return_value_policy::reference);
}

void bind_graphs(py::module_& module) {
  module.def("is_capturing", is_current_stream_capturing);
  py::class_<Graph>(module, "Graph")
      .def(py::init())
      .def("begin_capture", &Graph::begin_capture, WithoutGil())
      .def("end_capture", &Graph::end_capture, WithoutGil())
      .def("replay", torch::wrap_pybind_function_no_gil([](Graph& self) { self.replay(); }))
      .def("reset", &Graph::reset, WithoutGil())
      .def("check_captured", &Graph::check_captured)
      .def("pool", &Graph::pool)
      .def("dump", &Graph::dump);
}

int raise_hidden_failure(void* /*argument*/) {
  HANDLE_TH_ERRORS
  const py::gil_scoped_release others;
  throw_hidden_failure();
  return 0;
  END_HANDLE_TH_ERRORS_RET(-1)
}

void bind_backend(py::module_& module) {
  set_interrupt_check([] {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  // The main thread runs a pending call as soon as the function that it is in has returned.
  set_failure_alarm([] { Py_AddPendingCall(raise_hidden_failure, nullptr); });
  module.def("set_native_plugin", set_native_plugin);
  module.def("set_default_group_name", set_default_group_name);
  module.def("relay_interrupts_to", relay_interrupts_to);
  module.def("name_thread", [](const char* name) { pthread_setname_np(pthread_self(), name); });
  module.def("snapshot_collectives", Executor::snapshot_collectives);
  module.def("check_batch", check_batch);
  module.def("drain_at_exit", Executor::drain_at_exit, WithoutGil());

  py::class_<Backend, c10d::Backend, c10::intrusive_ptr<Backend>>(module, "Backend")
      .def_static("join", Backend::join, WithoutGil())
      .def_static("make_reconfigurable", Backend::make_reconfigurable)
      .def("is_reconfigurable", &Backend::is_reconfigurable)
      .def("parent_ranks", &Backend::parent_ranks)
      // PyTorch 2.11 copies a parent's options when it splits a group. This backend has none.
      .def_property_readonly("options", [](Backend& /*self*/) { return py::none(); })
      // Only a new group's members meet, so the others have nothing to do.
      .def("perform_nocolor_split", [](Backend& /*self*/, const py::object& /*device*/) {})
      .def(
          "reduce_in_fp16",
          [](Backend& self, const at::Tensor& bucket) {
            return self.reduce_bucket(bucket, at::kHalf);
          },
          WithoutGil())
      .def(
          "reduce_in_bf16",
          [](Backend& self, const at::Tensor& bucket) {
            return self.reduce_bucket(bucket, at::kBFloat16);
          },
          WithoutGil());
}

void bind_futures(py::module_& module) {
  using Wrapper = torch::jit::PythonFutureWrapper;
  module.def(
      "gate_for",
      [](const Wrapper& future) -> std::shared_ptr<Wrapper> {
        FuturePointer gate = gate_for(future.fut);
        if (!gate) return nullptr;
        return std::make_shared<Wrapper>(std::move(gate));
      },
      WithoutGil());
  const py::class_<Dependencies> opaque(module, "Dependencies");
  module.def("dependencies_of", [](const std::vector<std::shared_ptr<Wrapper>>& futures) {
    Dependencies dependencies;
    for (const auto& future : futures) dependencies.add(dependencies_of(*future->fut));
    return dependencies;
  });
  module.def("track_dependencies", [](const Wrapper& future, const Dependencies& dependencies) {
    track_dependencies(future.fut, dependencies);
  });
  module.def("keeping_backend_errors", [](const std::shared_ptr<Wrapper>& future,
                                          const Dependencies& dependencies) {
    const bool is_ours = !dependencies.executors.empty() || !dependencies.messages.empty();
    if (!is_ours && !future->fut->hasError()) return future;
    return std::make_shared<Wrapper>(keeping_backend_errors(future->fut));
  });
  module.def("start_message_timeouts",
             [](const Wrapper& future) { start_message_timeouts(*future.fut); });
  module.def(
      "await_messages", [](const Wrapper& future) { await_messages(*future.fut); }, WithoutGil());
}

void bind_layers(py::module_& module) {
  const auto row_of = [](const yoke::LayerTimes& times) {
    return std::tuple(times.layer, times.pass == yoke::Pass::backward, times.compute, times.wait,
                      times.awaited_rank);
  };
  const auto report = [row_of](Layers& self) {
    const yoke::LayerReport all = self.report();
    std::vector<decltype(row_of(all.total))> rows;
    std::ranges::transform(all.layers, std::back_inserter(rows), row_of);
    return std::tuple(rows, row_of(all.total), all.text);
  };
  py::class_<Layers>(module, "Layers")
      .def(py::init([](const Backend* backend, const std::string& settings) {
        const py::gil_scoped_release others;
        return std::make_unique<Layers>(backend, settings);
      }))
      .def("begin_step", &Layers::begin_step, WithoutGil())
      .def("begin_layer", &Layers::begin_layer)
      .def("end_layer", &Layers::end_layer, WithoutGil())
      .def("end_step", &Layers::end_step)
      .def("report", report, WithoutGil())
      .def("reset", &Layers::reset);
}

c10::IValue value_of(const py::object& object) {
  if (THPVariable_Check(object.ptr())) return THPVariable_Unpack(object.ptr());
  if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
  if (py::isinstance<py::int_>(object)) return object.cast<std::int64_t>();
  if (py::isinstance<py::float_>(object)) return object.cast<double>();
  if (py::isinstance<py::str>(object)) return object.cast<std::string>();
  return {};
}

// Anything but a tensor, a number or a string becomes None.
std::vector<c10::IValue> values_of(const py::sequence& objects) {
  std::vector<c10::IValue> values;
  values.reserve(objects.size());
  for (const py::object object : objects) values.push_back(value_of(object));
  return values;
}

// Runs the fused kernel, and lets a graph that is being captured replay it.
std::optional<std::vector<at::Tensor>> run_fusion(const Fusion& fusion, torch::jit::Stack values) {
  if (!is_current_stream_capturing()) return fusion.run(values);
  struct Declined : std::exception {};
  const auto run = [fusion](torch::jit::Stack& stack) {
    const auto outputs = fusion.run(stack);
    if (!outputs) throw Declined();
    stack.assign(outputs->begin(), outputs->end());
  };
  try {
    if (!record_if_capturing("yoke::fused", run, values)) return fusion.run(values);
  } catch (const Declined&) {
    return std::nullopt;
  }
  std::vector<at::Tensor> outputs;
  for (const c10::IValue& value : values) outputs.push_back(value.toTensor());
  return outputs;
}

void bind_fusion(py::module_& module) {
  py::class_<Fusion>(module, "Fusion")
      .def_static("plan",
                  [](const py::sequence& values, std::size_t inputs,
                     const std::vector<Fusion::Step>& steps, std::vector<Fusion::Output> outputs) {
                    return Fusion::plan(values_of(values), inputs, steps, std::move(outputs));
                  })
      .def("run", [](const Fusion& self, const py::sequence& inputs) {
        std::vector<c10::IValue> values = values_of(inputs);
        const py::gil_scoped_release others;
        return run_fusion(self, std::move(values));
      });
}

}  // namespace
}  // namespace torch_yoke

PYBIND11_MODULE(_C, module) {
  torch_yoke::bind_device(module);
  torch_yoke::bind_memory(module);
  torch_yoke::bind_graphs(module);
  torch_yoke::bind_backend(module);
  torch_yoke::bind_futures(module);
  torch_yoke::bind_interchange(module);
  torch_yoke::bind_layers(module);
  torch_yoke::bind_fusion(module);
}
