# 64-bit Windows, on MinGW-w64. The compiler is Clang, because GCC there cannot align AVX's vectors
# on the stack.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(triple x86_64-w64-mingw32)

# Debian has two GCCs for it, and Clang finds neither. This one has std::thread.
file(GLOB gcc /usr/lib/gcc/${triple}/*-posix)
set(headers ${gcc}/include/c++)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${headers} ${headers}/${triple} ${headers}/backward)
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -femulated-tls")  # As that libstdc++ was built.
set(link_flags "-static -pthread -L${gcc}")
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)
