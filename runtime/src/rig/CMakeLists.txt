target_sources(flounce_core PRIVATE
  body_chain_fields.cpp body_fields.cpp cloth_fields.cpp constraint_fields.cpp document.cpp
  environment_fields.cpp field_check.cpp field_codec.cpp field_json.cpp field_reader.cpp
  field_schema.cpp field_table.cpp field_view.cpp glb_json.cpp humanoid_fields.cpp json.cpp json_parse.cpp
  json_text.cpp output_file.cpp paths.cpp rig_fields.cpp rig_file.cpp source_map.cpp
  strand_fields.cpp tissue_fields.cpp)
