include(../gpu/gpu.cmake)
option(YOKE_HIP "Build the hip plugin if its toolkit is there" ON)
set(YOKE_HIP_TARGETS "gfx90a;gfx1030" CACHE STRING "The AMD GPUs that kernels are compiled for")

if(YOKE_SANITIZE)
  return()
elseif(NOT YOKE_HIP)
  yoke_leave_out(hip "YOKE_HIP is off")
elseif(NOT YOKE_HIP_TARGETS)
  yoke_leave_out(hip "YOKE_HIP_TARGETS is empty")
endif()
set(places HINTS ENV ROCM_PATH PATHS /opt/rocm)
find_program(YOKE_HIPCC hipcc ${places} PATH_SUFFIXES bin)
find_path(YOKE_HIP_HEADERS hip/hip_runtime_api.h ${places} PATH_SUFFIXES include)
find_library(YOKE_HIP_RUNTIME amdhip64 ${places} PATH_SUFFIXES lib)
if(NOT YOKE_HIPCC)
  yoke_leave_out(hip "hipcc was not found; install it or set ROCM_PATH")
elseif(NOT YOKE_HIP_HEADERS OR NOT YOKE_HIP_RUNTIME)
  yoke_leave_out(hip "libamdhip64 or its headers were not found; install them or set ROCM_PATH")
endif()

add_library(hip_headers INTERFACE)
target_include_directories(hip_headers SYSTEM INTERFACE ${YOKE_HIP_HEADERS})
target_compile_definitions(hip_headers INTERFACE __HIP_PLATFORM_AMD__)

list(TRANSFORM YOKE_HIP_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE targets)
# Beside a CUDA toolkit, hipcc may otherwise choose to compile for NVIDIA.
yoke_gpu_plugin(hip "hip_headers;${YOKE_HIP_RUNTIME}"
                ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${YOKE_HIPCC} ${targets} -x hip -fPIC
                -ffp-contract=off -fno-gpu-flush-denormals-to-zero
                -fhip-fp32-correctly-rounded-divide-sqrt -Wall
                $<IF:$<BOOL:${YOKE_WARNINGS_AS_ERRORS}>,-Werror,-Wno-error>)
target_sources(yoke_hip PRIVATE targets.cpp)
list(JOIN YOKE_HIP_TARGETS , listed)
target_compile_definitions(yoke_hip PRIVATE YOKE_HIP_TARGETS="${listed}")
