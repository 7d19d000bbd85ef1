# Stand-ins for libcudart and libamdhip64. They go into lib/, for LD_LIBRARY_PATH.
if(NOT TARGET yoke_cuda AND NOT TARGET yoke_hip)
  return()
endif()
set(folder ${CMAKE_CURRENT_BINARY_DIR}/lib)
# Only the kernels do heavy work, and the rest compiles several times faster so.
add_compile_options(-O0)

# A misaligned load or store ends the process, as it would fail a device.
add_library(stand_in_kernels SHARED host_kernels.cpp)
target_include_directories(stand_in_kernels PRIVATE .. ${PROJECT_SOURCE_DIR}/plugins
                           ${PROJECT_SOURCE_DIR}/hooks_interface/include)
target_compile_definitions(stand_in_kernels PRIVATE YOKE_CONTRACTION_IS_OFF)
target_compile_options(stand_in_kernels PRIVATE -O3 -fno-strict-aliasing -Wno-unknown-pragmas
                       -fsanitize=alignment -fsanitize-undefined-trap-on-error)
target_link_libraries(stand_in_kernels PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(stand_in_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder}
                      CXX_VISIBILITY_PRESET default)

add_library(stand_in_gpu STATIC capture.cpp graph.cpp rules.cpp virtual_memory.cpp
            libraries/math.cpp programs/modules.cpp)
target_link_libraries(stand_in_gpu PUBLIC stand_in_engine stand_in_kernels ${CMAKE_DL_LIBS})
set_source_files_properties(libraries/math.cpp PROPERTIES COMPILE_OPTIONS -O3)
set(stamp "")
foreach(file programs/compile.py programs/entry.hpp programs/shim.hpp)
  file(MD5 ${CMAKE_CURRENT_SOURCE_DIR}/${file} hash)
  string(MD5 stamp ${stamp}${hash})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
set_property(SOURCE programs/modules.cpp PROPERTY COMPILE_DEFINITIONS
             STAND_IN_STAMP="${stamp}" STAND_IN_PYTHON="${python}" STAND_IN_CXX="${CMAKE_CXX_COMPILER}"
             STAND_IN_COMPILE="${CMAKE_CURRENT_SOURCE_DIR}/programs/compile.py")

set(optional_functions "nvrtc*; hiprtc*; cublas*; cudnn*; rocblas_*; standIn*; ")

# stand_in_for(TARGET REAL SOURCE...) builds a library with the name and the symbol versions of the
# file REAL, which exports nothing that the real one doesn't, but for the optional libraries below.
function(stand_in_for target real)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p -T ${real} OUTPUT_VARIABLE dump
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" soname "${dump}")
  set(soname ${CMAKE_MATCH_1})
  string(REGEX MATCHALL "DF \\.text[^\n]*" symbols "${dump}")
  set(versions "")
  foreach(symbol IN LISTS symbols)
    string(REGEX MATCH "([^ ()]+) +([^ ]+)$" matched "${symbol}")
    if(matched)
      list(APPEND versions ${CMAKE_MATCH_1})
      string(APPEND in_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}; ")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES versions)
  set(script "")
  list(GET versions 0 first)
  string(APPEND in_${first} "${optional_functions}")
  foreach(version IN LISTS versions)
    string(APPEND script "${version} { global: ${in_${version}} local: *; };\n")
  endforeach()
  string(REGEX REPLACE "^Base " "" script "${script}")
  set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT "${script}")

  add_library(${target} SHARED ${ARGN})
  target_link_options(${target} PRIVATE LINKER:--version-script=${map} LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${soname}
                        LIBRARY_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${map})
endfunction()

