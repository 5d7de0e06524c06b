#include "window/tool_menu.hpp"

#include "viewport/viewport.hpp"
#include "window/choices.hpp"

namespace flounce::editor {

QList<QAction*> add_tools(QMenu& menu, Viewport& viewport) {
  QList<QAction*> tools = add_choices<Tool>(
      menu,
      {{"tool_select", "Select", "Q", "Click to select; drag anything that moves by itself"},
       {"tool_move", "Move", "W",
        "Move the selected body, frame, region, grid or point, or else the character"},
       {"tool_turn", "Turn", "E", "Turn the selected body, frame or grid, or else the character"},
       {"tool_size", "Size", "R", "Size the selected shape, region, grid, strand or chain"},
       {"tool_poke", "Poke", "K", "Press a ball into the skin"},
       {"tool_add_tissue", "Add tissue", "T", "Click the skin to make it soft there"},
       {"tool_pin", "Pin", "N", "Click a vertex of a cloth to pin it or free it"},
       {"tool_path", "Path", "L", "Click to add a point to the path; drag one to move it"},
       {"tool_garment", "Make cloth", "C", "Click a garment to make it cloth"},
       {"tool_paint", "Paint", "V", "Paint a cloth's pins, maxDistance and softness"},
       {"tool_add_bones", "Add bones", "J",
        "Click a lock of hair, a tail or a ribbon that has no bones, to give it a chain"}},
      [&viewport](Tool tool) { viewport.set_tool(tool); });
  QObject::connect(&viewport, &Viewport::tissue_added, tools.front(), &QAction::trigger);
  menu.addSeparator();
  constexpr float brush_step = 1.25F;
  menu.addAction("Smaller brush", Qt::Key_BracketLeft, &viewport,
                 [&viewport] { viewport.resize_brush(1.0F / brush_step); });
  menu.addAction("Larger brush", Qt::Key_BracketRight, &viewport,
                 [&viewport] { viewport.resize_brush(brush_step); });
  QObject::connect(add_choice(menu, {"frame_b", "Gizmos edit frame B", "B"}), &QAction::toggled,
                   &viewport, &Viewport::set_edits_frame_b);
  return tools;
}

}  // namespace flounce::editor
