find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)

add_executable(flounce_cli
  autorig.cpp bake.cpp check.cpp clipping_table.cpp export.cpp fit.cpp glb_output.cpp import.cpp
  inspect.cpp json_output.cpp main.cpp progress_bar.cpp report.cpp rig_output.cpp run.cpp
  simulate.cpp transfer.cpp trials.cpp verbose.cpp view.cpp)
flounce_configure_target(flounce_cli)
set_target_properties(flounce_cli PROPERTIES OUTPUT_NAME flounce)
target_link_libraries(flounce_cli PRIVATE
  flounce_cli_support fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS FLOUNCE_VERSION="${PROJECT_VERSION}")
# These are most of the program's build time and none of its run time.
set_source_files_properties(json_output.cpp main.cpp verbose.cpp PROPERTIES
  COMPILE_OPTIONS "${light_optimisation}")
