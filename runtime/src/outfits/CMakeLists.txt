target_sources(flounce_core PRIVATE
  bone_match.cpp carry_rig.cpp dress.cpp dressed_model.cpp lengths.cpp mannequin.cpp namesakes.cpp
  outfit_colliders.cpp outfit_names.cpp outfit_needs.cpp outfit_rules.cpp overall_fit.cpp
  private_colliders.cpp seat.cpp warps.cpp)
if(FLOUNCE_BUILD_ASSETS)
  target_sources(flounce_assets PRIVATE
    chain_axes.cpp chains_by_place.cpp physique.cpp skin_fit.cpp strays.cpp transfer.cpp)
endif()
