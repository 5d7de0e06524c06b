# WebAssembly, by Emscripten. tools/toolchains.sh sets its place.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions -fno-c++-static-destructors")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)  # A link would first build a second C library.
