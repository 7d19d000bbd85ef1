# What scripts/wheel changes in the build of the library and the plugins.
include(${CMAKE_CURRENT_LIST_DIR}/vendor_runtimes.cmake)
cmake_language(DEFER CALL yoke_open_runtimes)

# conda-forge's libhwy needs a later libgcc_s than manylinux_2_28 has.
cmake_language(DEFER CALL set_property SOURCE sdk/kernels/kernel_table.cpp TARGET_DIRECTORY
               yoke_stateless APPEND PROPERTY COMPILE_DEFINITIONS YOKE_WITHOUT_LIBHWY)
