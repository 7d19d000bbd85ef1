# Yoke's own kernels over strided tensors. They use the public API alone, and are linked into their
# users, so they are no part of libyoke's ABI.
find_package(fmt REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(yoke_tensor STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(yoke_tensor PUBLIC ..)
target_link_libraries(yoke_tensor PUBLIC yoke::yoke PRIVATE fmt::fmt)

set(hooks ${PROJECT_SOURCE_DIR}/hooks_interface/include/yoke)
set(source ${CMAKE_CURRENT_SOURCE_DIR}/source)
yoke_embed(yoke_tensor yoke_prelude_source ON ${source}/dialect.h ${hooks}/codes.h ${hooks}/element.h
           ${source}/math.h ${source}/elements.h ${source}/functions.h)
yoke_embed(yoke_tensor yoke_philox_source ON ${hooks}/random.h)
foreach(name special strided matmul)
  yoke_embed(yoke_tensor yoke_${name}_source ON ${source}/${name}.h)
endforeach()
