// Times Yoke's random fills against cuRAND's Philox on cuda:0. Usage: yoke_versus_curand MIB
#include <curand.h>

#include "measure.hpp"

namespace {

using namespace hardware;

// The target is cuRAND's speed, less what two runs of the same kernel differ by.
constexpr double kTarget = 0.95;

void check(curandStatus_t status, const char* call) {
  if (status == CURAND_STATUS_SUCCESS) return;
  throw std::runtime_error(call + (" gave status " + std::to_string(status)));
}
#define CHECK(function, ...) check(function(__VA_ARGS__), #function)

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: yoke_versus_curand MIB\n", stderr);
    return kBadUsage;
  }
  write_whole_lines();
  print_library_of("curandCreateGenerator");
  const yoke::Device device = yoke::device("cuda:0");
  const yoke::Stream stream = device.create_stream();
  const yoke::Buffer buffer = device.allocate(mebibytes(argv[1]));
  auto* const values = static_cast<float*>(buffer.data());
  const yoke::View view{values, buffer.size() / sizeof(float), yoke::DType::f32};

  yoke::Generator ours(1);
  curandGenerator_t theirs = nullptr;
  CHECK(curandCreateGenerator, &theirs, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  CHECK(curandSetStream, theirs, static_cast<cudaStream_t>(stream.native_handle()));
  const auto rate = [&](const std::function<void()>& fill) {
    return gigabytes_per_second(buffer.size(), seconds_of(stream, fill));
  };
  bool met =
      compare("uniform f32", rate([&] { ours.uniform(view, 0, 1, stream); }), "cuRAND",
              rate([&] { CHECK(curandGenerateUniform, theirs, values, view.count); }), kTarget);
  met &= compare("normal f32", rate([&] { ours.normal(view, 0, 1, stream); }), "cuRAND",
                 rate([&] { CHECK(curandGenerateNormal, theirs, values, view.count, 0, 1); }),
                 kTarget);
  CHECK(curandDestroyGenerator, theirs);
  return met ? 0 : kBelowTarget;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
