include(../gpu/gpu.cmake)
option(YOKE_CUDA "Build the cuda plugin if its toolkit is there" ON)
set(YOKE_CUDA_ARCHITECTURES default CACHE STRING
    "Compute capabilities, least first. Later devices compile the first one's PTX as they load it")

if(YOKE_SANITIZE)
  return()
elseif(NOT YOKE_CUDA)
  yoke_leave_out(cuda "YOKE_CUDA is off")
elseif(NOT YOKE_CUDA_ARCHITECTURES)
  yoke_leave_out(cuda "YOKE_CUDA_ARCHITECTURES is empty")
endif()
find_package(CUDAToolkit QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  yoke_leave_out(cuda "no CUDA toolkit was found; put nvcc on the PATH or set CUDAToolkit_ROOT")
elseif(CUDAToolkit_VERSION VERSION_LESS 12.5)
  yoke_leave_out(cuda "the CUDA toolkit is ${CUDAToolkit_VERSION}, and 12.5 is needed")
endif()

execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE nvcc_codes)
function(yoke_nvcc_knows architecture result)
  # The list has no variants, such as 90a.
  string(REGEX REPLACE "[af]$" "" plain ${architecture})
  string(REGEX MATCH "sm_${plain}\n" found "${nvcc_codes}\n")
  set(${result} "${found}" PARENT_SCOPE)
endfunction()
yoke_choose_targets(architectures YOKE_CUDA_ARCHITECTURES ${CUDAToolkit_NVCC_EXECUTABLE}
                    yoke_nvcc_knows 75 80 90 100 120)
if(NOT architectures)
  yoke_leave_out(cuda "nvcc knows none of the default architectures")
endif()

# The kernels use nothing that is new in a later architecture, so one PTX serves them all.
list(GET architectures 0 least)
list(JOIN architectures ",sm_" machines)
yoke_gpu_plugin(cuda CUDA::cudart ${CUDAToolkit_NVCC_EXECUTABLE}
                -arch=compute_${least} -code=compute_${least},sm_${machines}
                -fmad=false -ftz=false -prec-div=true -Xcompiler=-fPIC
                $<IF:$<BOOL:${YOKE_WARNINGS_AS_ERRORS}>,-Werror=all-warnings,-Wreorder>)
target_sources(yoke_cuda PRIVATE cublas.cpp cudnn.cpp nvrtc.cpp)
