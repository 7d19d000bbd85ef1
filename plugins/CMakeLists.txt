include_directories(.)
yoke_shipped_plugin(cpu common/arena.cpp cpu/cpu.cpp)

find_package(Threads REQUIRED)
file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.cpp)
yoke_shipped_plugin(sim common/arena.cpp ${sim_sources})
target_link_libraries(yoke_sim PRIVATE Threads::Threads)
set_source_files_properties(sim/kernels.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<BOOL:${YOKE_SANITIZE}>:-O1>)
