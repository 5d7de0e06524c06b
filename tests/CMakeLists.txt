find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# The first Python on the path may be one without the system's modules.
function(flounce_has_jsonschema result python)
  execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(FLOUNCE_SCHEMA_PYTHON python3 PATHS /usr/bin VALIDATOR flounce_has_jsonschema)

# flounce_add_tests(<name> SOURCES ... [LIBRARIES ...] [LABEL <label>]) builds test_<name>.
# Its tests carry the label, which is the name by default, for `ctest -L`.
function(flounce_add_tests name)
  cmake_parse_arguments(ARG "" "LABEL" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT ARG_LABEL)
    set(ARG_LABEL ${name})
  endif()
  add_executable(test_${name} ${ARG_SOURCES})
  flounce_configure_target(test_${name})
  target_link_libraries(test_${name} PRIVATE flounce_test_support ${ARG_LIBRARIES})
  if(FLOUNCE_SOURCES)
    flounce_add_portable_test(${name})
    return()
  endif()
  target_compile_options(test_${name} PRIVATE ${light_optimisation})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${ARG_LABEL})
endfunction()

# A build for another platform runs only the tests that could tell it from this one.
if(FLOUNCE_SOURCES)
  add_subdirectory(platforms)
  add_subdirectory(c_api)
  return()
endif()

# Runs a program's tests again with the options of support/main.cpp, as one test named `test`.
function(flounce_repeat_tests name test)
  add_test(NAME ${test}.${name} COMMAND test_${name} --gtest_brief=1 ${ARGN})
  set_tests_properties(${test}.${name} PROPERTIES LABELS "${name};repeat" SKIP_RETURN_CODE 77)
endfunction()

add_test(NAME Folders.FollowTheArchitecturePage
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check_folders.py)

foreach(folder base simd io fields model rig collision environment layer bodies strands tissue cloth
               compile character properties threads)
  add_subdirectory(${folder})
endforeach()
if(FLOUNCE_BUILD_ASSETS AND FLOUNCE_WITH_ASSIMP)  # Many of these read BVH or OBJ.
  add_subdirectory(assets)
  add_subdirectory(autorig)
  add_subdirectory(bake)
  add_subdirectory(c_api)
  add_subdirectory(clipping)
  add_subdirectory(compatibility)
  add_subdirectory(embed)
  add_subdirectory(export)
  add_subdirectory(fit)
  add_subdirectory(outfits)
  add_subdirectory(particles)
  add_subdirectory(platforms)
  add_subdirectory(stage)
  add_subdirectory(stress)
  add_subdirectory(tracking)
  if(FLOUNCE_BUILD_TOOLS)
    add_subdirectory(cli)
    add_subdirectory(regression)
  endif()
endif()

# By default the tests run on the default solver, and on the widest target that the CPU has.
foreach(name environment layer bodies character mmd strands tissue cloth stage particles)
  if(TARGET test_${name})
    foreach(target scalar SSE4 AVX2)
      flounce_repeat_tests(${name} On_${target} --wide --target=${target}
                           --gtest_filter=-*HundredThousandFrames*:StockBullet.*)
    endforeach()
  endif()
endforeach()
foreach(name environment layer bodies character mmd strands tissue stage)
  if(TARGET test_${name})
    flounce_repeat_tests(${name} WideSolver --wide)
  endif()
endforeach()

if(TARGET flounce_editor_document)
  add_subdirectory(editor)
endif()
