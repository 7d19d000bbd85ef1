// The opencl plugin beside a program's own use of OpenCL.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include <array>

#include "support/subject.hpp"

namespace yoke::test {
namespace {

cl_context context_of(const Device& own) { return static_cast<cl_context>(own.native_context()); }

cl_device_id id_of(const Device& own) {
  cl_device_id id = nullptr;
  clGetContextInfo(context_of(own), CL_CONTEXT_DEVICES, sizeof(cl_device_id), &id, nullptr);
  return id;
}

cl_command_queue create_queue(cl_context context, cl_device_id id, cl_queue_properties flags = 0) {
  const std::array<cl_queue_properties, 3> properties = {CL_QUEUE_PROPERTIES, flags, 0};
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(context, id, properties.data(), nullptr);
  REQUIRE(queue != nullptr);
  return queue;
}

}  // namespace

TEST_CASE("a program's OpenCL commands are in order with Yoke's", "[.opencl]") {
  const Device own = device("opencl");
  cl_command_queue queue = create_queue(context_of(own), id_of(own));
  for (const bool wrapped : {false, true}) {
    const Data data = noise(1 << 20, wrapped ? 1 : 2);
    const Stream stream = wrapped ? own.wrap_stream(queue) : own.create_stream();
    const Buffer first = holding(own.allocate_pinned(data.size()), data);
    const Buffer second = stream.allocate(data.size());
    const Buffer third = stream.allocate(data.size());
    const Buffer last = own.allocate_pinned(data.size());
    stream.copy(second.data(), first.data(), data.size());
    REQUIRE(clEnqueueSVMMemcpy(static_cast<cl_command_queue>(stream.native_handle()), CL_FALSE,
                               third.data(), second.data(), data.size(), 0, nullptr,
                               nullptr) == CL_SUCCESS);
    stream.copy(last.data(), third.data(), data.size());
    stream.synchronize();
    require_holds(last.data(), data);
  }
  CHECK(clFinish(queue) == CL_SUCCESS);
  CHECK(clReleaseCommandQueue(queue) == CL_SUCCESS);
}

TEST_CASE("an OpenCL queue that can't be a stream is refused", "[.opencl]") {
  const Device own = device("opencl");
  cl_device_id id = id_of(own);
  require_error(ErrorCode::invalid_argument, {"out of order"}, [&] {
    own.wrap_stream(create_queue(context_of(own), id, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
  });
  cl_context other = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
  require_error(ErrorCode::invalid_argument, {"native context"},
                [&] { own.wrap_stream(create_queue(other, id)); });
}

TEST_CASE("OpenCL's errors keep their names", "[.opencl]") {
  const Device own = device("opencl");
  require_error(ErrorCode::invalid_argument, {"clGetCommandQueueInfo", "CL_INVALID_COMMAND_QUEUE"},
                [&] { own.wrap_stream(nullptr); });
  const Stream untimed = own.wrap_stream(create_queue(context_of(own), id_of(own)));
  const Event start = untimed.record(Timing::on);
  require_error(ErrorCode::device_failed, {"CL_PROFILING_INFO_NOT_AVAILABLE"},
                [&] { untimed.record(Timing::on).seconds_since(start); });
}

}  // namespace yoke::test
