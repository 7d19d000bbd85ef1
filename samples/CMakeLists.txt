add_executable(all_reduce_sample all_reduce/main.cpp)
target_link_libraries(all_reduce_sample PRIVATE yoke::yoke)
set_target_properties(all_reduce_sample PROPERTIES OUTPUT_NAME all_reduce)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_executable(inside_mpi mpi/main.cpp)
  target_link_libraries(inside_mpi PRIVATE yoke::yoke MPI::MPI_CXX)
endif()

# These two are also what `yoke new` writes.
yoke_plugin(minimal ${CMAKE_CURRENT_BINARY_DIR} minimal_plugin/minimal.c)
yoke_plugin(minimal_cpp ${CMAKE_CURRENT_BINARY_DIR} cpp_plugin/minimal.cpp)
target_compile_options(yoke_minimal PRIVATE -Wno-unused-parameter)
target_compile_options(yoke_minimal_cpp PRIVATE -Wno-unused-parameter)
