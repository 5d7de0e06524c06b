target_sources(flounce_core PRIVATE
  collider.cpp collider_names.cpp geometry.cpp gjk.cpp hull.cpp manifold.cpp)
