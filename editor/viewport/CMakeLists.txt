target_sources(flounce_editor_window PRIVATE clicks.cpp gestures.cpp viewport.cpp viewport.hpp)
