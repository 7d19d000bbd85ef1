include(../gpu/gpu.cmake)
option(YOKE_HIP "Build the hip plugin if its toolkit is there" ON)
set(YOKE_HIP_TARGETS default CACHE STRING "The AMD GPUs that kernels are compiled for")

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

# Beside a CUDA toolkit, hipcc may otherwise choose to compile for NVIDIA.
set(hipcc ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${YOKE_HIPCC})
# A dry run is quick, and fails if the compiler or its device libraries lack the target.
function(yoke_hipcc_knows target result)
  execute_process(COMMAND ${hipcc} --offload-arch=${target} "-###" -x hip -c
                          ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../gpu/kernels.cu
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE said)
  # Older versions of clang end a dry run with success whatever they have found.
  if(status EQUAL 0 AND NOT said MATCHES "error: ")
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
yoke_choose_targets(chosen YOKE_HIP_TARGETS ${YOKE_HIPCC} yoke_hipcc_knows
                    gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150
                    gfx1151 gfx1200 gfx1201)
if(NOT chosen)
  yoke_leave_out(hip "${YOKE_HIPCC} can compile for none of the default targets")
endif()

add_library(hip_headers INTERFACE)
target_include_directories(hip_headers SYSTEM INTERFACE ${YOKE_HIP_HEADERS})
target_compile_definitions(hip_headers INTERFACE __HIP_PLATFORM_AMD__)

list(TRANSFORM chosen PREPEND --offload-arch= OUTPUT_VARIABLE targets)
yoke_gpu_plugin(hip "hip_headers;${YOKE_HIP_RUNTIME}" ${hipcc} ${targets} -x hip -fPIC
                -ffp-contract=off -fno-gpu-flush-denormals-to-zero
                -fhip-fp32-correctly-rounded-divide-sqrt -Wall
                $<IF:$<BOOL:${YOKE_WARNINGS_AS_ERRORS}>,-Werror,-Wno-error>)
target_sources(yoke_hip PRIVATE hiprtc.cpp rocblas.cpp topology.cpp)
list(JOIN chosen , listed)
target_compile_definitions(yoke_hip PRIVATE YOKE_HIP_TARGETS="${listed}")
