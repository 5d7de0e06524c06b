target_sources(flounce_core PRIVATE
  blueprint.cpp
  body_chains.cpp
  bone_selection.cpp
  compile.cpp
  draft.cpp
  feedback.cpp
  filters.cpp
  kinematic_skeleton.cpp
  pose_order.cpp
  strands.cpp
  trees.cpp
  warnings.cpp)
