# Libraries that stand in for vendors' runtimes, so that plugins run without their hardware.
if(YOKE_SANITIZE)
  return()
endif()
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
