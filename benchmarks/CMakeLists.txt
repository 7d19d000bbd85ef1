# Yoke's timers. benchmarks/run builds the peers'.
foreach(timer yoke_collective yoke_device yoke_failure yoke_footprint)
  add_executable(${timer} timers/${timer}.cpp)
  target_link_libraries(${timer} PRIVATE yoke::yoke)
  set_target_properties(${timer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
add_subdirectory(hardware)
