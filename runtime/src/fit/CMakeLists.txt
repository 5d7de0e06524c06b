target_sources(flounce_stage PRIVATE
  batches.cpp evolution.cpp fit.cpp loss.cpp skin_colliders.cpp skirt_trial.cpp subjects.cpp
  tuning.cpp)
