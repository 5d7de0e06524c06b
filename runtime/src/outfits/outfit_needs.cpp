// What an outfit's rig counts on that its wearer may not have.
#include <fmt/core.h>

#include "base/text.hpp"
#include "outfits/outfit_parts.hpp"

namespace flounce::tailoring {

void keep_weight(Rig& rig, const glm::vec3& gravity) {
  const glm::vec3 own = rig.settings.gravity;
  const float ratio = glm::length(own) / glm::length(gravity);
  if (own == Settings().gravity || own == gravity || !std::isfinite(ratio)) {
    return;
  }
  for (Strand& strand : rig.strands) {
    std::ranges::for_each(strand.gravity_scale, [&](float& scale) { scale *= ratio; });
  }
  for (Cloth& cloth : rig.cloths) {
    cloth.gravity_scale *= ratio;
  }
  for_each_body(rig, [&](Body& body) { body.external_force += body.mass * (own - gravity); });
  for (BodyChain& chain : rig.body_chains) {
    const auto masses = std::ranges::find(chain.along, "body.mass", &AlongChain::field);
    if (masses != chain.along.end() &&
        std::ranges::count(chain.along, "body.externalForce", &AlongChain::field) == 0) {
      AlongChain forces{"body.externalForce"};
      for (const glm::vec3& mass : masses->values) {
        forces.values.push_back(chain.body.external_force +
                                (mass.x - chain.body.mass) * (own - gravity));
      }
      chain.along.insert(
          std::ranges::lower_bound(chain.along, forces.field, {}, &AlongChain::field), forces);
    }
  }
}

void drop_missing_underlays(Rig& rig, const Rig& worn, Diagnostics& diagnostics) {
  for (std::size_t index = 0; index < rig.strands.size(); ++index) {
    std::erase_if(rig.strands[index].over, [&](const std::string& name) {
      const bool is_there = std::ranges::count(rig.strands, name, &Strand::name) > 0 ||
                            std::ranges::any_of(worn.strands, [&](const Strand& other) {
                              return other.name == name && other.links != Links::none;
                            });
      if (!is_there) {
        diagnostics.warning(indexed("strands", index) + ".over",
                            fmt::format("the wearer has no strand with links named {}, so there is "
                                        "nothing to lie over",
                                        in_quotes(name)));
      }
      return !is_there;
    });
  }
}

}  // namespace flounce::tailoring
