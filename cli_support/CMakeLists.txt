find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_path(FLOUNCE_WHEREAMI_INCLUDE_DIR whereami.h REQUIRED)
find_library(FLOUNCE_WHEREAMI_LIBRARY whereami REQUIRED)

# What the command lines of flounce and flounce-editor share.
add_library(flounce_cli_support STATIC
  console.cpp live_take.cpp outputs.cpp samples.cpp tracker_text.cpp)
flounce_configure_target(flounce_cli_support)
target_include_directories(flounce_cli_support PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(flounce_cli_support SYSTEM PRIVATE ${FLOUNCE_WHEREAMI_INCLUDE_DIR})
target_link_libraries(flounce_cli_support
  PUBLIC flounce::stage CLI11::CLI11 FastFloat::fast_float fmt::fmt
  PRIVATE Threads::Threads ${FLOUNCE_WHEREAMI_LIBRARY})
