flounce_add_editor_library(panels
  curve_editor.cpp edit_actions.cpp field_editors.cpp field_form.cpp inspector_panel.cpp
  list_editors.cpp look.cpp number_box.cpp outliner_panel.cpp problems_panel.cpp selected_fields.cpp)
target_link_libraries(flounce_editor_panels PUBLIC flounce_editor_workspace Qt6::Widgets)
