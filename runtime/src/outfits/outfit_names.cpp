#include "outfits/dressed_model.hpp"
#include "outfits/outfit_parts.hpp"

namespace flounce::tailoring {
namespace {

template <typename Named>
bool has_named(const std::vector<Named>& list, const std::string& name) {
  return std::ranges::find(list, name, &Named::name) != list.end();
}

class Namer {
 public:
  Namer(Rig rig, const Mannequin& outfit, const WornOutfit& worn, const Mannequin& dressed)
      : old_(std::move(rig)), outfit_(outfit), worn_(worn), dressed_(dressed) {}

  void own(std::string& name) const { name = name.empty() ? name : in_outfit(worn_.name, name); }

  void body(std::string& name) const {
    const auto is_in = [&](const BodyChain& chain) { return name.starts_with(chain.name + '.'); };
    if (has_named(old_.bodies, name) || std::ranges::any_of(old_.body_chains, is_in)) {
      own(name);
    }
  }

  /// A word may name both a body and a group.
  void colliders(std::vector<std::string>& names) const {
    for (std::size_t index = 0, count = names.size(); index < count; ++index) {
      const std::string word = names[index];
      body(names[index]);
      for_each_body(old_, [&](const Body& each) {
        if (each.group == word) {
          include(names, word);
        }
      });
    }
  }

  void strand(std::string& name) const {
    if (has_named(old_.strands, name)) {
      own(name);
    }
  }

  template <typename Part>
  void meshes(Part& part) const {
    if (has_named(outfit_.model.meshes, part.mesh)) {
      own(part.mesh);
    } else if (const Index node = outfit_.bone_named(part.mesh); node != no_index) {
      part.mesh = dressed_.names.unique_name(worn_.bones[node]);
    }
    if (has_named(outfit_.model.materials, part.material)) {
      own(part.material);
    }
  }

 private:
  const Rig old_;
  const Mannequin& outfit_;
  const WornOutfit& worn_;
  const Mannequin& dressed_;
};

}  // namespace

void name_parts(Rig& rig, const Mannequin& outfit, const WornOutfit& worn,
                const Mannequin& dressed) {
  const Namer namer(rig, outfit, worn, dressed);
  for (Body& body : rig.bodies) {
    namer.own(body.name);
  }
  for (BodyChain& chain : rig.body_chains) {
    namer.own(chain.name);
  }
  for (Constraint& constraint : rig.constraints) {
    namer.own(constraint.name);
    namer.body(constraint.a);
    namer.body(constraint.b);
  }
  for_each_soft_part(rig, [&](auto& part) {
    namer.own(part.name);
    if (part.colliders) {
      namer.colliders(*part.colliders);
    }
    if constexpr (requires { part.over; }) {
      std::ranges::for_each(part.over, [&](std::string& name) { namer.strand(name); });
    } else {
      namer.meshes(part);
    }
  });
}

}  // namespace flounce::tailoring
