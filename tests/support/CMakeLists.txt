add_library(flounce_test_support STATIC files.cpp layered_rig.cpp main.cpp player.cpp rigs.cpp)
flounce_configure_target(flounce_test_support)
target_include_directories(flounce_test_support
  PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/runtime/src ${PROJECT_SOURCE_DIR})
target_link_libraries(flounce_test_support PUBLIC flounce::core GTest::gmock PRIVATE flounce_simd)
# A program with a main of its own must not be given this one with the rest.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(files.cpp PROPERTIES
  COMPILE_DEFINITIONS FLOUNCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Apart from the rest, so that only tests which count allocations have operator new replaced.
add_library(flounce_test_allocations OBJECT allocations.cpp)
flounce_configure_target(flounce_test_allocations)
target_include_directories(flounce_test_allocations PUBLIC ${PROJECT_SOURCE_DIR}/tests)
