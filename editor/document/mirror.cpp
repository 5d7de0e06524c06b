#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <set>

#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "document/reflection.hpp"
#include "flounce/garments.hpp"

namespace flounce::editor {
namespace {

/// A name with no side gains a mark, or loses it, so that twins find each other again.
std::string twin_name(const std::string& name) {
  const std::string mark = " mirrored";
  if (name.ends_with(mark)) {
    return name.substr(0, name.size() - mark.size());
  }
  const std::string other = other_side(name);
  return other != name ? other : name + mark;
}

bool same_place(const glm::vec3& first, const glm::vec3& second) {
  return glm::distance(first, second) < 1e-3F;
}

std::set<std::string> bones_of(const ChoosesBones auto& chain) {
  std::set<std::string> bones(chain.roots.begin(), chain.roots.end());
  for (const std::vector<std::string>& line : chain.chains) {
    bones.insert(line.begin(), line.end());
  }
  return bones;
}

// Whether two parts do the same job, so that one of them is enough. A bone has one driver.
bool same_role(const Body& first, const Body& second) {
  return first.bone == second.bone && (first.mass > 0.0F) == (second.mass > 0.0F) &&
         ((first.mass > 0.0F && !first.bone.empty()) ||
          (same_place(first.offset.position, second.offset.position) &&
           first.shape.type == second.shape.type && first.shape.to == second.shape.to));
}

template <ChoosesBones Chain>
bool same_role(const Chain& first, const Chain& second) {
  return bones_of(first) == bones_of(second);
}

bool same_role(const Tissue& first, const Tissue& second) {
  const TissueRegion& a = first.region;
  const TissueRegion& b = second.region;
  return first.mesh == second.mesh && std::ranges::is_permutation(a.bones, b.bones) &&
         (!a.bones.empty() || (a.bone == b.bone && same_place(a.position, b.position)));
}

bool same_role(const Cloth& first, const Cloth& second) {
  if (first.grid && second.grid) {
    return first.grid->bone == second.grid->bone &&
           same_place(first.grid->offset.position, second.grid->offset.position);
  }
  const bool share_bones =
      (first.bones.empty() && second.bones.empty()) ||
      std::ranges::find_first_of(first.bones, second.bones) != first.bones.end();
  return first.mesh == second.mesh && first.material == second.material && share_bones;
}

/// Two points may choose the same piece, so it is the triangles that tell.
bool share_pieces(const Cloth& first, const Cloth& second, const Model& model) {
  if (first.pieces == second.pieces) {
    return true;
  }
  const std::vector<MeshTriangle> taken = triangles_of(first, model);
  return std::ranges::any_of(triangles_of(second, model), [&](const MeshTriangle& triangle) {
    return std::ranges::binary_search(taken, triangle);
  });
}

bool same_role(const Constraint& first, const Constraint& second) {
  return first.type == second.type &&
         std::minmax(first.a, first.b) == std::minmax(second.a, second.b);
}

class Mirrorer {
 public:
  Mirrorer(Rig& rig, const Model& model)
      : rig_(rig), model_(model), rest_(model), symmetry_(rest_) {}

  /// Writes an item's twin, once. An item on the middle gives itself.
  Item write(Item item) {
    if (const auto done = twins_.find(item); done != twins_.end()) {
      return done->second;
    }
    Item twin = item;
    with_list(rig_, item.kind, [&](auto& list) {
      auto image = image_of(list[item.index]);
      if constexpr (NamesColliders<decltype(image)>) {
        to_twin_colliders(image.colliders);
      }
      twin.index = place_for(list, item.index, image);
      if (twin.index == list.size()) {
        image.name = image.name.empty() ? "" : unique_name(rig_, item.kind, twin_name(image.name));
        list.push_back(std::move(image));
      } else if (twin != item) {
        image.name = list[twin.index].name;
        list[twin.index] = std::move(image);
      }
    });
    twins_[twin] = item;
    return twins_[item] = twin;
  }

 private:
  /// The index of the entry that `image` should replace, or the list's size for none.
  template <typename Value>
  [[nodiscard]] Index place_for(const std::vector<Value>& list, Index source,
                                const Value& image) const {
    const auto is_like_image = [&](const Value& other) {
      if constexpr (std::is_same_v<Value, Cloth>) {
        return same_role(other, image) && share_pieces(other, image, model_);
      } else {
        return same_role(other, image);
      }
    };
    if (is_like_image(list[source])) {
      return source;
    }
    const std::string name = twin_name(list[source].name);
    auto found = std::ranges::find(list, name, &Value::name);
    if (found == list.end()) {
      found = std::ranges::find_if(list, is_like_image);
    }
    return static_cast<Index>(found - list.begin());
  }

