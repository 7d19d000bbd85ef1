# yoke_plugin(NAME FOLDER SOURCE...) builds FOLDER/libyoke_NAME.so, as the target yoke_NAME, against
# the hooks interface alone.
function(yoke_plugin name folder)
  add_library(yoke_${name} MODULE ${ARGN})
  target_link_libraries(yoke_${name} PRIVATE yoke::hooks)
  target_compile_definitions(yoke_${name} PRIVATE YOKE_VERSION="${PROJECT_VERSION}")
  set_target_properties(yoke_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()

# A plugin that is installed beside the library.
function(yoke_shipped_plugin name)
  yoke_plugin(${name} ${PROJECT_BINARY_DIR}/lib/yoke ${ARGN})
  install(TARGETS yoke_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/yoke)
endfunction()
