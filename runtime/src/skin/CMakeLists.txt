target_sources(flounce_core PRIVATE index_lists.cpp mesh_names.cpp point_search.cpp rest_skin.cpp
               skin_binder.cpp)
