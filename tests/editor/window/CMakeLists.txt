add_executable(test_window
  cloth_test.cpp driver.cpp export_test.cpp fit_test.cpp look_test.cpp motion_test.cpp
  paint_test.cpp stage_test.cpp start_test.cpp strands_test.cpp stress_test.cpp window_test.cpp)
if(FLOUNCE_WITH_OSCPACK)
  target_sources(test_window PRIVATE tracker_test.cpp)
  target_link_libraries(test_window PRIVATE flounce_oscpack)
endif()
flounce_configure_target(test_window)
target_compile_options(test_window PRIVATE ${light_optimisation})
target_link_libraries(test_window PRIVATE flounce_test_support flounce_editor_window Qt6::Test)
set_target_properties(test_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_program(XVFB_RUN xvfb-run)
if(NOT XVFB_RUN)
  message(STATUS "xvfb-run was not found, so the editor's window will not be tested")
  return()
endif()

set(built_rig FLOUNCE_PENDULUM_RIG=${CMAKE_CURRENT_BINARY_DIR}/built.rig.json)
add_test(NAME Editor.Window
  COMMAND ${XVFB_RUN} --auto-servernum --auth-file ${CMAKE_CURRENT_BINARY_DIR}/Xauthority
          "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:test_window>)
set_tests_properties(Editor.Window PROPERTIES
  LABELS editor FIXTURES_SETUP built_pendulum RESOURCE_LOCK xvfb TIMEOUT 600
  ENVIRONMENT "${built_rig};${display_environment}")

add_test(NAME Editor.BuiltPendulumPassesItsRegression
  COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m unittest samples.Pendulum
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/regression)
set_tests_properties(Editor.BuiltPendulumPassesItsRegression PROPERTIES
  LABELS editor FIXTURES_REQUIRED built_pendulum
  ENVIRONMENT "${built_rig};FLOUNCE=${PROJECT_BINARY_DIR}/bin/flounce")
