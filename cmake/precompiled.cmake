# In a sanitizer's build, the large targets read the standard library's headers and Catch2's once.
# The other builds don't, so they find a missing #include, and ccache can share their objects. Only
# Clang gains by it.
if(NOT YOKE_SANITIZE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

function(yoke_precompile target)
  if(NOT TARGET ${target})
    return()
  endif()
  set(headers algorithm array atomic chrono condition_variable deque filesystem fstream functional
      list map memory mutex numeric optional random set span string thread unordered_map vector
      fmt/core.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${headers})

  # A precompiled header suits only the options that it was compiled with.
  get_target_property(directory ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
    get_source_file_property(options ${source} TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(options)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                                  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

yoke_precompile(yoke_stateless)
yoke_precompile(yoke_objects)
yoke_precompile(yoke_command)
yoke_precompile(yoke_tests support/catch.hpp)
yoke_precompile(yoke_unit_tests support/catch.hpp)
