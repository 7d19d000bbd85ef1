# The package torch_yoke, for the PyTorch that this Python imports. It is installed into the prefix,
# beside bin and lib.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

# PyTorch's own CMake package would ask for a CUDA toolkit, which nothing here needs.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c
  "import torch; print(torch.__path__[0], torch.__version__, int(torch.compiled_with_cxx11_abi()), sep=';', end='')"
  OUTPUT_VARIABLE facts RESULT_VARIABLE failed ERROR_VARIABLE reason)
if(failed)
  message(FATAL_ERROR "torch_yoke is built against the installed PyTorch, but ${Python_EXECUTABLE} "
                      "can't import it. Install it first.\n${reason}")
endif()
list(POP_FRONT facts torch_folder torch_version torch_abi)
if(torch_version VERSION_LESS 2.11 OR NOT torch_abi)
  message(FATAL_ERROR "torch_yoke needs PyTorch 2.11 or later with the C++11 ABI, not ${torch_version}")
endif()

add_library(yoke_torch_headers INTERFACE)
target_include_directories(yoke_torch_headers SYSTEM INTERFACE ${torch_folder}/include
                           ${torch_folder}/include/torch/csrc/api/include)
target_include_directories(yoke_torch_headers INTERFACE include)
# The version makes every file compile again when PyTorch is replaced.
target_compile_definitions(yoke_torch_headers INTERFACE YOKE_TORCH_VERSION="${torch_version}")
target_link_libraries(yoke_torch_headers INTERFACE yoke::yoke ${torch_folder}/lib/libc10.so
                      ${torch_folder}/lib/libtorch_cpu.so)

# PyTorch's libraries are loaded before either of these, so they need no path to them.
file(GLOB sources CONFIGURE_DEPENDS device/*.cpp graphs/*.cpp kernels/*.cpp kernels/families/*.cpp
     operators/*.cpp profiler/*.cpp backend/*.cpp backend/enqueued/*.cpp
     backend/direct/*.cpp backend/recovery/*.cpp)
add_library(torch_yoke SHARED ${sources})
target_include_directories(torch_yoke PUBLIC .)
# It sets macros for the headers that it includes, and they look for Kineto's by their bare names.
set_source_files_properties(profiler/tracer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(torch_yoke SYSTEM PRIVATE ${torch_folder}/include/kineto)
target_link_libraries(torch_yoke PUBLIC yoke_torch_headers PRIVATE yoke_tensor)
# GCC takes the address of a SmallVector's own storage for a read of it.
target_compile_options(torch_yoke PRIVATE -O2 $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_options(torch_yoke PRIVATE LINKER:-z,defs LINKER:-z,nodelete)
set_target_properties(torch_yoke PROPERTIES INSTALL_RPATH $ORIGIN)

Python_add_library(torch_yoke_module MODULE WITH_SOABI python/module.cpp python/interchange.cpp)
target_link_libraries(torch_yoke_module PRIVATE torch_yoke ${torch_folder}/lib/libtorch_python.so)
target_compile_options(torch_yoke_module PRIVATE -O1)
set_target_properties(torch_yoke_module PROPERTIES OUTPUT_NAME _C
                      INSTALL_RPATH $ORIGIN/${CMAKE_INSTALL_LIBDIR})

# The sample builds itself when it runs. This is for the linters.
add_library(torch_operator_sample OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/samples/torch_operator/relu.cpp)
target_include_directories(torch_operator_sample PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(torch_operator_sample PRIVATE yoke_torch_headers)
# The benchmarks build their null backend themselves, so this too is for the linters.
if(BUILD_TESTING)
  add_library(torch_null_backend OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/benchmarks/timers/null_backend.cpp)
  target_link_libraries(torch_null_backend PRIVATE yoke_torch_headers Python::Module)
endif()

file(CONFIGURE OUTPUT built_for.txt CONTENT "${torch_version}\n")
install(TARGETS torch_yoke)
install(TARGETS torch_yoke_module LIBRARY DESTINATION .)
install(FILES include/torch_yoke.hpp TYPE INCLUDE)
install(FILES command/_yoke_command.py DESTINATION ..)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/built_for.txt DESTINATION .)
