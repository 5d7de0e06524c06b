# Declares one part of the editor; its folder adds the sources.
function(flounce_add_editor_library name)
  add_library(flounce_editor_${name} STATIC ${ARGN})
  flounce_configure_target(flounce_editor_${name})
  target_include_directories(flounce_editor_${name} PUBLIC ${PROJECT_SOURCE_DIR}/editor)
  target_link_libraries(flounce_editor_${name} PUBLIC flounce::stage)
endfunction()

# These three know nothing of Qt.
add_subdirectory(document)
add_subdirectory(session)
add_subdirectory(renderer)

add_subdirectory(workspace)
add_subdirectory(capture)
add_subdirectory(panels)
add_subdirectory(window)
add_subdirectory(viewport)  # In the window's library.

add_executable(flounce-editor main.cpp)
flounce_configure_target(flounce-editor)
target_compile_definitions(flounce-editor PRIVATE FLOUNCE_VERSION="${PROJECT_VERSION}")
# CLI11 is most of this file's build time and none of its run time.
target_compile_options(flounce-editor PRIVATE ${light_optimisation})
target_link_libraries(flounce-editor PRIVATE
  flounce_editor_capture flounce_editor_window flounce_cli_support Qt6::Widgets)
