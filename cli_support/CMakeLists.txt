find_package(CLI11 REQUIRED)

# What the command lines of flounce and flounce-editor share.
add_library(flounce_cli_support STATIC console.cpp outputs.cpp samples.cpp)
flounce_configure_target(flounce_cli_support)
target_include_directories(flounce_cli_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(flounce_cli_support PUBLIC flounce::stage CLI11::CLI11)
