target_sources(flounce_core PRIVATE diagnostics.cpp log.cpp text.cpp transform.cpp)
