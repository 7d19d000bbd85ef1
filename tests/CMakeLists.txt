find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/plugins
                           ${PROJECT_SOURCE_DIR}/benchmarks/timers)
target_link_libraries(test_support PUBLIC yoke_internal Catch2::Catch2 rapidcheck PkgConfig::HIGHWAY)
target_compile_definitions(test_support PUBLIC YOKE_COMMAND="$<TARGET_FILE:yoke_command>"
                           SIM_LIBRARY="$<TARGET_FILE:yoke_sim>" MINIMAL_LIBRARY="$<TARGET_FILE:yoke_minimal>"
                           TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}" PYTHON_COMMAND="${Python3_EXECUTABLE}"
                           FIXTURES="${CMAKE_CURRENT_BINARY_DIR}/fixtures/plugins")
# Tests compile several times faster unoptimised. Only the makers of test data do heavy work, which
# needs no sanitizer.
target_compile_options(test_support PUBLIC -O0)

# A *_unit_test.cpp tests the library's internal classes, and the others use libyoke as a program does.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB unit_sources CONFIGURE_DEPENDS */*_unit_test.cpp)
list(REMOVE_ITEM sources ${unit_sources})
add_executable(yoke_tests ${sources})
target_link_libraries(yoke_tests PRIVATE test_support yoke yoke_stateless)
add_dependencies(yoke_tests yoke_command yoke_cpu yoke_sim yoke_minimal)
add_executable(yoke_unit_tests ${unit_sources} fakes/cluster.cpp)
target_link_libraries(yoke_unit_tests PRIVATE test_support yoke_static)
set_target_properties(yoke_tests yoke_unit_tests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(kernels/reduce_test.cpp random/distributions_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)
set_source_files_properties(support/reference.cpp support/memory.cpp support/collectives.cpp
                            PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
# This one shares requests with streams' threads, so TSan has to see it count their owners.
set_source_files_properties(support/random_calls.cpp PROPERTIES COMPILE_OPTIONS
                            "-O2;-fno-sanitize=address,undefined")
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-g0;-fno-sanitize=all")
add_subdirectory(fixtures)
add_subdirectory(stand_ins)
add_subdirectory(plugins/khronos)

include(Catch)
set(properties TIMEOUT 300 SKIP_REGULAR_EXPRESSION "TEST SKIPPED")
catch_discover_tests(yoke_tests TEST_SPEC "~[full]~[device]~[.]" PROPERTIES ${properties})
catch_discover_tests(yoke_tests TEST_SPEC "[full]" PROPERTIES ${properties} LABELS full)
catch_discover_tests(yoke_unit_tests TEST_SPEC "~[full]" PROPERTIES ${properties})
catch_discover_tests(yoke_unit_tests TEST_SPEC "[full]" PROPERTIES ${properties} LABELS full)

# Those of one host's tests that hold on several run again, with each process as a host.
set(files rendezvous messages deadlock mismatch split shrink failure overlap chains descriptors)
list(TRANSFORM files REPLACE ".+" "[#\\0_test]~[full]~[device]~[one host]")
list(JOIN files , files)
catch_discover_tests(yoke_tests TEST_SPEC "-#" "${files}" TEST_PREFIX "over UCX: "
                     PROPERTIES ${properties} ENVIRONMENT TEST_OVER_UCX=1)

# The [device] tests run on each of these, so that every default and every hook has its turn.
function(test_on name device)
  add_test(NAME "every device test on ${name}" COMMAND yoke_tests "[device]")
  set(variables TEST_DEVICE=${device} YOKE_PLUGIN_PATH=$<TARGET_FILE_DIR:yoke_minimal> ${ARGN})
  set_tests_properties("every device test on ${name}" PROPERTIES TIMEOUT 600 ENVIRONMENT "${variables}")
endfunction()
test_on(cpu cpu)
test_on("the minimal plugin" minimal)
test_on(sim sim)
test_on("sim under YOKE_VALIDATE" sim YOKE_VALIDATE=1 YOKE_SIM_SEED=1)
test_on("sim without signals or f64" sim YOKE_SIM_DISABLE=signals,f64,pinned YOKE_SIM_SEED=2)
test_on("a serial sim without kernels" sim YOKE_SIM_THREADS=serial YOKE_SIM_SEED=3
        YOKE_SIM_DISABLE=kernels,generator,registration,peers)
test_on("a sim with one thread and only handles" sim YOKE_SIM_THREADS=one YOKE_SIM_SEED=4
        YOKE_SIM_DISABLE=addresses,pinned,registration,memory_use YOKE_VALIDATE=1)
test_on("sim without streams" sim YOKE_SIM_DISABLE=streams,lookup,sharing)

# Each test_ method of a *_test.py is a test of its own, and a slow one begins test_full_. Those that
# build with other compilers can't share a sanitizer's runtime.
file(GLOB scripts CONFIGURE_DEPENDS */*_test.py)
set(variables YOKE_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support)
if(YOKE_SANITIZE)
  list(FILTER scripts INCLUDE REGEX /cli/)
  # A request for too much memory must fail, and not end the process.
  list(APPEND variables YOKE_SANITIZED=1
       ASAN_OPTIONS=allocator_may_return_null=1:intercept_tls_get_addr=0
       TSAN_OPTIONS=allocator_may_return_null=1:atexit_sleep_ms=0)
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
    set_tests_properties(${module}:${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${variables}"
                         SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
    if(name MATCHES "^full_")
      set_tests_properties(${module}:${name} PROPERTIES LABELS full TIMEOUT 5400)
    endif()
  endforeach()
endforeach()
