target_sources(flounce_stage PRIVATE
  advice.cpp clipping_check.cpp jitter.cpp outlines.cpp penetration.cpp remedies.cpp rig_paths.cpp
  stress.cpp stress_scene.cpp stretch.cpp trials.cpp)
