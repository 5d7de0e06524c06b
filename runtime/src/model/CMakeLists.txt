target_sources(flounce_core PRIVATE
  bone_chains.cpp bone_frame.cpp bone_names.cpp bone_rules.cpp bone_skin.cpp bone_words.cpp
  branches.cpp humanoid_roles.cpp index_lists.cpp loose_mesh.cpp mesh_names.cpp mesh_subset.cpp
  mmd_colors.cpp point_search.cpp rest_size.cpp rest_skin.cpp skin_binder.cpp skin_blending.cpp
  skinning.cpp validate_model.cpp)
