target_sources(flounce_core PRIVATE
  document.cpp field_check.cpp field_codec.cpp field_json.cpp field_reader.cpp field_schema.cpp
  field_table.cpp field_view.cpp)
