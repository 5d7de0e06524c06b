flounce_add_editor_library(capture
  aim.cpp background.cpp capture.cpp film.cpp framing.cpp saving.cpp signature.cpp studio.cpp)
target_link_libraries(flounce_editor_capture
  PUBLIC flounce_editor_renderer PRIVATE flounce_editor_document flounce_cli_support Qt6::OpenGL)
