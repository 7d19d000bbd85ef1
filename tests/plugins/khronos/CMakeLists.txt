# Tests of the OpenCL and Level Zero plugins. Most are hidden, since they need the environment
# that opencl_test.py and level_zero_test.py give them.
if(TARGET yoke_opencl OR TARGET yoke_level_zero)
  target_sources(yoke_tests PRIVATE divide_test.cpp kernels_test.cpp programs_test.cpp)
  set_source_files_properties(divide_test.cpp TARGET_DIRECTORY yoke_tests PROPERTIES
                              COMPILE_OPTIONS -O2)
endif()
if(TARGET yoke_opencl)
  find_package(OpenCL REQUIRED)
  target_sources(yoke_tests PRIVATE opencl_interop_test.cpp opencl_parking_test.cpp
                 opencl_ranks_test.cpp)
  target_link_libraries(yoke_tests PRIVATE ${OpenCL_LIBRARIES})
  target_include_directories(yoke_tests SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
  add_dependencies(yoke_tests yoke_opencl)
endif()
if(TARGET stand_in_level_zero)
  target_sources(yoke_tests PRIVATE level_zero_interop_test.cpp level_zero_stand_in_test.cpp)
  target_link_libraries(yoke_tests PRIVATE ${YOKE_LEVEL_ZERO_LOADER})
  target_include_directories(yoke_tests SYSTEM PRIVATE ${YOKE_LEVEL_ZERO_INCLUDE})
  set_property(SOURCE level_zero_stand_in_test.cpp TARGET_DIRECTORY yoke_tests PROPERTY
               COMPILE_DEFINITIONS MODULES="${PROJECT_BINARY_DIR}/plugins/level_zero")
  add_dependencies(yoke_tests yoke_level_zero stand_in_level_zero)
endif()
