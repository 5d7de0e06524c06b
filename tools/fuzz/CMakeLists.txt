# tools/fuzz/run builds these with Clang. Any other build only lists them, for the linter.
find_package(meshoptimizer REQUIRED)
add_library(flounce_fuzz_targets OBJECT EXCLUDE_FROM_ALL
  doll.cpp glb_parts.cpp main.cpp mutators.cpp seeds.cpp snapshot_target.cpp targets.cpp
  vmc_target.cpp)
flounce_configure_target(flounce_fuzz_targets)
target_include_directories(flounce_fuzz_targets
  PUBLIC ${PROJECT_SOURCE_DIR}/runtime/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(flounce_fuzz_targets
  PUBLIC flounce::stage meshoptimizer::meshoptimizer $<TARGET_NAME_IF_EXISTS:flounce_oscpack>)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  find_package(GTest REQUIRED)
  set(tests ${PROJECT_SOURCE_DIR}/tests)
  add_executable(flounce_fuzz
    ${tests}/assets/fbx/fbx_files.cpp ${tests}/assets/puppet.cpp
    ${tests}/assets/mmd/mmd_files.cpp ${tests}/support/files.cpp ${tests}/tracking/figures.cpp)
  target_compile_definitions(flounce_fuzz PRIVATE FLOUNCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(flounce_fuzz PRIVATE flounce_fuzz_targets GTest::gmock)
  target_link_options(flounce_fuzz PRIVATE -fsanitize=fuzzer)
  # Only the library's coverage should guide the search.
  foreach(target flounce_fuzz flounce_fuzz_targets)
    target_compile_options(${target} PRIVATE -O0 -fno-sanitize=fuzzer-no-link,undefined)
  endforeach()
endif()
