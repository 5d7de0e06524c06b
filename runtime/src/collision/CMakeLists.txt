target_sources(flounce_core PRIVATE collider.cpp)
