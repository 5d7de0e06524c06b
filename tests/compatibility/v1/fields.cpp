// Fields as data, as an editor sees them.
#include <algorithm>

#include "program.hpp"

namespace v1 {
namespace {

Field field_at(const FieldView& view, const std::string& path) {
  for (const Field& field : view.list()) {
    if (field.path == path) {
      return field;
    }
  }
  throw std::runtime_error("no field " + path);
}

bool is(const FieldView& view, const std::string& path, FieldKind kind,
        Referent referent = Referent::nothing) {
  const FieldInfo& info = *field_at(view, path).info;
  return info.kind == kind && info.referent == referent;
}

void describe_fields() {
  Rig rig = full_rig();
  Scene whole = full_scene();
  const FieldView settings(rig.settings);
  const FieldView shape(rig.bodies[2].shape);
  const FieldView body(rig.bodies[1]);
  const FieldView joint(rig.constraints[0]);
  const FieldView chain(rig.body_chains[1]);
  const FieldView strand(rig.strands[0]);
  const FieldView tissue(rig.tissues[0]);
  const FieldView cloth(rig.cloths[1]);
  const FieldView scene(whole);
  CHECK(is(body, "applyLinear", FieldKind::boolean) && is(cloth, "subdivide", FieldKind::integer));
  CHECK(is(body, "mass", FieldKind::number) && is(settings, "scaling", FieldKind::choice));
  CHECK(is(settings, "gravity", FieldKind::vector) && is(joint, "linear.lower", FieldKind::axes));
  CHECK(is(joint, "swingSpan", FieldKind::pair) &&
        is(body, "offset.rotation", FieldKind::rotation));
  CHECK(is(tissue, "mass.gradient", FieldKind::numbers) && is(strand, "drag", FieldKind::profile));
  CHECK(is(shape, "points", FieldKind::points) && is(tissue, "joints", FieldKind::count_or_points));
  CHECK(is(scene, "characters[0].morphs", FieldKind::named_numbers));
  CHECK(is(scene, "characters[0].boneScales", FieldKind::named_axes));
  CHECK(is(scene, "extras", FieldKind::json) && is(cloth, "grid", FieldKind::object));
  CHECK(is(cloth, "pins", FieldKind::list) && is(shape, "file", FieldKind::text, Referent::file));
  CHECK(is(chain, "chains", FieldKind::name_lists, Referent::bone));
  CHECK(is(joint, "a", FieldKind::text, Referent::body));
  CHECK(is(body, "collidesWith", FieldKind::names, Referent::group));
  CHECK(is(strand, "colliders", FieldKind::names, Referent::collider));
  CHECK(is(tissue, "mesh", FieldKind::text, Referent::mesh));
  CHECK(is(tissue, "material", FieldKind::text, Referent::material));

  const Field height = field_at(shape, "height");
  const FieldInfo& info = *height.info;
  CHECK(height.value == FieldValue(0.1) && height.default_value == FieldValue(0.1));
  CHECK(!height.in_use && info.replaced_by == "to" &&
        std::ranges::count(info.types, "capsule") == 1);
  CHECK(info.key == "height" && info.unit == "m" && !info.help.empty());
  CHECK(info.range.min <= 0.0 && info.range.max >= 1e4 && !info.range.excludes_min);
  CHECK(!info.required && !info.optional && !info.whole && !info.may_vary);
  const FieldInfo& pivot = *field_at(joint, "pivot").info;
  CHECK(pivot.optional && !pivot.when_unset.empty() &&
        std::ranges::count(pivot.choices, "bone") == 1);
  CHECK(field_at(body, "name").info->required && field_at(cloth, "grid.resolution").info->whole);
  CHECK(field_at(chain, "body.mass").info->may_vary);
  CHECK(std::get<Along>(need(chain.get("body.mass"))) ==
        Along{.values = {Numbers{0.2}, Numbers{0.1}}});
}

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

void sample_values() {
  const BodyChain middle = sample_along(full_rig().body_chains[1], 0.5F);
  CHECK(near(middle.body.mass, (0.2 + 0.1) / 2) && near(middle.radius, (0.03 + 0.015) / 2));
  CHECK(near(sample_profile(Profile{45.0F, 90.0F, 120.0F}, 0.75F), 105.0));
}

}  // namespace

void use_fields() {
  describe_fields();
  edit_fields();
  sample_values();
}

}  // namespace v1
