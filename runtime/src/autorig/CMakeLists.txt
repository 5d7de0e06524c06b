target_sources(flounce_assets PRIVATE
  anatomy.cpp autorig.cpp boneless_skirt.cpp capsule_fit.cpp capsules.cpp chain_groups.cpp
  chains.cpp cloth_triangles.cpp garment_search.cpp layers.cpp lock_finder.cpp lock_shape.cpp
  pieces.cpp presets.cpp roles_by_name.cpp roles_by_shape.cpp sheets.cpp sleeves.cpp survey.cpp)
