target_sources(flounce_core PRIVATE
  glb_json.cpp hull_points.cpp json.cpp json_parse.cpp json_text.cpp output_file.cpp paths.cpp
  source_file.cpp source_map.cpp)
