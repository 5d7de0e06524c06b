target_sources(flounce_core PRIVATE
  character.cpp
  clock.cpp
  debug_lines.cpp
  debug_triangles.cpp
  layers.cpp
  layers_grab.cpp
  layers_input.cpp
  layers_recovery.cpp
  live_parameters.cpp
  moment.cpp
  pen.cpp
  pose_track.cpp
  props.cpp
  readings.cpp
  scaled_skeleton.cpp
  space.cpp)
