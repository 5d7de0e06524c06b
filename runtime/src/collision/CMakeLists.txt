target_sources(flounce_core PRIVATE
  collider.cpp collider_names.cpp collider_set.cpp convex_gap.cpp geometry.cpp hull.cpp
  manifold.cpp)
