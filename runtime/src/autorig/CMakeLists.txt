target_sources(flounce_assets PRIVATE
  anatomy.cpp autorig.cpp boneless_skirt.cpp capsule_fit.cpp capsules.cpp chains.cpp layers.cpp
  presets.cpp roles_by_name.cpp roles_by_shape.cpp sheets.cpp sleeves.cpp survey.cpp)
