if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(CCACHE_PROGRAM ccache)
  if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base folder lets checkouts in different places share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE_PROGRAM})
  endif()
endif()

set(sanitized 0)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(sanitized 1)
endif()

# For code that is much of the build time and none of the run time.
if(NOT MSVC AND NOT EMSCRIPTEN)
  set(light_optimisation $<$<CONFIG:Release>:-O1>)
endif()

# Static libraries go into a shared one, except in WebAssembly, which that would make larger.
set(pic ON)
if(EMSCRIPTEN)
  set(pic OFF)
endif()

include(${PROJECT_SOURCE_DIR}/platform/sources.cmake)

# Gives one of our own targets its language level and warnings. Neither warnings nor code
# generation flags reach a host's code.
function(flounce_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ${pic})
  set_property(GLOBAL APPEND PROPERTY FLOUNCE_TARGETS ${target})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX=1 _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    # The sources are UTF-8, and 4068 is of GCC's pragmas for unrolling.
    target_compile_options(${target} PRIVATE
      /utf-8 /bigobj /EHsc /permissive- /Zc:__cplusplus /fp:precise /wd4068)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # These follow a host's flags on the command line, and so undo them: the checks for NaN need
    # IEEE arithmetic, and the sources need the GLM of its defaults.
    set(glm_settings ALIGNED_GENTYPES EXPLICIT_CTOR SINGLE_ONLY SWIZZLE XYZW_ONLY
                     INTRINSICS SSE2 SSE3 SSSE3 SSE41 SSE42 AVX AVX2 NEON)
    list(TRANSFORM glm_settings PREPEND -UGLM_FORCE_)
    target_compile_options(${target} PRIVATE -fno-fast-math -fno-math-errno ${glm_settings})
    # Only some CPUs have a fused multiply-add, and all must give the same results.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
      target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    target_compile_options(${target} PRIVATE -Wno-psabi)  # Notes on what changed in GCC 4.6.
    if(FLOUNCE_STRICT_WARNINGS)
      # Designated initialisers leave out members that keep their defaults.
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Werror
                             -Wno-missing-field-initializers -Wno-sign-conversion)
      if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT EMSCRIPTEN)
        # Clang 19 blames us for a call within libstdc++ 12's stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
      endif()
    endif()
  endif()
endfunction()

# flounce_add_library(<name> [SHARED]) declares flounce_<name> and its alias flounce::<name>; the
# folders under src add the sources. Put $<BUILD_INTERFACE:> round a private dependency that is only
# headers, so that users of the installed library do not need it.
function(flounce_add_library name)
  if(ARGN STREQUAL SHARED)
    add_library(flounce_${name} SHARED)
  else()
    add_library(flounce_${name} STATIC)
  endif()
  add_library(flounce::${name} ALIAS flounce_${name})
  set_target_properties(flounce_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT FLOUNCE_INSTALL)
    # A host builds only what it links.
    set_target_properties(flounce_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  flounce_configure_target(flounce_${name})
  target_include_directories(flounce_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src ${PROJECT_SOURCE_DIR})
endfunction()
