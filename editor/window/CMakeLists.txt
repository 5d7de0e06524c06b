flounce_add_editor_library(window
  choices.cpp
  clipping_monitor.cpp
  clipping_monitor.hpp
  clipping_plot.cpp
  dialogs.cpp
  docks.cpp
  export_dialog.cpp
  file_keeper.cpp
  file_keeper.hpp
  file_keeper_opening.cpp
  fit_action.cpp
  known_files.cpp
  licence_dialog.cpp
  main_window.cpp
  motion_library.cpp
  motion_panel.cpp
  progress_dialog.cpp
  report_dialog.cpp
  run_window.cpp
  start_screen.cpp
  stress_action.cpp
  tool_bar.cpp
  tool_menu.cpp
  tracker_switch.cpp
  transport_bar.cpp
  view_controls.cpp
  vrm_export_action.cpp)
set_target_properties(flounce_editor_window PROPERTIES AUTOMOC ON)
target_link_libraries(flounce_editor_window
  PUBLIC flounce_editor_capture flounce_editor_panels Qt6::OpenGLWidgets
  PRIVATE flounce_cli_support)
