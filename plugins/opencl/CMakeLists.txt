if(YOKE_SANITIZE)
  return()
endif()
find_package(OpenCL 3.0 QUIET)
if(NOT OpenCL_FOUND)
  message(NOTICE "Leaving out the opencl plugin: found no OpenCL 3.0 headers and ICD loader "
                 "(on Debian, ocl-icd-opencl-dev)")
  return()
endif()

include(../opencl_c/opencl_c.cmake)
yoke_shipped_plugin(opencl api.cpp clblast.cpp context.cpp discovery.cpp opencl.cpp program.cpp
                    release_queue.cpp)
yoke_embed(yoke_opencl yoke_kernel_source ON ${opencl_c_headers} ${opencl_c_kernels})
target_link_libraries(yoke_opencl PRIVATE yoke_opencl_c OpenCL::OpenCL ${CMAKE_DL_LIBS})
