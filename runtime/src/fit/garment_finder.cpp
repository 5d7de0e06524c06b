#include <fmt/core.h>

#include <algorithm>

#include "autorig/garment_search.hpp"
#include "autorig/names.hpp"
#include "base/text.hpp"
#include "fit/tuning.hpp"
#include "flounce/garments.hpp"

namespace flounce {

struct GarmentFinder::Impl {
  Impl(const ModelFile& file, Rig start) : search(file, start), rig(std::move(start)) {}

  /// A strand keeps any chains that are no part of the garment.
  void take_over_strands(const FoundGarment& garment, AutoRig& made) const {
    const auto is_taken = [&](const std::string& bone) { return search.takes_bone(garment, bone); };
    std::vector<Index> emptied;
    for (Index index = 0; index < made.rig.strands.size(); ++index) {
      Strand& strand = made.rig.strands[index];
      const std::size_t lost =
          std::erase_if(strand.roots, is_taken) +
          std::erase_if(strand.chains, [&](const std::vector<std::string>& chain) {
            return !chain.empty() && is_taken(chain.front());
          });
      if (lost > 0 && strand.roots.empty() && strand.chains.empty()) {
        emptied.push_back(index);
      } else if (lost > 0) {
        strand.links = Links::none;  // Its neighbours are no longer side by side.
      }
    }
    if (!emptied.empty()) {
      made.findings.push_back(fmt::format("It takes the place of {}.",
                                          emptied.size() == 1
                                              ? std::string("a strand")
                                              : fmt::format("{} strands", emptied.size())));
    }
    const std::vector<Strand> before = made.rig.strands;
    fitting::remove_strands(emptied, made.rig);
    for (const Strand& strand : made.rig.strands) {
      if (strand.links != Links::none &&
          strand.over != std::ranges::find(before, strand.name, &Strand::name)->over) {
        made.findings.push_back(
            fmt::format("The strand {} lies over it, and strands pass through cloth: make that "
                        "cloth too.",
                        in_quotes(strand.name)));
      }
    }
  }

  rigging::GarmentSearch search;
  Rig rig;
};

GarmentFinder::GarmentFinder(const ModelFile& file, Rig rig)
    : impl_(std::make_unique<Impl>(file, std::move(rig))) {}

GarmentFinder::~GarmentFinder() = default;

const FoundGarment* GarmentFinder::find(MeshTriangle triangle) {
  return impl_->search.find(triangle);
}

AutoRig GarmentFinder::make_cloth(const FoundGarment& garment) const {
  AutoRig made{impl_->rig};
  impl_->take_over_strands(garment, made);
  const rigging::Anatomy body = impl_->search.body_under(garment);
  const fitting::SkinColliders skin(body, made.rig);
  skin.add_to(made.rig);
  if (const std::size_t added = made.rig.bodies.size() - impl_->rig.bodies.size(); added > 0) {
    made.findings.push_back(fmt::format("Colliders: {} fitted to the skin.", added));
  }
  Cloth cloth = fitting::as_garment(garment.cloth, body.size);
  // An arm that hangs beside a skirt would push it into the leg.
  if (std::vector<std::string> groups = skin.groups(cloth.name != "skirt"); !groups.empty()) {
    cloth.colliders = std::move(groups);
    cloth.allow_overlap = true;
  }
  rigging::add_named(made.rig.cloths, std::move(cloth));
  return made;
}

}  // namespace flounce
