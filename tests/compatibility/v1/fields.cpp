// Fields by their names in a rig file.
#include "program.hpp"

namespace v1 {
namespace {

void edit_fields() {
  Cloth flag = full_rig().cloths[1];
  FieldView view(flag);
  CHECK(view.set("density", 0.5).empty() && flag.density == 0.5F);
  CHECK(view.set("density", -1.0).has_errors() && flag.density == 0.5F);
  CHECK(view.set("maxDistance", std::monostate()).empty() && !flag.max_distance);
  CHECK(need(view.at("grid")).get("size") == FieldValue(Numbers{0.4, 0.3}));
  CHECK(view.erase("pins[0]") && flag.pins.at(0).side == GridSide::bottom);
  CHECK(!view.erase("pins[7]") && !view.get("no such field"));
}

}  // namespace

void use_fields() { edit_fields(); }

}  // namespace v1
