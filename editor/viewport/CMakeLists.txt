target_sources(flounce_editor_window PRIVATE
  brush.cpp brush_bar.cpp brush_marks.cpp clicks.cpp gestures.cpp mesh_tools.cpp viewport.cpp
  viewport.hpp viewport_tools.cpp)
