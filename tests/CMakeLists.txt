find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
# Tests start Python hundreds of times, and a wrapper such as pyenv's takes ten times as long.
execute_process(COMMAND ${Python3_EXECUTABLE} -c "import sys; print(sys.executable, end='')"
                OUTPUT_VARIABLE python COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/plugins
                           ${PROJECT_SOURCE_DIR}/benchmarks/timers)
target_link_libraries(test_support PUBLIC yoke_internal Catch2::Catch2 rapidcheck PkgConfig::HIGHWAY)
target_compile_definitions(test_support PUBLIC YOKE_COMMAND="$<TARGET_FILE:yoke_command>"
                           SIM_LIBRARY="$<TARGET_FILE:yoke_sim>" MINIMAL_LIBRARY="$<TARGET_FILE:yoke_minimal>"
                           TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}" PYTHON_COMMAND="${python}"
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
set(speed ${PROJECT_SOURCE_DIR}/sdk/conformance/speed)
add_executable(yoke_unit_tests ${unit_sources} fakes/cluster.cpp
               ${speed}/findings.cpp ${speed}/next_hooks.cpp ${speed}/trial.cpp)
target_link_libraries(yoke_unit_tests PRIVATE test_support yoke_static)
add_dependencies(yoke_unit_tests yoke_cpu yoke_sim)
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
                            COMPILE_OPTIONS "-g0;-fno-sanitize=all"
                            COMPILE_DEFINITIONS PROGRAM_CACHE="${PROJECT_BINARY_DIR}/cache")
# Kernel source defines short macros, and must have no product fused into an addition.
set_source_files_properties(tensor/math_unit_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -ffp-contract=off)
add_subdirectory(fixtures)
add_subdirectory(stand_ins)
add_subdirectory(plugins/khronos)

include(register.cmake)

yoke_add_catch_tests(yoke_tests "~[device]")
yoke_add_catch_tests(yoke_unit_tests "")
# These run again with each process as a host.
yoke_add_catch_tests(yoke_tests "[over UCX]" PREFIX "over UCX: " ENVIRONMENT TEST_OVER_UCX=1
                     LABEL "full under sanitizers")
# On sim these have the device backend by default.
yoke_add_catch_tests(yoke_tests "[both backends]" PREFIX "on the host backend: "
                     ENVIRONMENT YOKE_BACKEND=host LABEL "full under TSan")

# The [device] tests run on each of these, so that every default and every hook has its turn.
function(test_on name label device)
  set(test "every device test on ${name}")
  add_test(NAME ${test} COMMAND yoke_tests "[device]")
  set(variables TEST_DEVICE=${device} YOKE_PLUGIN_PATH=$<TARGET_FILE_DIR:yoke_minimal> ${ARGN})
  set_tests_properties(${test} PROPERTIES TIMEOUT 600 ENVIRONMENT "${variables}"
                       SKIP_REGULAR_EXPRESSION "TEST SKIPPED")
  if(label IN_LIST full_labels)
    set_tests_properties(${test} PROPERTIES LABELS full)
  endif()
endfunction()
test_on(cpu "full under TSan" cpu)
test_on("the minimal plugin" "full under TSan" minimal)
test_on(sim "full under sanitizers" sim)
test_on("sim under YOKE_VALIDATE" "" sim YOKE_VALIDATE=1 YOKE_SIM_SEED=1)
test_on("sim without signals or f64" "full under sanitizers" sim
        YOKE_SIM_DISABLE=signals,f64,pinned YOKE_SIM_SEED=2 YOKE_BACKEND=host)
test_on("a serial sim without kernels" "full under TSan" sim YOKE_SIM_THREADS=serial YOKE_SIM_SEED=3
        YOKE_SIM_DISABLE=kernels,generator,registration,peers)
test_on("a sim with one thread and only handles" "" sim YOKE_SIM_THREADS=one YOKE_SIM_SEED=4
        YOKE_SIM_DISABLE=addresses,pinned,registration,memory_use YOKE_VALIDATE=1)
test_on("sim without streams" "" sim YOKE_SIM_DISABLE=streams,lookup,sharing)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  yoke_add_python_tests(${script})
endforeach()
