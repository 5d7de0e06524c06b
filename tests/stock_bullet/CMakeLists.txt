# It sees only the public headers, so it shares no code with the solvers that it checks.
add_library(flounce_stock_bullet STATIC joint.cpp player.cpp resolved_rig.cpp shapes.cpp world.cpp)
flounce_configure_target(flounce_stock_bullet)
target_include_directories(flounce_stock_bullet PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(flounce_stock_bullet PUBLIC flounce::core PRIVATE flounce_bullet)
