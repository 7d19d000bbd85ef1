cmake_minimum_required(VERSION 3.22)
project(yoke VERSION 0.1.0 DESCRIPTION "Device plugins and collectives" LANGUAGES C CXX)

# In another project, this name is that project's.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
endif()
option(YOKE_TORCH "Build the Python package torch_yoke, as pip does" OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/plugins.cmake)

add_subdirectory(hooks_interface)
add_subdirectory(sdk)
add_subdirectory(sdk/tensor)
add_subdirectory(plugins)
if(YOKE_TORCH)
  add_subdirectory(sdk/torch)
endif()
# Neither a wheel nor another project needs these.
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  add_subdirectory(samples)
  if(NOT YOKE_SANITIZE)
    add_subdirectory(benchmarks)
  endif()
endif()
include(cmake/package.cmake)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/unity.cmake)
include(cmake/precompiled.cmake)
