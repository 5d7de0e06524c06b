#include "compile/blueprint_data.hpp"
#include "compile/surface_colliders.hpp"
#include "outfits/dressed_model.hpp"
#include "outfits/outfit_parts.hpp"

namespace flounce::tailoring {

void hide_private_colliders(Rig& rig, const Blueprint& wearer,
                            const std::shared_ptr<const Model>& model,
                            std::span<const WornOutfit> outfits,
                            const std::vector<std::string>& for_other_skeletons) {
  std::vector<std::string> guards;  // Of the wearer's, which are for its own parts.
  for (const Index body : wearer.data().topology.shaped_kinematic) {
    if (!std::ranges::binary_search(surface_colliders(wearer), body) &&
        wearer.bodies()[body].shape.type != ShapeType::plane) {
      guards.push_back(wearer.bodies()[body].name);
    }
  }
  const auto is_hidden = [&](const Body& body, const std::string& part) {
    return std::ranges::any_of(outfits, [&](const WornOutfit& outfit) {
      const std::string prefix = in_outfit(outfit.name, "");
      return body.group == stand_in_group(outfit.name) ||
             (part.starts_with(prefix) && lists(guards, body.name)) ||
             (body.group.starts_with(prefix) && !part.starts_with(prefix) &&
              lists(for_other_skeletons, outfit.name));
    });
  };
  const auto hides_any_from = [&](const std::string& part) {
    return std::ranges::any_of(rig.bodies, [&](const Body& body) { return is_hidden(body, part); });
  };
  if (guards.empty() && !hides_any_from("")) {
    return;
  }
  // Only compile knows the bodies of chains, and which of them a strand carries and so never hits.
  Rig quick = rig;
  quick.cloths.clear();
  quick.tissues.clear();
  const Result<Blueprint> compiled = compile(quick, model);
  if (!compiled) {
    return;
  }
  const auto list_colliders = [&](auto& part, const auto& is_hit) {
    if (part.colliders || !hides_any_from(part.name)) {
      return;
    }
    part.allow_overlap = part.allow_overlap.value_or(true);
    std::vector<std::string>& names = part.colliders.emplace();
    for (Index index = 0; index < compiled->bodies().size(); ++index) {
      const Body& body = compiled->bodies()[index];
      if (body.shape.type != ShapeType::empty && is_hit(index) && !is_hidden(body, part.name)) {
        names.push_back(body.name);
      }
    }
  };
  for (Strand& strand : rig.strands) {
    const StrandPlan& plan =
        compiled->data().strands.strands[compiled->find(PartKind::strand, strand.name).value_or(0)];
    list_colliders(strand, [&](Index body) { return std::ranges::count(plan.bodies, body) > 0; });
  }
  for (Cloth& cloth : rig.cloths) {
    list_colliders(cloth, [](Index /*body*/) { return true; });
  }
}

}  // namespace flounce::tailoring
