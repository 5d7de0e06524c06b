#include "fit/as_strands.hpp"

#include "autorig/anatomy.hpp"
#include "autorig/names.hpp"
#include "clipping/looseness.hpp"
#include "collision/collider_names.hpp"
#include "compile/blueprint_data.hpp"
#include "fit/body_strands.hpp"
#include "fit/collider_lists.hpp"
#include "flounce/autorig.hpp"

namespace flounce::fitting {
namespace {

class StrandConverter {
 public:
  StrandConverter(const Blueprint& blueprint, Losses& losses)
      : blueprint_(blueprint),
        data_(blueprint.data()),
        model_(blueprint.model()),
        names_(model_),
        branches_(model_, data_.rest),
        losses_(losses),
        kept_(blueprint.bodies().size(), no_index),
        made_{blueprint.rig()} {
    for (const Part& mover : clipping::movers_of_bones(blueprint)) {
      is_moved_.push_back(mover.index != no_index);
    }
  }

  StrandRig run() && {
    Rig& rig = made_.rig;
    keep_colliders();
    for (Strand& strand : rig.strands) {
      const Index index = blueprint_.find(PartKind::strand, strand.name).value_or(0);
      strand.allow_overlap = strand.allow_overlap.value_or(!strand.colliders);
      strand.colliders = list_of(data_.strands.strands[index].bodies, strand.name);
    }
    for (const IndexRange& island : data_.graph.islands) {
      add_island(island);
    }
    std::ranges::for_each(rig.cloths, [&](const Cloth& cloth) { add_cloth(cloth); });
    for (const Tissue& tissue : rig.tissues) {
      losses_.add("a VRM has no tissue, so it is left out", tissue.name);
    }
    rig.constraints.clear();
    rig.body_chains.clear();
    rig.tissues.clear();
    rig.cloths.clear();
    return std::move(made_);
  }

 private:
  void keep_colliders() {
    made_.rig.bodies.clear();
    for (const Index index : data_.topology.shaped_kinematic) {
      const Body& body = blueprint_.bodies()[index];
      if (body.bone.empty()) {
        losses_.add("a VRM's colliders are on bones, so one that is on none is left out",
                    body.name);
        continue;
      }
      kept_[index] = static_cast<Index>(made_.rig.bodies.size());
      made_.rig.bodies.emplace_back(body).collides_with.reset();
    }
  }

  std::vector<std::string> list_of(std::span<const Index> bodies, const std::string& part) {
    std::set<Index> hit;
    for (const Index body : bodies) {
      if (kept_[body] != no_index) {
        hit.insert(kept_[body]);
      } else if (data_.graph.is_dynamic(body)) {
        losses_.add("a VRM's springs do not hit one another, so dynamic bodies are not hit", part);
      }
    }
    return collider_list(made_.rig.bodies, hit);
  }

  void add_island(const IndexRange& island) {
    std::vector<BodyStrand> lines = strands_for_bodies(blueprint_, names_, branches_, island);
    losses_.add(
        lines.empty()
            ? "a VRM only swings bones, so bodies that swing none are left out"
            : "a VRM has no dynamic bodies or constraints, so they become the nearest springs",
        blueprint_.bodies()[island.begin].name);
    std::vector<std::string> names;
    for (auto& [strand, obstacles] : lines) {
      strand.colliders = list_of(obstacles, strand.name);
      names.push_back(rigging::add_named(made_.rig.strands, std::move(strand)));
    }
    if (!names.empty()) {
      made_.stand_ins.push_back(std::move(names));
    }
  }

  /// Those that it names; or else those of hair or clothes that move the skin which it frees.
  [[nodiscard]] std::set<Index> bones_of(const Cloth& cloth) const {
    Diagnostics ignored;  // The rig has compiled.
    std::set<Index> bones;
    for (const std::string& name : cloth.bones) {
      bones.insert(names_.find(name, "", ignored));
    }
    if (!bones.empty()) {
      return bones;
    }
    rigging::Anatomy anatomy(model_);
    rigging::find_roles_by_name(model_, anatomy);
    const ClothMesh& freed =
        blueprint_.cloth_mesh(blueprint_.find(PartKind::cloth, cloth.name).value_or(0));
    for (const ClothPiece& piece : freed.pieces) {
      const Mesh* mesh = piece.mesh == no_index ? nullptr : &model_.meshes[piece.mesh];
      for (Index vertex = 0; mesh != nullptr && vertex < mesh->positions.size(); ++vertex) {
        for (const auto& [skin_bone, weight] : mesh->influences_of(vertex)) {
          const Index bone = mesh->skin[skin_bone].bone;
          if (weight > 0.0F && freed.is_free(piece.first_vertex + vertex) && bone != mesh->node &&
              rigging::swings(anatomy.bones[bone].role)) {
            bones.insert(bone);
          }
        }
      }
    }
    return bones;
  }

  /// Takes the bone with all below it, unless something moves one of those already.
  bool claim(Index top) {
    std::vector<Index> tree{top};
    for (Index bone = top; bone < is_moved_.size(); ++bone) {
      if (is_below(model_, bone, top)) {
        tree.push_back(bone);
      }
    }
    if (std::ranges::any_of(tree, [&](Index bone) -> bool { return is_moved_[bone]; })) {
      return false;
    }
    std::ranges::for_each(tree, [&](Index bone) { is_moved_[bone] = true; });
    return true;
  }

  void add_cloth(const Cloth& cloth) {
    const std::set<Index> bones = bones_of(cloth);
    losses_.add(bones.empty() ? "a VRM has no cloth, so one with no bones of its own keeps still"
                              : "a VRM has no cloth, so its bones swing as the nearest springs",
                cloth.name);
    std::vector<Index> roots;
    std::ranges::copy_if(bones, std::back_inserter(roots), [&](Index bone) { return claim(bone); });
    if (roots.empty()) {
      return;
    }
    Diagnostics ignored;  // The rig has compiled.
    Strand strand = fit_strand(model_, roots);
    std::vector<Index> hit = find_colliders(cloth.colliders, blueprint_.bodies(), "", ignored);
    std::erase_if(hit, [&](Index body) {
      return std::ranges::any_of(roots, [&](Index root) { return rides(blueprint_, body, root); });
    });
    strand.name = cloth.name;
    strand.colliders = list_of(hit, cloth.name);
    strand.allow_overlap = true;
    strand.collide_segments = false;
    strand.links = Links::none;
    strand.max_angle = Strand().max_angle;
    made_.stand_ins.push_back({rigging::add_named(made_.rig.strands, std::move(strand))});
  }

  const Blueprint& blueprint_;
  const BlueprintData& data_;
  const Model& model_;
  BoneNames names_;
  Branches branches_;
  std::vector<bool> is_moved_;  ///< For each bone.
  Losses& losses_;
  std::vector<Index> kept_;  ///< Each body's place in the new rig, or no_index.
  StrandRig made_;
};

}  // namespace

StrandRig as_strands(const Blueprint& blueprint, Losses& losses) {
  return StrandConverter(blueprint, losses).run();
}

}  // namespace flounce::fitting
