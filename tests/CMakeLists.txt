find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# flounce_add_tests(<name> SOURCES ... [LIBRARIES ...] [LABEL <label>]) builds test_<name>.
# Its tests carry the label, which is the name by default, for `ctest -L`.
function(flounce_add_tests name)
  cmake_parse_arguments(ARG "" "LABEL" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT ARG_LABEL)
    set(ARG_LABEL ${name})
  endif()
  add_executable(test_${name} ${ARG_SOURCES})
  flounce_configure_target(test_${name})
  # Test code is most of the build time and none of the run time.
  target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(test_${name} PRIVATE flounce_test_support ${ARG_LIBRARIES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${ARG_LABEL})
endfunction()

foreach(folder model rig compile environment bodies strands tissue cloth character loading)
  add_subdirectory(${folder})
endforeach()
if(FLOUNCE_BUILD_ASSETS)
  add_subdirectory(assets)
  add_subdirectory(autorig)
  add_subdirectory(bake)
  add_subdirectory(mmd)
  add_subdirectory(stage)
  if(FLOUNCE_BUILD_TOOLS)
    add_subdirectory(cli)
    add_subdirectory(regression)
  endif()
endif()
if(TARGET flounce_editor_document)
  add_subdirectory(editor)
endif()
