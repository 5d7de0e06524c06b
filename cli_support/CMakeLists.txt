find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# What the command lines of flounce and flounce-editor share.
add_library(flounce_cli_support STATIC
  console.cpp live_take.cpp outputs.cpp samples.cpp threads.cpp tracker_text.cpp)
flounce_configure_target(flounce_cli_support)
flounce_add_platform(flounce_cli_support process)
target_include_directories(flounce_cli_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(flounce_cli_support
  PUBLIC flounce::stage CLI11::CLI11 FastFloat::fast_float fmt::fmt
  PRIVATE TBB::tbb Threads::Threads)
