find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy>=1.0.3)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium>=1.0.12)
# PMIx is loaded at run time, so only its header is needed here.
pkg_check_modules(PMIX QUIET pmix)
find_path(PMIX_HEADER_DIR pmix.h HINTS ${PMIX_INCLUDE_DIRS} REQUIRED)

# What every layer compiles with.
add_library(yoke_internal INTERFACE)
target_include_directories(yoke_internal INTERFACE . include
                           ${PROJECT_SOURCE_DIR}/hooks_interface/include)
target_compile_definitions(yoke_internal INTERFACE YOKE_VERSION="${PROJECT_VERSION}" YOKE_CONTRACTION_IS_OFF)
target_link_libraries(yoke_internal INTERFACE fmt::fmt tsl::robin_map Threads::Threads)

function(yoke_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The layers that hold no state of the process. The command and the tests link their own copy.
yoke_sources(stateless_sources base os kernels device random bootstrap)
add_library(yoke_stateless STATIC ${stateless_sources})
target_link_libraries(yoke_stateless PUBLIC yoke_internal PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::HIGHWAY ${CMAKE_DL_LIBS})
target_include_directories(yoke_stateless SYSTEM PRIVATE ${PMIX_HEADER_DIR})

# Hardly a processor has SSSE3 without SSE4, and each target is slow to compile, above all when ASan
# guards the scope of every vector.
set(vector_sources kernels/kernel_table.cpp kernels/random_fill.cpp)
set_source_files_properties(${vector_sources} PROPERTIES
                            COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)
if(YOKE_SANITIZE)
  set_source_files_properties(${vector_sources} kernels/reduce.cpp kernels/reduce_by_element.cpp
                              PROPERTIES COMPILE_OPTIONS -O1)
endif()
if(YOKE_SANITIZE MATCHES address)
  # Clang takes minutes over these checks of pointers, and ASan catches a bad access all the same.
  set_property(SOURCE ${vector_sources} APPEND PROPERTY COMPILE_OPTIONS
               -fno-sanitize=null,object-size -fno-sanitize-address-use-after-scope)
endif()

yoke_sources(library_sources memory program runtime topology transport transport/* membership p2p
             collective collective/* communicator plan training)
add_library(yoke_objects OBJECT ${library_sources})
set(hooks ${PROJECT_SOURCE_DIR}/hooks_interface/include/yoke)
yoke_embed(yoke_objects yoke_random_source ON ${CMAKE_CURRENT_SOURCE_DIR}/tensor/source/dialect.h ${hooks}/codes.h
           ${hooks}/element.h ${hooks}/random.h ${CMAKE_CURRENT_SOURCE_DIR}/program/random_kernel.h)
set(kernel ${CMAKE_CURRENT_SOURCE_DIR}/collective/device)
yoke_embed(yoke_objects yoke_collective_source ON ${CMAKE_CURRENT_SOURCE_DIR}/tensor/source/dialect.h
           ${hooks}/codes.h ${hooks}/element.h ${kernel}/layout.h ${kernel}/data.h ${kernel}/flags.h
           ${kernel}/kernel.h)
set(dependencies yoke_internal nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::HIGHWAY
                 PkgConfig::SODIUM ${CMAKE_DL_LIBS})
target_link_libraries(yoke_objects PRIVATE ${dependencies})
add_library(yoke SHARED $<TARGET_OBJECTS:yoke_objects> $<TARGET_OBJECTS:yoke_stateless>)
add_library(yoke::yoke ALIAS yoke)
target_link_libraries(yoke PRIVATE ${dependencies})
# The same code for programs that test or simulate its parts, whose symbols libyoke hides.
add_library(yoke_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:yoke_objects>)
target_link_libraries(yoke_static PUBLIC yoke_stateless PRIVATE ${dependencies})
# UCX is loaded at run time, so only its headers are needed here.
option(YOKE_WITH_UCX "Let ranks be on several hosts, if UCX's headers are found" ON)
if(YOKE_WITH_UCX)
  pkg_check_modules(UCX ucx>=1.12)
endif()
if(YOKE_WITH_UCX AND UCX_FOUND)
  target_include_directories(yoke_objects SYSTEM PRIVATE ${UCX_INCLUDE_DIRS})
  set_source_files_properties(transport/net/ucx.cpp transport/net/ucx_library.cpp
                              PROPERTIES COMPILE_DEFINITIONS YOKE_HAS_UCX=1)
else()
  message(NOTICE "Building without UCX: all ranks of a job must be on one host")
endif()
target_include_directories(yoke INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/hooks_interface/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(yoke PUBLIC cxx_std_20)
# Its threads outlive a dlclose, so it is never unloaded.
target_link_options(yoke PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libyoke.map)
set_target_properties(yoke PROPERTIES SOVERSION 0 INSTALL_RPATH_USE_LINK_PATH ON)
# In a wheel each link would become a copy.
if(NOT SKBUILD)
  set_target_properties(yoke PROPERTIES VERSION ${PROJECT_VERSION})
endif()
install(TARGETS yoke EXPORT yoke)
install(DIRECTORY include/yoke TYPE INCLUDE)

find_package(CLI11 REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.5)

set(samples ${PROJECT_SOURCE_DIR}/samples)
file(READ ${samples}/minimal_plugin/minimal.c sample_in_c)
file(READ ${samples}/cpp_plugin/minimal.cpp sample_in_cpp)
configure_file(cli/new/samples.hpp.in generated/cli/new/samples.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${samples}/minimal_plugin/minimal.c ${samples}/cpp_plugin/minimal.cpp)

yoke_sources(command_sources conformance conformance/* cli cli/*)
add_executable(yoke_command ${command_sources})
target_link_libraries(yoke_command PRIVATE yoke yoke_stateless CLI11::CLI11
                      nlohmann_json::nlohmann_json PkgConfig::HWLOC)
target_include_directories(yoke_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# Nothing in the command is hot, and its libraries are slow to optimise.
target_compile_options(yoke_command PRIVATE $<IF:$<CONFIG:Debug,Sanitize>,-O0,-O1>)
file(RELATIVE_PATH library_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(yoke_command PROPERTIES OUTPUT_NAME yoke INSTALL_RPATH_USE_LINK_PATH ON
                      INSTALL_RPATH $ORIGIN/${library_from_command})
install(TARGETS yoke_command)

# A library that no symbol is taken from, such as libhwy 1.0.3, must not slow every start.
target_link_options(yoke PRIVATE LINKER:--as-needed)
target_link_options(yoke_command PRIVATE LINKER:--as-needed)
