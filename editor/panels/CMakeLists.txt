flounce_add_editor_library(panels
  card_page.cpp curve_editor.cpp field_editors.cpp field_form.cpp joint_buttons.cpp list_cards.cpp
  list_editors.cpp look.cpp number_box.cpp selected_fields.cpp
  edit_actions.cpp inspector_panel.cpp outliner_panel.cpp problems_panel.cpp stage_panel.cpp)
target_link_libraries(flounce_editor_panels PUBLIC flounce_editor_workspace Qt6::Widgets)
