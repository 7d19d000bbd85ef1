# How everything in this tree is compiled. None of it reaches users of the package.
option(YOKE_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(YOKE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The build tree has the layout of an install, so plugins are found in the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The last two keep a caller's flags from changing the bits of a result.
add_compile_options(-Wall -Wextra -Wshadow -fno-fast-math -ffp-contract=off)
if(YOKE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(YOKE_SANITIZE)
  # Unoptimised code builds several times faster. The few hot loops ask for more themselves.
  add_compile_options(-g1 -fno-omit-frame-pointer -fsanitize=${YOKE_SANITIZE}
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${YOKE_SANITIZE})
endif()
