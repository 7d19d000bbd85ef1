# What the OpenCL and Level Zero plugins share: the kernels, and the code that launches them.
set(opencl_c_includes ${PROJECT_SOURCE_DIR}/hooks_interface/include)
set(opencl_c_kernels ${CMAKE_CURRENT_LIST_DIR}/kernels.cl)
set(opencl_c_headers ${opencl_c_includes}/yoke/codes.h ${opencl_c_includes}/yoke/element.h
    ${opencl_c_includes}/yoke/random.h ${CMAKE_CURRENT_LIST_DIR}/divide.h)

if(NOT TARGET yoke_opencl_c)
  add_library(yoke_opencl_c STATIC ${CMAKE_CURRENT_LIST_DIR}/launch.cpp)
  target_link_libraries(yoke_opencl_c PRIVATE yoke::hooks)
endif()
