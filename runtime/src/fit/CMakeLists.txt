target_sources(flounce_stage PRIVATE
  as_springs.cpp as_strands.cpp batches.cpp body_strands.cpp collider_lists.cpp comparison.cpp
  evolution.cpp fit.cpp fitter.cpp garment_finder.cpp loss.cpp matching.cpp motion_record.cpp
  round_colliders.cpp skin_colliders.cpp skirt_trial.cpp spring_colliders.cpp subjects.cpp
  tuning.cpp unpainted_distances.cpp vrm_rig.cpp)
