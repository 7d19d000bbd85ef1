# The programs that scripts/check-hardware runs.
function(hardware_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE yoke::yoke ${CMAKE_DL_LIBS} ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--enable-new-dtags)
  # They only wait for devices.
  target_compile_options(${name} PRIVATE -O0)
endfunction()

hardware_program(yoke_check_device check_device.cpp)
target_sources(yoke_check_device PRIVATE device_backend.cpp kernels.cpp killed_exporter.cpp
               late_rank.cpp time_all_reduce.cpp wrapped_stream.cpp)
target_include_directories(yoke_check_device PRIVATE ../timers)

if(NOT TARGET yoke_cuda)
  return()
endif()
find_package(CUDAToolkit QUIET REQUIRED)
if(TARGET CUDA::curand)
  hardware_program(yoke_versus_curand versus_curand.cpp CUDA::curand)
endif()
find_path(YOKE_NCCL_HEADERS nccl.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
find_library(YOKE_NCCL_LIBRARY nccl HINTS ${CUDAToolkit_LIBRARY_DIR})
if(YOKE_NCCL_HEADERS AND YOKE_NCCL_LIBRARY)
  hardware_program(yoke_versus_nccl versus_nccl.cpp CUDA::cudart ${YOKE_NCCL_LIBRARY})
  target_include_directories(yoke_versus_nccl SYSTEM PRIVATE ${YOKE_NCCL_HEADERS})
endif()
