target_sources(flounce_core PRIVATE
  collider.cpp
  collider_names.cpp
  convex_gap.cpp
  geometry.cpp
  hull.cpp
  manifold.cpp)
