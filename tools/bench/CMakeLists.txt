find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

find_package(Jolt CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/build/jolt)

# Jolt sets flags for the CPU that it was built for, which must reach no other code.
add_library(flounce_bench_jolt STATIC jolt_cape.cpp jolt_garments.cpp jolt_hair.cpp)
flounce_configure_target(flounce_bench_jolt)
target_include_directories(flounce_bench_jolt PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(flounce_bench_jolt PRIVATE flounce::core benchmark::benchmark)
if(Jolt_FOUND)
  target_link_libraries(flounce_bench_jolt PRIVATE Jolt::Jolt)
  # In a debug build its headers would call assertions that its library lacks.
  target_compile_definitions(flounce_bench_jolt PRIVATE FLOUNCE_HAS_JOLT JPH_NO_DEBUG)
  # Its package gives a Release host definitions that its Distribution library was not built with.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(configurations STREQUAL DISTRIBUTION)
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  endif()
endif()

add_executable(flounce-bench
  cape_bench.cpp
  crowd_bench.cpp
  dancer.cpp
  frames.cpp
  hair_bench.cpp
  node_peer.cpp
  strand_bench.cpp
  tissue_bench.cpp)
flounce_configure_target(flounce-bench)
target_compile_definitions(flounce-bench PRIVATE FLOUNCE_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                                                 FLOUNCE_BENCH_BUILD_DIR="${CMAKE_CURRENT_BINARY_DIR}")
# A benchmark may time one layer by itself, so it sees the library's own headers.
target_include_directories(flounce-bench PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(flounce-bench
  PRIVATE flounce_bench_jolt flounce_stock_bullet flounce::core ${BULLET_SOFTBODY_LIBRARY}
          flounce_bullet fmt::fmt hwy::hwy TBB::tbb benchmark::benchmark_main)
if(TARGET flounce::stage)
  target_sources(flounce-bench PRIVATE
    avatar_bench.cpp garment_bench.cpp real_dance.cpp snow_bench.cpp strand_avatar_bench.cpp)
  target_link_libraries(flounce-bench PRIVATE flounce::stage)
endif()
