include_directories(.)
yoke_shipped_plugin(cpu common/arena.cpp cpu/cpu.cpp cpu/pinned_pages.cpp cpu/shared_heap.cpp)
# A project that builds only what it links gets a device all the same.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_dependencies(yoke yoke_cpu)
endif()

find_package(Threads REQUIRED)
file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.cpp)
yoke_shipped_plugin(sim common/arena.cpp common/links.cpp ${sim_sources})
target_link_libraries(yoke_sim PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
if(YOKE_SANITIZE)
  set_source_files_properties(sim/kernels.cpp sim/library.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()

# Each vendor's plugin looks for its own toolkit.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
