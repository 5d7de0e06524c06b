target_sources(flounce_assets PRIVATE
  anatomy.cpp autorig.cpp capsules.cpp chains.cpp presets.cpp roles_by_name.cpp roles_by_shape.cpp)
