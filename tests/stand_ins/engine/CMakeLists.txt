find_package(Threads REQUIRED)
add_library(stand_in_engine STATIC engine.cpp groups.cpp memory.cpp streams.cpp
            ${PROJECT_SOURCE_DIR}/plugins/common/arena.cpp)
target_include_directories(stand_in_engine PUBLIC .. ${PROJECT_SOURCE_DIR}/plugins
                           ${PROJECT_SOURCE_DIR}/hooks_interface/include)
target_link_libraries(stand_in_engine PUBLIC Threads::Threads)
target_compile_options(stand_in_engine PRIVATE -O1)
# It changes how the system's headers are read, so it must be compiled alone.
set_source_files_properties(groups.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
