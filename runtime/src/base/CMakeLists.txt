target_sources(flounce_core PRIVATE archive.cpp diagnostics.cpp log.cpp text.cpp transform.cpp workspace.cpp)