# stand_in_libraries(VENDOR FILE...) gives the vendor's stand-in the names of the libraries that its
# plugin opens at run time.
#
# A process with PyTorch's CUDA build has loaded the real runtime, whose name and symbols would win.
# So this also links the same objects into private/, with a name and a symbol version of their own.
function(stand_in_libraries vendor)
  set(private ${CMAKE_CURRENT_BINARY_DIR}/private)
  set(runtime stand_in_private_${vendor})
  set(map ${CMAKE_CURRENT_BINARY_DIR}/${runtime}.map)
  file(CONFIGURE OUTPUT ${map} CONTENT
       "STAND_IN { global: ${vendor}*; __${vendor}*; ${optional_functions} local: *; };")
  add_library(${runtime} SHARED $<TARGET_OBJECTS:stand_in_${vendor}>)
  target_link_libraries(${runtime} PRIVATE stand_in_gpu)
  target_link_options(${runtime} PRIVATE LINKER:--version-script=${map} LINKER:-z,nodelete)
  set_target_properties(${runtime} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${private} LINK_DEPENDS ${map})

  set(kernels ${PROJECT_BINARY_DIR}/plugins/${vendor}/kernels.o)
  set_source_files_properties(${kernels} PROPERTIES GENERATED ON)
  add_library(private_${vendor} MODULE $<TARGET_OBJECTS:yoke_${vendor}>
              $<TARGET_OBJECTS:${vendor}_shared> ${kernels})
  add_dependencies(private_${vendor} yoke_${vendor})
  target_link_libraries(private_${vendor} PRIVATE ${runtime} ${CMAKE_DL_LIBS})
  target_link_options(private_${vendor} PRIVATE LINKER:-z,nodelete
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/hooks_interface/plugin.map)
  set_target_properties(private_${vendor} PROPERTIES OUTPUT_NAME yoke_${vendor}
                        LIBRARY_OUTPUT_DIRECTORY ${private})

  target_include_directories(stand_in_${vendor} PRIVATE ${PROJECT_SOURCE_DIR}/plugins/${vendor})
  foreach(target stand_in_${vendor} ${runtime})
    foreach(file IN LISTS ARGN)
      add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E
                         create_symlink $<TARGET_FILE_NAME:${target}> $<TARGET_FILE_DIR:${target}>/${file})
    endforeach()
  endforeach()
endfunction()

