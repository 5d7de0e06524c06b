target_sources(flounce_stage PRIVATE
  clipping.cpp clipping_gauge.cpp drawn_surface.cpp gauge.cpp looseness.cpp summary.cpp trial.cpp)
