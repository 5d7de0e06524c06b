# SSSE3 and AVX3_DL add nothing for floats. SVE and RVV vectors have no size, so no struct can hold
# one; those CPUs use NEON or plain code. That has one lane: Clang takes minutes over four.
add_library(flounce_simd INTERFACE IMPORTED GLOBAL)
target_link_libraries(flounce_simd INTERFACE hwy::hwy)
target_compile_definitions(flounce_simd INTERFACE HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_link_libraries(flounce_core PRIVATE $<BUILD_INTERFACE:flounce_simd>)

# GCC copies a struct of vectors 16 bytes at a time, and the wider load that follows must then wait.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mmove-max=512 FLOUNCE_HAS_MOVE_MAX)
if(FLOUNCE_HAS_MOVE_MAX)
  target_compile_options(flounce_core PRIVATE -mmove-max=512
                         $<$<VERSION_LESS:$<CXX_COMPILER_VERSION>,16>:-mstore-max=512>)
endif()
