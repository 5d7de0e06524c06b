target_sources(flounce_core PRIVATE
  collider_names.cpp collider_set.cpp facets.cpp geodesics.cpp geometry.cpp gjk.cpp hull.cpp
  manifold.cpp triangle_tree.cpp)
