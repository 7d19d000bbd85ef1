if(YOKE_SANITIZE)
  return()
endif()
find_path(YOKE_LEVEL_ZERO_INCLUDE level_zero/ze_api.h)
find_library(YOKE_LEVEL_ZERO_LOADER ze_loader)
if(NOT YOKE_LEVEL_ZERO_INCLUDE OR NOT YOKE_LEVEL_ZERO_LOADER)
  message(NOTICE "Leaving out the level_zero plugin: found no Level Zero headers and loader "
                 "(on Debian, libze-dev)")
  return()
endif()

# The translator reads the bitcode of its own version of LLVM.
foreach(version IN ITEMS -15 -16 -17 -18 -19 -20 -21 -22 -14 "")
  if(NOT YOKE_SPIRV_CLANG OR NOT YOKE_SPIRV_TRANSLATOR)
    unset(clang)
    unset(translator)
    find_program(clang clang${version} NO_CACHE)
    find_program(translator llvm-spirv${version} NO_CACHE)
    if(clang AND translator)
      set(YOKE_SPIRV_CLANG ${clang} CACHE FILEPATH "The clang that compiles OpenCL C" FORCE)
      set(YOKE_SPIRV_TRANSLATOR ${translator} CACHE FILEPATH "llvm-spirv of that version" FORCE)
    endif()
  endif()
endforeach()
if(NOT YOKE_SPIRV_CLANG OR NOT YOKE_SPIRV_TRANSLATOR)
  message(NOTICE "Leaving out the level_zero plugin: found no clang and llvm-spirv of one version "
                 "to compile its kernels (on Debian, clang-15 and llvm-spirv-15)")
  return()
endif()

include(../opencl_c/opencl_c.cmake)
find_package(Threads REQUIRED)
yoke_shipped_plugin(level_zero api.cpp command_list.cpp context.cpp discovery.cpp events.cpp
                    kernels.cpp level_zero.cpp list_query.cpp memory.cpp freed_memory.cpp program.cpp)
target_include_directories(yoke_level_zero SYSTEM PRIVATE ${YOKE_LEVEL_ZERO_INCLUDE})
target_link_libraries(yoke_level_zero PRIVATE yoke_opencl_c ${YOKE_LEVEL_ZERO_LOADER}
                      Threads::Threads ${CMAKE_DL_LIBS})

# Optimising is left to the driver: LLVM's passes make integer widths that SPIR-V doesn't have.
function(embed_spirv name extensions)
  add_custom_command(OUTPUT ${name}.spv BYPRODUCTS ${name}.bc VERBATIM
    DEPENDS ${opencl_c_kernels} ${opencl_c_headers}
    COMMAND ${YOKE_SPIRV_CLANG} -target spir64 -cl-std=CL1.2 -Xclang -cl-ext=${extensions} -Wall
            $<$<BOOL:${YOKE_WARNINGS_AS_ERRORS}>:-Werror> -O2 -Xclang -disable-llvm-passes
            -I${opencl_c_includes} -emit-llvm -c ${opencl_c_kernels} -o ${name}.bc
    COMMAND ${YOKE_SPIRV_TRANSLATOR} --spirv-max-version=1.0 --spirv-fp-contract=off ${name}.bc
            -o ${name}.spv
    COMMAND_EXPAND_LISTS)
  yoke_embed(yoke_level_zero yoke_${name} OFF ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
endfunction()
# A device without f64 refuses a module that so much as mentions it.
embed_spirv(kernels_with_f64 -all,+cl_khr_fp64)
embed_spirv(kernels_without_f64 -all)
