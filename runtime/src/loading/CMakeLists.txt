target_sources(flounce_core PRIVATE
  host.cpp hull_points.cpp loose_mesh.cpp named_files.cpp source_file.cpp)
