target_sources(flounce_core PRIVATE
  blueprint.cpp compile.cpp host.cpp kinematic_skeleton.cpp limbs.cpp named_files.cpp
  pose_plans.cpp surface_colliders.cpp)
