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
  # Highway's targets share their source, and each is slow to compile here, above all the emulated
  # one. So on x86 this leaves only AVX2 and the scalar one.
  add_compile_definitions(HWY_BROKEN_EMU128=1 "HWY_BROKEN_TARGETS=((HWY_AVX2-1)+HWY_SSE4)")
  # Tests look for the macros that GCC defines.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND YOKE_SANITIZE MATCHES thread)
    add_compile_options(-D__SANITIZE_THREAD__)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND YOKE_SANITIZE MATCHES address)
    add_compile_options(-D__SANITIZE_ADDRESS__)
    # This compares the addresses of type information, which differ between a plugin and the library.
    add_compile_options(-fno-sanitize=function)
    # Frames on the heap make deep stacks several times slower.
    add_compile_options(-fsanitize-address-use-after-return=never)
  endif()
endif()

# Compiles files into TARGET as the bytes NAME. embed.cmake explains the rest.
function(yoke_embed target name join_source)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${name}.c DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DINPUTS=${ARGN}" -DOUTPUT=${name}.c
            -DJOIN_SOURCE=${join_source} -P ${script})
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${name}.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
