find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)

flounce_add_tests(assets
  SOURCES assimp/formats_test.cpp assimp/hierarchy_test.cpp
          clips/arm_spacing_test.cpp clips/foot_planting_test.cpp
          clips/humanoids_test.cpp clips/retarget_test.cpp clips/same_names_test.cpp
          fbx/fbx_files.cpp fbx/fbx_test.cpp gltf/gltf_test.cpp gltf/gltf_tools_test.cpp
          memory_test.cpp puppet.cpp vrm/vrm_motion_test.cpp vrm/vrm_test.cpp
  LIBRARIES flounce::assets assimp::assimp draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB)
add_subdirectory(mmd)

# Debian's NumPy belongs to /usr/bin/python3, which may not be first on the PATH.
find_program(FLOUNCE_SAMPLE_PYTHON python3 HINTS /usr/bin)
add_test(NAME Samples.MatchTheirGenerator
  COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m make_samples --check
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools)
set_tests_properties(Samples.MatchTheirGenerator PROPERTIES
  LABELS assets SKIP_REGULAR_EXPRESSION "No module named 'numpy'")