if(TARGET yoke_cuda)
  find_package(CUDAToolkit QUIET REQUIRED)
  stand_in_for(stand_in_cuda ${CUDA_cudart_LIBRARY} api.cpp capture_api.cpp cuda.cpp)
  target_include_directories(stand_in_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(stand_in_cuda PRIVATE stand_in_gpu)
  # Each of these is written against NVIDIA's header, which a small toolkit lacks.
  set(files "")
  foreach(name nvrtc cublas cudnn)
    find_file(YOKE_${name}_HEADER ${name}.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
  endforeach()
  if(YOKE_nvrtc_HEADER AND CUDA_nvrtc_LIBRARY)
    target_sources(stand_in_cuda PRIVATE programs/rtc.cpp)
    target_compile_definitions(stand_in_cuda PRIVATE STAND_IN_REAL_COMPILER="${CUDA_nvrtc_LIBRARY}")
    list(APPEND files libnvrtc.so.${CUDAToolkit_VERSION_MAJOR})
  endif()
  if(YOKE_cublas_HEADER)
    target_sources(stand_in_cuda PRIVATE libraries/cublas.cpp)
    list(APPEND files libcublas.so.${CUDAToolkit_VERSION_MAJOR})
  endif()
  if(YOKE_cudnn_HEADER)
    target_sources(stand_in_cuda PRIVATE libraries/cudnn.cpp)
    list(APPEND files libcudnn.so.9)
  endif()
  stand_in_libraries(cuda ${files})
endif()
if(TARGET yoke_hip)
  stand_in_for(stand_in_hip ${YOKE_HIP_RUNTIME} api.cpp capture_api.cpp hip.cpp programs/rtc.cpp
               libraries/rocblas.cpp)
  target_compile_definitions(stand_in_hip PUBLIC STAND_IN_HIP)
  target_link_libraries(stand_in_hip PUBLIC hip_headers PRIVATE stand_in_gpu)
  cmake_path(GET YOKE_HIP_RUNTIME PARENT_PATH hip_folder)
  find_library(YOKE_HIPRTC NAMES hiprtc amdhip64 HINTS ${hip_folder})
  target_compile_definitions(stand_in_hip PRIVATE STAND_IN_REAL_COMPILER="${YOKE_HIPRTC}")
  if(EXISTS ${YOKE_HIP_HEADERS}/rocblas/rocblas.h)
    target_sources(stand_in_hip PRIVATE libraries/rocblas_header.cpp)
    set_source_files_properties(libraries/rocblas_header.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  get_target_property(soname stand_in_hip OUTPUT_NAME)
  string(REGEX MATCH "[0-9]+$" major ${soname})
  math(EXPR rocblas_major "${major} - 2")
  stand_in_libraries(hip libhiprtc.so.${major} librocblas.so.${rocblas_major})
endif()

if(TARGET yoke_versus_curand)
  stand_in_for(stand_in_curand ${CUDA_curand_LIBRARY} curand.cpp)
  target_link_libraries(stand_in_curand PRIVATE yoke stand_in_cuda)
endif()

# stand_in_collectives(VENDOR FILE HEADER) builds NCCL or RCCL, which runs on the vendor's stand-in.
function(stand_in_collectives vendor file header)
  set(target stand_in_${vendor}_collectives)
  target_sources(stand_in_${vendor} PRIVATE libraries/launch.cpp)
  add_library(${target} SHARED libraries/nccl.cpp ${PROJECT_SOURCE_DIR}/plugins/common/links.cpp)
  target_include_directories(${target} PRIVATE .. ${PROJECT_SOURCE_DIR}/plugins
                             ${PROJECT_SOURCE_DIR}/hooks_interface/include)
  target_link_libraries(${target} PRIVATE stand_in_${vendor})
  target_link_options(${target} PRIVATE LINKER:--enable-new-dtags LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
                        LIBRARY_OUTPUT_DIRECTORY ${folder})
  find_path(YOKE_${vendor}_COLLECTIVE_HEADERS ${header}
            HINTS ${CUDAToolkit_INCLUDE_DIRS} ${YOKE_HIP_HEADERS})
  if(YOKE_${vendor}_COLLECTIVE_HEADERS)
    target_sources(${target} PRIVATE libraries/nccl_header.cpp)
    target_include_directories(${target} SYSTEM PRIVATE ${YOKE_${vendor}_COLLECTIVE_HEADERS})
  endif()
endfunction()
set_source_files_properties(libraries/nccl_header.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${PROJECT_SOURCE_DIR}/plugins/common/links.cpp PROPERTIES
                            COMPILE_OPTIONS -O2)
if(TARGET yoke_cuda)
  stand_in_collectives(cuda libnccl.so.2 nccl.h)
endif()
if(TARGET yoke_hip)
  stand_in_collectives(hip librccl.so.1 rccl/rccl.h)
endif()

file(GLOB checks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/plugins/gpu_checks/*.cpp)
foreach(vendor cuda hip)
  if(TARGET yoke_${vendor})
    add_executable(${vendor}_checks ${checks})
    target_include_directories(${vendor}_checks PRIVATE .. ${PROJECT_SOURCE_DIR}/plugins)
    target_compile_definitions(${vendor}_checks PRIVATE
                               PLUGIN_LIBRARY="$<TARGET_FILE:yoke_${vendor}>")
    target_link_libraries(${vendor}_checks PRIVATE yoke stand_in_${vendor} ${CMAKE_DL_LIBS})
    set_target_properties(${vendor}_checks PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                          ${CMAKE_CURRENT_BINARY_DIR})
  endif()
endforeach()
# clang-tidy need read the checks only once.
if(TARGET cuda_checks AND TARGET hip_checks)
  set_target_properties(hip_checks PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
