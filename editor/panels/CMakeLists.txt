flounce_add_editor_library(panels
  card_page.cpp curve_editor.cpp field_editors.cpp field_form.cpp field_groups.cpp folds.cpp
  joint_buttons.cpp list_cards.cpp list_editors.cpp number_box.cpp selected_fields.cpp
  edit_actions.cpp group_heading.cpp inspector_panel.cpp live_card.cpp look.cpp outliner_panel.cpp
  outliner_rows.cpp preset_card.cpp problems_panel.cpp shared_keys.cpp stage_panel.cpp
  icon_shapes.cpp icons.cpp item_fields.cpp part_values.cpp presets.cpp)
target_link_libraries(flounce_editor_panels PUBLIC flounce_editor_workspace Qt6::Widgets)
