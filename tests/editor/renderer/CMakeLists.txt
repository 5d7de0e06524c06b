flounce_add_tests(drawing LABEL editor SOURCES drawing_test.cpp scenery_test.cpp
                  LIBRARIES flounce_editor_capture)

# One program and one display for all the tests that draw, since each display takes a while to start.
add_executable(test_pictures
  capture_test.cpp outline_test.cpp pictures.cpp renderer_test.cpp shading_test.cpp)
flounce_configure_target(test_pictures)
target_compile_options(test_pictures PRIVATE ${light_optimisation})
target_compile_definitions(test_pictures PRIVATE FLOUNCE_PROGRAM="$<TARGET_FILE:flounce_cli>")
target_link_libraries(test_pictures PRIVATE
  flounce_test_support flounce_editor_capture PkgConfig::EDITOR_GRAPHICS Qt6::OpenGL)
set_target_properties(test_pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_pictures flounce_cli flounce-editor)

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
  add_test(NAME Editor.Pictures COMMAND ${XVFB_RUN} --auto-servernum
    --auth-file ${CMAKE_CURRENT_BINARY_DIR}/Xauthority $<TARGET_FILE:test_pictures>)
  set_tests_properties(Editor.Pictures PROPERTIES
    LABELS editor ENVIRONMENT "${display_environment}" RESOURCE_LOCK xvfb)
else()
  message(STATUS "xvfb-run was not found, so the editor's pictures will not be tested")
endif()
