target_sources(flounce_core PRIVATE
  body_chain_fields.cpp body_fields.cpp constraint_fields.cpp field_check.cpp field_codec.cpp
  field_table.cpp field_view.cpp json.cpp json_parse.cpp json_text.cpp rig_fields.cpp
  tissue_fields.cpp)
