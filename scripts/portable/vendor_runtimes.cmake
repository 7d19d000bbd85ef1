# Gives each vendor's plugin vendor_runtime.c, which explains itself.
set(YOKE_PORTABLE_FOLDER ${CMAKE_CURRENT_LIST_DIR})

# yoke_open_runtime(PLUGIN LIBRARY FOLDER...) has the plugin look for the library in those folders
# too. The linker finds every function in the plugin itself, so it records no need of the library.
function(yoke_open_runtime plugin library)
  set(target yoke_${plugin})
  if(NOT TARGET ${target})
    return()
  endif()
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*SONAME +([^\n]+).*" "\\1" soname "${headers}")
  execute_process(COMMAND ${CMAKE_NM} --dynamic ${library} OUTPUT_VARIABLE symbols
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " T _*(cuda|hip|ze|cl)[A-Za-z0-9_]+" functions "${symbols}")
  list(REMOVE_DUPLICATES functions)
  list(TRANSFORM functions REPLACE "^ T " "import ")
  list(JOIN functions "\n" functions)
  set(imports ${CMAKE_BINARY_DIR}/${plugin}_imports.s)
  file(CONFIGURE OUTPUT ${imports} CONTENT "${functions}\n")

  # ccache doesn't see into the assembler's includes, so their hash is part of the command.
  string(MD5 hash "${functions}")
  add_library(${plugin}_runtime OBJECT ${YOKE_PORTABLE_FOLDER}/vendor_runtime.c)
  target_compile_definitions(${plugin}_runtime PRIVATE _GNU_SOURCE RUNTIME="${soname}"
                             IMPORTS="${imports}" IMPORTS_HASH=${hash})
  target_link_libraries(${plugin}_runtime PRIVATE yoke::hooks)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${plugin}_runtime>)
  foreach(holder ${target} ${plugin}_shared)
    if(TARGET ${holder})
      target_compile_definitions(${holder} PRIVATE yoke_plugin_entry=yoke_linked_entry)
    endif()
  endforeach()
  target_link_options(${target} PRIVATE LINKER:--wrap=dlsym,-z,start-stop-gc,-z,defs)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${ARGN}" INSTALL_RPATH_USE_LINK_PATH OFF)
endfunction()

function(yoke_open_runtimes)
  # pip puts the runtime that PyTorch brings into one of these.
  set(wheels $ORIGIN/../../../nvidia)
  yoke_open_runtime(cuda "${CUDA_cudart_LIBRARY}" ${wheels}/cu13/lib ${wheels}/cuda_runtime/lib
                    /usr/local/cuda/lib64)
  yoke_open_runtime(hip "${YOKE_HIP_RUNTIME}" /opt/rocm/lib)
  yoke_open_runtime(level_zero "${YOKE_LEVEL_ZERO_LOADER}")
  yoke_open_runtime(opencl "${OpenCL_LIBRARY}")
endfunction()
