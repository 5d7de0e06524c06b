flounce_add_editor_library(renderer
  camera.cpp floor_painter.cpp gl_objects.cpp model_cache.cpp renderer.cpp rig_marks.cpp
  smooth_normals.cpp stage_drawing.cpp stroke_painter.cpp surface_painter.cpp surfaces.cpp view.cpp)
target_link_libraries(flounce_editor_renderer PRIVATE PkgConfig::EDITOR_GRAPHICS)
