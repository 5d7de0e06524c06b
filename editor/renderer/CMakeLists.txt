flounce_add_editor_library(renderer
  camera.cpp cloth_drawing.cpp path_marks.cpp rig_marks.cpp smooth_normals.cpp stage_drawing.cpp
  particle_batches.cpp view.cpp
  floor_painter.cpp gl_objects.cpp fog.cpp model_cache.cpp renderer.cpp particle_painter.cpp
  stroke_painter.cpp surface_painter.cpp surfaces.cpp wave_painter.cpp
  bitmap.cpp cloth_pieces.cpp material_images.cpp shading.cpp shared_toons.cpp surface_shaders.cpp)
target_link_libraries(flounce_editor_renderer PRIVATE PkgConfig::EDITOR_GRAPHICS)
