flounce_add_editor_library(window
  ../viewport/clicks.cpp
  ../viewport/gestures.cpp
  ../viewport/viewport.cpp
  ../viewport/viewport.hpp
  dialogs.cpp
  export_dialog.cpp
  file_keeper.cpp
  file_keeper.hpp
  main_window.cpp
  motion_panel.cpp
  progress_dialog.cpp
  run_window.cpp
  stress_action.cpp
  tracker_status.cpp
  transport_bar.cpp
  view_controls.cpp)
set_target_properties(flounce_editor_window PROPERTIES AUTOMOC ON)
target_link_libraries(flounce_editor_window
  PUBLIC flounce_editor_capture flounce_editor_panels Qt6::OpenGLWidgets
  PRIVATE flounce_cli_support)
