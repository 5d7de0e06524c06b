find_package(draco REQUIRED)

flounce_add_tests(assets
  SOURCES assimp/formats_test.cpp assimp/hierarchy_test.cpp clips/foot_planting_test.cpp
          clips/humanoids_test.cpp clips/retarget_test.cpp clips/same_names_test.cpp
          gltf/gltf_test.cpp puppet.cpp vrm/vrm_test.cpp
  LIBRARIES flounce::assets draco::draco)
add_subdirectory(mmd)

# Debian's NumPy belongs to /usr/bin/python3, which may not be first on the PATH.
find_program(FLOUNCE_SAMPLE_PYTHON python3 HINTS /usr/bin)
add_test(NAME Samples.MatchTheirGenerator
  COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m make_samples --check
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools)
set_tests_properties(Samples.MatchTheirGenerator PROPERTIES
  LABELS assets SKIP_REGULAR_EXPRESSION "No module named 'numpy'")
