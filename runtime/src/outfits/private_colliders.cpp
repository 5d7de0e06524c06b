#include "compile/blueprint_data.hpp"
#include "outfits/dressed_model.hpp"
#include "outfits/outfit_parts.hpp"

namespace flounce::tailoring {

void hide_private_colliders(Rig& rig, const std::shared_ptr<const Model>& model,
                            std::span<const WornOutfit> outfits,
                            const std::vector<std::string>& misfits) {
  const auto is_hidden = [&](const Body& body, const std::string& part) {
    return std::ranges::any_of(outfits, [&](const WornOutfit& outfit) {
      const std::string prefix = in_outfit(outfit.name, "");
      return body.group == stand_in_group(outfit.name) ||
             (body.group.starts_with(prefix) && !part.starts_with(prefix) &&
              lists(misfits, outfit.name));
    });
  };
  if (std::ranges::none_of(rig.bodies, [&](const Body& body) { return is_hidden(body, ""); })) {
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
  const auto spell_out = [&](auto& part, const auto& is_hit) {
    if (part.colliders) {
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
    spell_out(strand, [&](Index body) { return std::ranges::count(plan.bodies, body) > 0; });
  }
  for (Cloth& cloth : rig.cloths) {
    spell_out(cloth, [](Index /*body*/) { return true; });
  }
}

}  // namespace flounce::tailoring
