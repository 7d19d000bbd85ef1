# Builds torch_yoke for check-hardware --pack and scripts/wheel, against the finished build that
# yoke_DIR names.
cmake_minimum_required(VERSION 3.22)
project(packed_torch_yoke LANGUAGES C CXX)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)
find_package(yoke REQUIRED)

cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(${PROJECT_SOURCE_DIR}/cmake/compiler.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/unity.cmake)
add_subdirectory(${PROJECT_SOURCE_DIR}/sdk/tensor tensor)
add_subdirectory(${PROJECT_SOURCE_DIR}/sdk/torch torch)
yoke_unite(${CMAKE_CURRENT_SOURCE_DIR})
