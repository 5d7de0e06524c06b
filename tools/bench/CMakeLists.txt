find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

add_executable(flounce-bench
  crowd_bench.cpp
  dancer.cpp
  frames.cpp
  hair_bench.cpp
  stock_bullet.cpp
  strand_bench.cpp
  tissue_bench.cpp)
flounce_configure_target(flounce-bench)
target_compile_definitions(flounce-bench PRIVATE FLOUNCE_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
# A benchmark may time one layer by itself, so it sees the library's own headers.
target_include_directories(flounce-bench PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(flounce-bench
  PRIVATE flounce::core flounce_bullet hwy::hwy TBB::tbb benchmark::benchmark_main)
