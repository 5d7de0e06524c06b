flounce_add_tests(embed SOURCES axes_test.cpp manual_test.cpp)

# The sample hosts are built here too, for our warnings and for lint. tools/test_embedding builds
# them as a user would.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(sanitized)
  set(PYTHON OFF)
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/samples/embed hosts)
foreach(host avatar_host skeleton_host c_host live_host)
  flounce_configure_target(${host})
endforeach()

# A host's own flags and GLM settings either work or are refused.
add_executable(fast_math_host host_settings.cpp)
target_link_libraries(fast_math_host PRIVATE flounce::core)
target_compile_options(fast_math_host PRIVATE -O2 -ffast-math)
target_link_options(fast_math_host PRIVATE -ffast-math)
target_compile_definitions(fast_math_host PRIVATE
  GLM_FORCE_INTRINSICS GLM_FORCE_ALIGNED_GENTYPES GLM_FORCE_LEFT_HANDED GLM_FORCE_DEPTH_ZERO_TO_ONE
  GLM_FORCE_PRECISION_LOWP_FLOAT GLM_FORCE_EXPLICIT_CTOR)
add_test(NAME HostSettings.FastMathAndIntrinsicsWork COMMAND fast_math_host)
set_tests_properties(HostSettings.FastMathAndIntrinsicsWork PROPERTIES LABELS embed)

# Parses a file with the flags that follow. The compiler must say `refusal`, or with "" must pass.
function(flounce_parse_test name file refusal)
  set(folders ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_SOURCE_DIR}/runtime/src)
  list(TRANSFORM folders PREPEND -I)
  add_test(NAME HostSettings.${name} COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CXX_COMPILER} -std=gnu++20 -fsyntax-only ${folders}
            "-idirafter$<JOIN:$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>,;-idirafter>"
            ${ARGN} -x c++ ${PROJECT_SOURCE_DIR}/runtime/${file})
  set_tests_properties(HostSettings.${name} PROPERTIES LABELS embed)
  if(refusal)
    set_tests_properties(HostSettings.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${refusal}")
  endif()
endfunction()

find_package(glm REQUIRED)
set(header include/flounce/transform.hpp)
foreach(setting QUAT_DATA_WXYZ QUAT_DATA_XYZW DEFAULT_ALIGNED_GENTYPES SIZE_T_LENGTH CTOR_INIT SWIZZLE)
  flounce_parse_test(Refuses.${setting} ${header} "error[^\n]*used with GLM_FORCE_${setting}"
                     -DGLM_FORCE_${setting} -DGLM_FORCE_INTRINSICS)
endforeach()
flounce_parse_test(Refuses.FastMathUnoptimised ${header} "error[^\n]*-ffast-math" -O0 -ffast-math)

# A host's CMAKE_CXX_FLAGS reach Flounce's own sources, ahead of the target's options.
foreach(flag fast-math finite-math-only)
  flounce_parse_test(SourcesRefuse.${flag} src/base/transform.cpp "need -fno-fast-math"
                     -O1 -f${flag})
  flounce_parse_test(TargetsUndo.${flag} src/base/transform.cpp ""
                     -f${flag} -DGLM_FORCE_INTRINSICS -DGLM_FORCE_SWIZZLE -DGLM_FORCE_EXPLICIT_CTOR
                     "$<TARGET_PROPERTY:flounce_core,COMPILE_OPTIONS>")
endforeach()
