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

add_subdirectory(panels)
add_subdirectory(window)
add_subdirectory(capture)
