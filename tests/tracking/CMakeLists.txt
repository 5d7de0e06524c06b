add_library(flounce_test_figures STATIC figures.cpp ../assets/puppet.cpp ../assets/mmd/mmd_files.cpp)
flounce_configure_target(flounce_test_figures)
target_compile_options(flounce_test_figures PRIVATE ${light_optimisation})
target_link_libraries(flounce_test_figures PUBLIC flounce_test_support flounce::stage)

flounce_add_tests(tracking
  SOURCES humanoid_test.cpp pose_track_test.cpp
  LIBRARIES flounce::c flounce_test_figures flounce_test_allocations)
if(NOT FLOUNCE_WITH_OSCPACK)
  return()
endif()
target_sources(test_tracking PRIVATE c_api_test.cpp vmc_test.cpp)
target_link_libraries(test_tracking PRIVATE flounce_oscpack)

add_executable(test_write_figures write_figures.cpp)
target_link_libraries(test_write_figures PRIVATE flounce_test_figures)
add_executable(test_steady_host steady_host.c count_malloc.c)
target_link_libraries(test_steady_host PRIVATE flounce::c m)
add_executable(test_live_host ${PROJECT_SOURCE_DIR}/samples/embed/live/main.c count_malloc.c watch_frames.c)
target_link_libraries(test_live_host PRIVATE flounce::c m)
target_link_options(test_live_host PRIVATE LINKER:--wrap=flounce_share_colliders)
foreach(target test_write_figures test_steady_host test_live_host)
  flounce_configure_target(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

add_test(NAME Tracking.WriteFigures COMMAND test_write_figures)
set_tests_properties(Tracking.WriteFigures PROPERTIES LABELS tracking FIXTURES_SETUP figures)
foreach(model ${PROJECT_SOURCE_DIR}/samples/belle/belle.vrm mmd.pmx)
  cmake_path(GET model STEM name)
  add_test(NAME Tracking.SteadyHostInC.${name} COMMAND test_steady_host ${model})
  # A sanitizer has a malloc of its own.
  set_tests_properties(Tracking.SteadyHostInC.${name} PROPERTIES
    LABELS tracking FIXTURES_REQUIRED figures DISABLED ${sanitized})
endforeach()

if(FLOUNCE_BUILD_TOOLS)
  set(environment FLOUNCE=${PROJECT_BINARY_DIR}/bin/flounce
      LIVE_HOST=$<TARGET_FILE:test_live_host>
      WRITE_FIGURES=$<TARGET_FILE:test_write_figures> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/regression)
  foreach(case Figures RealAvatars Commands SampleHost)
    add_test(NAME Tracking.OverLoopback.${case}
      COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m unittest over_loopback.${case}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(Tracking.OverLoopback.${case} PROPERTIES
      LABELS tracking ENVIRONMENT "${environment}" TIMEOUT 300
      SKIP_REGULAR_EXPRESSION "OK \\(skipped=|No module named 'numpy'")
  endforeach()
  set_tests_properties(Tracking.OverLoopback.SampleHost PROPERTIES DISABLED ${sanitized})
endif()
