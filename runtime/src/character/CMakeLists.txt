target_sources(flounce_core PRIVATE
  accessory.cpp character.cpp character_props.cpp clock.cpp clock_hand_over.cpp clock_jumps.cpp
  clock_props.cpp collider_exchange.cpp contact_readings.cpp debug_draw.cpp debug_lines.cpp
  debug_triangles.cpp grabs.cpp input_sample.cpp jump_detector.cpp layers.cpp layers_grab.cpp
  layers_input.cpp layers_jumps.cpp layers_lod.cpp layers_snapshot.cpp lead_in.cpp
  live_parameters.cpp lod_state.cpp output.cpp pose_track.cpp prop_set.cpp props.cpp readings.cpp
  scaled_skeleton.cpp snapshot.cpp space.cpp strand_readings.cpp weights.cpp)
