target_sources(flounce_core PRIVATE bone_frame.cpp bone_names.cpp bone_rules.cpp rest_size.cpp
  skinning.cpp validate_model.cpp)
