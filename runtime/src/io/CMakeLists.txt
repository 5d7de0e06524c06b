target_sources(flounce_core PRIVATE
  glb_json.cpp hull_points.cpp json.cpp json_lines.cpp json_parse.cpp output_file.cpp paths.cpp
  source_file.cpp source_map.cpp)
flounce_add_platform(flounce_core files)
