flounce_add_library(stage)
target_link_libraries(flounce_stage PUBLIC flounce::assets PRIVATE fmt::fmt)
target_sources(flounce_stage PRIVATE
  avatar_loader.cpp clip_jumps.cpp dressed_avatar.cpp expected_trace.cpp input.cpp measurements.cpp
  motion.cpp moved_surfaces.cpp motion_fields.cpp
  props.cpp rebase.cpp route.cpp scene_fields.cpp scene_file.cpp stage.cpp stage_changes.cpp
  trace_difference.cpp trace_writer.cpp weather_fields.cpp)
