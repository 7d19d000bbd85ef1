# What the CUDA and HIP plugins' builds share.
include_guard(GLOBAL)

# Says why, and ends the calling CMakeLists.txt.
macro(yoke_leave_out name reason)
  message(NOTICE "Leaving out the ${name} plugin: ${reason}")
  return()
endmacro()

# yoke_choose_targets(RESULT OPTION COMPILER KNOWS DEFAULT...) lists the GPUs to compile for: those
# in the variable OPTION, where "default" stands for each DEFAULT that the compiler knows. The
# function KNOWS sets its second argument to whether the compiler knows its first.
function(yoke_choose_targets result option compiler knows)
  set(chosen "")
  set(left_out "")
  foreach(entry IN LISTS ${option})
    set(candidates ${entry})
    if(entry STREQUAL "default")
      set(candidates ${ARGN})
    endif()
    foreach(target IN LISTS candidates)
      cmake_language(CALL ${knows} ${target} known)
      if(known)
        list(APPEND chosen ${target})
      elseif(entry STREQUAL "default")
        list(APPEND left_out ${target})
      else()
        message(FATAL_ERROR "${option} names ${target}, which ${compiler} can't compile for")
      endif()
    endforeach()
  endforeach()
  if(left_out)
    list(JOIN left_out ", " left_out)
    message(NOTICE "Leaving out of ${option} what ${compiler} doesn't know: ${left_out}")
  endif()
  list(REMOVE_DUPLICATES chosen)
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()

# yoke_gpu_plugin(NAME RUNTIME COMPILER FLAG...) builds the plugin from the shared sources and the
# current folder's NAME.cpp. Only the kernels go through the vendor's compiler, by a command of our
# own: CMake's HIP language doesn't work with Debian's layout.
function(yoke_gpu_plugin name runtime)
  set(shared ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(hooks ${PROJECT_SOURCE_DIR}/hooks_interface/include)
  file(GLOB headers ${shared}/*.cuh ${shared}/kernels.hpp ${hooks}/yoke/*.h)
  add_custom_command(OUTPUT kernels.o DEPENDS ${shared}/kernels.cu ${headers} VERBATIM
    COMMENT "Compiling the ${name} kernels"
    COMMAND ${ARGN} -std=c++17 -O3 -DYOKE_CONTRACTION_IS_OFF -I${shared}/.. -I${hooks}
            -c ${shared}/kernels.cu -o kernels.o)
  file(GLOB sources CONFIGURE_DEPENDS ${shared}/*.cpp)
  add_library(${name}_shared OBJECT ${sources} ${shared}/../common/arena.cpp)
  target_include_directories(${name}_shared PUBLIC .)
  target_compile_definitions(${name}_shared PRIVATE YOKE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name}_shared PUBLIC ${runtime} yoke::hooks ${CMAKE_DL_LIBS})
  # clang-tidy need read the shared sources only once.
  if(TARGET yoke_cuda)
    set_target_properties(${name}_shared PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()

  yoke_shipped_plugin(${name} ${name}.cpp ${CMAKE_CURRENT_BINARY_DIR}/kernels.o)
  target_link_libraries(yoke_${name} PRIVATE ${name}_shared)
  # With the new tags LD_LIBRARY_PATH can name another runtime. The plugin's exit handler and the
  # runtime's threads outlive a dlclose.
  target_link_options(yoke_${name} PRIVATE LINKER:--enable-new-dtags LINKER:-z,nodelete)
  set_target_properties(yoke_${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
