// The few calls of cuRAND that scripts/check-hardware makes, so that its comparison can be tested.
// Yoke does the work, so the times mean nothing.
#pragma GCC visibility push(default)
#include <curand.h>
#pragma GCC visibility pop

#include <yoke/yoke.hpp>

struct curandGenerator_st {
  yoke::Generator generator;
  yoke::Stream stream;
};

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t kind) {
  if (kind != CURAND_RNG_PSEUDO_PHILOX4_32_10) return CURAND_STATUS_TYPE_ERROR;
  *generator = new curandGenerator_st{yoke::Generator(), yoke::device("cuda").wrap_stream(nullptr)};
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  delete generator;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  generator->stream = yoke::device("cuda").wrap_stream(stream);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  generator->generator.uniform({out, count, yoke::DType::f32}, 0, 1, generator->stream);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count,
                                    float mean, float deviation) {
  if (count % 2 != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  generator->generator.normal({out, count, yoke::DType::f32}, mean, deviation, generator->stream);
  return CURAND_STATUS_SUCCESS;
}
