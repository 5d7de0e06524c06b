flounce_add_editor_library(session
  clip_choice.cpp
  clipping_scan.cpp
  file_use.cpp
  gizmo.cpp
  gizmo_target.cpp
  motion_log.cpp
  picking.cpp
  playback.cpp
  session.cpp
  session_clips.cpp
  surface_hits.cpp
  tracker.cpp
  world_pose.cpp)
target_link_libraries(flounce_editor_session PUBLIC flounce_editor_document flounce_editor_renderer)
