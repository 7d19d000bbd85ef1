# Compiles for manylinux_2_28, with what scripts/wheel has installed beside its copy of the sources.
cmake_path(SET work NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
cmake_path(GET work PARENT_PATH work)

set(CMAKE_C_COMPILER ${work}/toolchain/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${work}/toolchain/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_PREFIX_PATH ${work}/toolchain ${work}/vendors)
set(ENV{PKG_CONFIG_LIBDIR} ${work}/toolchain/lib/pkgconfig)
# The vendors' runtimes are the system's. Its headers must not hide those of glibc 2.28.
set(CMAKE_LIBRARY_PATH /usr/lib/x86_64-linux-gnu)
set(CMAKE_IGNORE_PATH /usr/include)

set(CMAKE_C_FLAGS_INIT "-ffile-prefix-map=${work}/source/= -ffile-prefix-map=${work}/=")
# spdlog is compiled in, since another version in the process would have the same symbols.
set(CMAKE_CXX_FLAGS_INIT
    "${CMAKE_C_FLAGS_INIT} -USPDLOG_COMPILED_LIB -include ${CMAKE_CURRENT_LIST_DIR}/old_glibc.h")
set(flags "-L${work}/runtime -pthread -Wl,--as-needed,--gc-sections,--exclude-libs=libstdc++_nonshared.a")
set(CMAKE_EXE_LINKER_FLAGS_INIT "${flags},-rpath-link=${work}/toolchain/lib")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${flags},-z,defs")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "${flags}")
# These were libraries of their own until glibc 2.34.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "-ldl -lrt")