  Body image_of(const Body& body) { return reflected(body, symmetry_); }
  BodyChain image_of(const BodyChain& chain) { return reflected(chain, symmetry_); }

  /// It lies over the twin of each sheet, where that has one.
  Strand image_of(const Strand& strand) {
    Strand twin = reflected(strand, symmetry_);
    for (std::string& name : twin.over) {
      if (item_named(rig_, ItemKind::strand, twin_name(name))) {
        name = twin_name(name);
      }
    }
    return twin;
  }

  Constraint image_of(const Constraint& constraint) {
    const std::string a = twin_body(constraint.a, true);
    const std::string b = twin_body(constraint.b, true);
    return reflected(constraint, symmetry_, rig_, a, b);
  }

  Tissue image_of(const Tissue& tissue) { return on_twin_mesh(tissue); }

  /// A point always chooses some piece. One of quite another size is no twin: it may be the body.
  Cloth image_of(const Cloth& cloth) {
    Cloth twin = on_twin_mesh(cloth);
    if (const std::string material = other_side(cloth.material);
        std::ranges::count(model_.materials, material, &Material::name) > 0) {
      twin.material = material;
    }
    if (cloth.pieces.empty()) {
      return twin;
    }
    const std::size_t own = triangles_of(cloth, model_).size();
    const std::size_t other = triangles_of(twin, model_).size();
    return 3 * std::min(own, other) >= 2 * std::max(own, other) ? twin : cloth;
  }

  template <typename OnMesh>
  OnMesh on_twin_mesh(const OnMesh& part) {
    OnMesh twin = reflected(part, symmetry_);
    const std::string mesh = other_side(part.mesh);
    if (std::ranges::count(model_.meshes, mesh, &Mesh::name) > 0 || rest_.find(mesh) != no_index) {
      twin.mesh = mesh;
    }
    return twin;
  }

  void to_twin_colliders(std::optional<std::vector<std::string>>& names) {
    if (names) {
      const std::vector<std::string> groups = groups_of(rig_);
      for (std::string& name : *names) {
        name = std::ranges::binary_search(groups, other_side(name)) ? other_side(name)
                                                                    : twin_body(name, false);
      }
    }
  }

  /// The name of a body's twin. One that is missing is made, or else the body stands for it.
  std::string twin_body(const std::string& name, bool make) {
    const std::optional<Item> owner = owner_of_body(rig_, name);
    if (!owner) {
      return name;
    }
    const Index index = owner->index;
    Item twin = *owner;
    twin.index = owner->kind == ItemKind::body
                     ? place_for(rig_.bodies, index, image_of(rig_.bodies[index]))
                     : place_for(rig_.body_chains, index, image_of(rig_.body_chains[index]));
    if (!is_listed(rig_, twin)) {
      if (!make) {
        return name;
      }
      twin = write(*owner);
    }
    if (owner->kind == ItemKind::body) {
      return rig_.bodies[twin.index].name;
    }
    std::string bone = name.substr(rig_.body_chains[index].name.size() + 1);
    const std::string ending = bone.ends_with(".anchor") ? ".anchor" : "";
    bone.resize(bone.size() - ending.size());
    return rig_.body_chains[twin.index].name + '.' + symmetry_.twin(bone) + ending;
  }

  Rig& rig_;
  const Model& model_;
  RestPose rest_;
  Symmetry symmetry_;
  std::map<Item, Item> twins_;
};

}  // namespace

std::vector<Item> mirror(Rig& rig, const Model& model, std::span<const Item> items) {
  std::vector<Item> sources;
  std::ranges::copy_if(items, std::back_inserter(sources),
                       [&](Item item) { return is_listed(rig, item); });
  const Index constraints = count_of(rig, ItemKind::constraint);
  Mirrorer mirrorer(rig, model);

  // The other kinds name bodies, so those go first. Of two twins, the first chosen wins.
  std::set<Item> moved;
  for (const Item item : sources) {
    if (item.kind == ItemKind::body || item.kind == ItemKind::body_chain) {
      if (const Item twin = mirrorer.write(item); twin != item && !moved.contains(twin)) {
        moved.insert(item);
      }
    }
  }
  std::vector<Item> twins;
  for (const Item item : sources) {
    if (const Item twin = mirrorer.write(item); twin != item) {
      twins.push_back(twin);
    }
  }
  for (Index i = 0; i < constraints; ++i) {
    if (moved.contains(owner_of_body(rig, rig.constraints[i].b).value_or(Item{}))) {
      mirrorer.write({ItemKind::constraint, i});
    }
  }
  return twins;
}

}  // namespace flounce::editor
