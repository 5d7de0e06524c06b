target_sources(flounce_core PRIVATE
  pose_order.cpp poser.cpp)
