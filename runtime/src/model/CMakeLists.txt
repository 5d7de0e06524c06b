target_sources(flounce_core PRIVATE bone_frame.cpp bone_names.cpp bone_rules.cpp bone_words.cpp branches.cpp
  humanoid_roles.cpp rest_size.cpp skinning.cpp validate_model.cpp)
