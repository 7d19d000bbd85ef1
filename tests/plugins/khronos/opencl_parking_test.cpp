// When the opencl plugin parks a queue on a user event, and what it releases meanwhile. These run
// behind the strict layer, each in a process of its own.
#define CL_TARGET_OPENCL_VERSION 200
#include <yoke/memory.hpp>
#include <yoke/program.hpp>

#include <CL/cl.h>
#include <dlfcn.h>
#include <unistd.h>

#include <future>

#include "support/subject.hpp"

namespace yoke::test {
namespace {

template <class... Arguments>
int ask_layer(const char* question, Arguments... arguments) {
  const char* path = std::getenv("OPENCL_LAYERS");
  void* layer = path != nullptr ? dlopen(path, RTLD_NOW | RTLD_NOLOAD) : nullptr;
  if (layer == nullptr) skip("this ICD loader has no layers");
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(layer, question))(arguments...);
}

bool any_queue_is_parked() { return ask_layer("stand_in_awaited_user_events") != 0; }
int calls_of(const char* release) { return ask_layer("stand_in_releases", release); }

// A stream with a barrier whose other rank comes at `finish`.
class LateBarrier {
 public:
  explicit LateBarrier(const Stream& stream)
      : ranks_(Communicator::for_threads({stream.device(), device("cpu")})), stream_(stream) {
    ranks_[0].barrier(stream_);
  }
  ~LateBarrier() { ranks_[1].abort("the test has ended"); }

  void finish() {
    ranks_[1].barrier();
    stream_.synchronize();
  }

 private:
  std::vector<Communicator> ranks_;
  Stream stream_;
};

bool parks(const Stream& stream) {
  LateBarrier barrier(stream);
  const bool parked = any_queue_is_parked();
  barrier.finish();
  return parked;
}

}  // namespace

TEST_CASE("the strict layer ends a process that releases too early", "[.cl_misuse]") {
  const Device own = device("opencl");
  auto* context = static_cast<cl_context>(own.native_context());
  const Stream stream = own.create_stream();
  REQUIRE(!any_queue_is_parked());
  cl_event event = clCreateUserEvent(context, nullptr);
  clEnqueueBarrierWithWaitList(static_cast<cl_command_queue>(stream.native_handle()), 1, &event,
                               nullptr);
  clReleaseMemObject(clCreateBuffer(context, CL_MEM_READ_WRITE, 1, nullptr, nullptr));
  clSetUserEventStatus(event, CL_COMPLETE);
}

TEST_CASE("OpenCL objects are released only after a parked queue goes on", "[.cl_parking]") {
  const Device own = device("opencl:0");
  const Device second = device("opencl:1");
  const Stream stream = own.create_stream();
  LateBarrier barrier(stream);
  REQUIRE(any_queue_is_parked());
  const int programs = calls_of("clReleaseProgram");

  own.create_stream();
  require_error(ErrorCode::invalid_argument, {}, [&] { const Program bad(own, "?", "run", 2); });
  second.allocate_pinned(1);
  second.default_stream().fill({second.allocate(1).data(), 1, DType::u8}, "a");
  second.synchronize();
  second.empty_cache();
  Data host(10000);
  static_cast<void>(own.register_host(host.data(), host.size()));
  barrier.finish();

  CHECK(calls_of("clReleaseCommandQueue") == 1);
  CHECK(calls_of("clReleaseMemObject") == 1);
  CHECK(calls_of("clSVMFree") == 1);
  CHECK(calls_of("clReleaseProgram") == programs + 1);
  CHECK(parks(stream));
}

TEST_CASE("CLBlast gets no task while a queue is parked", "[.cl_blast]") {
  const Stream stream = device("opencl").create_stream();
  Buffer buffer = stream.allocate(12);
  auto* const numbers = static_cast<float*>(buffer.data());
  std::array<float, 3> values = {2, 3, 0};
  copy(numbers, values.data(), sizeof values);
  const Matmul task{.result = {numbers + 2}, .left = {numbers}, .right = {numbers + 1}};
  {
    LateBarrier barrier(stream.device().create_stream());
    REQUIRE(any_queue_is_parked());
    CHECK(!try_library(stream, task));
    barrier.finish();
  }
  REQUIRE(try_library(stream, task));
  stream.synchronize();
  copy(values.data(), numbers, sizeof values);
  CHECK(values[2] == 6);
  CHECK(parks(stream));

  const int released = calls_of("clReleaseMemObject");
  buffer = {};
  stream.synchronize();
  stream.device().empty_cache();
  CHECK(calls_of("clReleaseMemObject") > released);
}

TEST_CASE("no queue is parked anew while a release waits", "[.cl_parking]") {
  const Device own = device("opencl");
  const Stream second = own.create_stream();
  LateBarrier first_barrier(own.create_stream());
  own.create_stream();
  LateBarrier second_barrier(second);
  first_barrier.finish();
  CHECK(calls_of("clReleaseCommandQueue") == 1);
  second_barrier.finish();
}

TEST_CASE("memory whose release waits for a parked queue can be had again", "[.cl_parking]") {
  setenv("STAND_IN_CL_MEMORY_MIB", "100", 1);
  const Device own = device("opencl");
  own.allocate(60 << 20);
  LateBarrier barrier(own.create_stream());
  REQUIRE(any_queue_is_parked());
  auto allocation = std::async(std::launch::async, [&] { return own.allocate(80 << 20); });
  wait_until([&] { return own.memory_stats().retries != 0; });
  CHECK(allocation.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout);
  barrier.finish();
  CHECK_NOTHROW(allocation.get());
}

TEST_CASE("no queue is parked while host memory is registered", "[.cl_parking]") {
  const Stream stream = device("opencl").create_stream();
  Data host(10000);
  HostRegistration registration = stream.device().register_host(host.data(), host.size());
  CHECK(!parks(stream));
  registration = nullptr;
  CHECK(calls_of("clReleaseMemObject") == 1);
  CHECK(parks(stream));
}

// PoCL takes SVM from the heap, so the rest of its last page may be a program's.
TEST_CASE("a registered page that also holds SVM gets no buffer", "[.cl_shared_page]") {
  const Device own = device("opencl");
  const Buffer buffer = own.allocate(1);
  auto* end = static_cast<std::byte*>(buffer.data());
  const SegmentInfo segment = cache_snapshot(own).at(0);
  REQUIRE(segment.address == end);
  for (const BlockInfo& block : segment.blocks) end += block.size;
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const std::uintptr_t used = reinterpret_cast<std::uintptr_t>(end) % page;
  REQUIRE(used != 0);
  static_cast<void>(own.register_host(end + (page - used - 1), 1));
  CHECK(calls_of("clReleaseMemObject") == 0);
}

TEST_CASE("no queue is parked in a program that has the context", "[.cl_parking]") {
  const Stream stream = device("opencl").create_stream();
  CHECK(parks(stream));
  stream.device().native_context();
  CHECK(!parks(stream));
}

TEST_CASE("no queue is parked in a program that has wrapped one", "[.cl_parking]") {
  const Stream stream = device("opencl").create_stream();
  CHECK(parks(stream));
  stream.device().wrap_stream(stream.native_handle());
  CHECK(!parks(stream));
}

}  // namespace yoke::test
