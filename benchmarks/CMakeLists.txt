# Yoke's timers. benchmarks/run builds the peers'.
foreach(timer yoke_backend yoke_collective yoke_device yoke_failure yoke_footprint yoke_restart
              yoke_idle yoke_message_load yoke_scale yoke_stream_load yoke_training)
  add_executable(${timer} timers/${timer}.cpp)
  target_link_libraries(${timer} PRIVATE yoke::yoke)
  set_target_properties(${timer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_include_directories(yoke_backend PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_include_directories(yoke_training PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
add_executable(simulate timers/simulate.cpp)
target_link_libraries(simulate PRIVATE yoke_static)
set_target_properties(simulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(hardware)
