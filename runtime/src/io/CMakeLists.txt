target_sources(flounce_core PRIVATE
  glb_json.cpp hull_points.cpp json.cpp json_lines.cpp json_parse.cpp output_file.cpp paths.cpp
  source_file.cpp source_map.cpp)
# transcoder.cpp is built into flounce::assets, so that only that needs iconv; and
# udp_socket.cpp into flounce::stage, for the VMC listener alone.
