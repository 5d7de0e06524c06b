target_sources(flounce_core PRIVATE
  body_chain_fields.cpp body_fields.cpp cloth_fields.cpp constraint_fields.cpp
  environment_fields.cpp field_views.cpp humanoid_fields.cpp rig_fields.cpp rig_file.cpp
  rig_merge.cpp strand_fields.cpp tissue_fields.cpp)
