find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp */*_test.cpp)
add_executable(yoke_tests ${sources})
target_include_directories(yoke_tests PRIVATE .)
target_link_libraries(yoke_tests PRIVATE yoke yoke_stateless Catch2::Catch2 rapidcheck
                      PkgConfig::HIGHWAY)
target_compile_definitions(yoke_tests PRIVATE YOKE_COMMAND="$<TARGET_FILE:yoke_command>"
                           FIXTURES="${CMAKE_CURRENT_BINARY_DIR}/fixtures/plugins")
set_target_properties(yoke_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(yoke_tests yoke_command)
# Tests compile several times faster unoptimised. Only the reference does heavy work.
target_compile_options(yoke_tests PRIVATE -O0)
set_source_files_properties(support/reference.cpp PROPERTIES COMPILE_OPTIONS -O2)
add_subdirectory(fixtures)

include(Catch)
set(properties TIMEOUT 300 SKIP_REGULAR_EXPRESSION "TEST SKIPPED")
catch_discover_tests(yoke_tests TEST_SPEC "~[full]" PROPERTIES ${properties})
catch_discover_tests(yoke_tests TEST_SPEC "[full]" PROPERTIES ${properties} LABELS full)

# Each test_ method of a *_test.py is a test of its own. Those that build with other compilers
# can't share a sanitizer's runtime.
file(GLOB scripts CONFIGURE_DEPENDS */*_test.py)
if(YOKE_SANITIZE)
  list(FILTER scripts INCLUDE REGEX /cli/)
endif()
foreach(script IN LISTS scripts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  cmake_path(GET script STEM module)
  cmake_path(GET script PARENT_PATH folder)
  file(STRINGS ${script} methods REGEX "^    def test_")
  list(TRANSFORM methods REPLACE "^    def ([a-z0-9_]+).*" "\\1")
  foreach(method IN LISTS methods)
    string(REGEX REPLACE "^test_" "" name ${method})
    add_test(NAME ${module}:${name} WORKING_DIRECTORY ${folder}
             COMMAND Python3::Interpreter -B -m unittest -v ${module}.Test.${method})
    set_tests_properties(${module}:${name} PROPERTIES TIMEOUT 300
      SKIP_REGULAR_EXPRESSION "OK \\(skipped="
      ENVIRONMENT "YOKE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
  endforeach()
endforeach()
