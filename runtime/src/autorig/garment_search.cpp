#include "autorig/garment_search.hpp"

#include <algorithm>
#include <set>

#include "autorig/survey.hpp"

namespace flounce::rigging {
namespace {

const FoundGarment* address_of(const std::optional<FoundGarment>& found) {
  return found ? &*found : nullptr;
}

}  // namespace

GarmentSearch::GarmentSearch(const ModelFile& file, const Rig& rig)
    : model_(file.model),
      names_(*model_),
      anatomy_(surveyed(file, rig)),
      pieces_(*model_),
      groups_(anatomy_, pieces_) {
  for (const Cloth& cloth : rig.cloths) {
    if (!cloth.grid) {
      std::ranges::copy(triangles_of(cloth, *model_), std::back_inserter(taken_));
    }
  }
  std::ranges::sort(taken_);
  if (const std::optional<BonelessSkirt> skirt = find_boneless_skirt(*model_, anatomy_)) {
    boneless_skirt_ = if_free(skirt->cloth);
  }
}

const FoundGarment* GarmentSearch::find(MeshTriangle triangle) {
  if (const Index group = groups_.at(pieces_.corners_of(triangle)); group != no_index) {
    return on_bones(group);
  }
  if (is_bare(*model_, triangle.mesh)) {
    return nullptr;
  }
  if (boneless_skirt_ && std::ranges::binary_search(boneless_skirt_->triangles, triangle)) {
    return &*boneless_skirt_;
  }
  // A garment that is welded to the body is a piece only in its own material.
  for (const std::string& material : {std::string(), material_of(*model_, triangle.mesh)}) {
    const Piece& piece = pieces_.with(triangle, material);
    if (const Index group = group_of_most(piece); group != no_index) {
      return on_bones(group);
    }
    const auto [known, is_new] = by_piece_.try_emplace(&piece);
    if (is_new && !is_body(piece)) {
      known->second = from_piece(piece, material);
    }
    if (known->second) {
      return address_of(known->second);
    }
  }
  return nullptr;
}

GarmentSearch::Found GarmentSearch::if_free(Cloth cloth) const {
  std::vector<MeshTriangle> triangles = triangles_of(cloth, *model_);
  const auto is_taken = [&](MeshTriangle each) { return std::ranges::binary_search(taken_, each); };
  if (triangles.empty() || std::ranges::any_of(triangles, is_taken)) {
    return std::nullopt;
  }
  return FoundGarment{std::move(cloth), std::move(triangles)};
}

const FoundGarment* GarmentSearch::on_bones(Index group) {
  const auto [known, is_new] = by_group_.try_emplace(group);
  if (is_new) {
    known->second =
        if_free({.name = word_for(groups_.role_of(group)), .bones = groups_.roots_of(group)});
  }
  return address_of(known->second);
}

// So that the waistband of a skirt stands for the skirt.
Index GarmentSearch::group_of_most(const Piece& piece) const {
  std::map<Index, float> areas;
  float whole = 0.0F;
  for (const glm::uvec3& corners : piece.triangles) {
    areas[groups_.at(corners)] += pieces_.area_of(corners);
    whole += pieces_.area_of(corners);
  }
  const auto most = std::ranges::find_if(areas, [&](const auto& entry) {
    return entry.first != no_index && entry.second > 0.4F * whole;
  });
  return most != areas.end() ? most->first : no_index;
}

float GarmentSearch::share_of(const Piece& piece, std::initializer_list<Role> roles) const {
  float share = 0.0F;
  float whole = 0.0F;
  for (const glm::uvec3& corners : piece.triangles) {
    const float area = pieces_.area_of(corners);
    whole += area;
    pieces_.for_each_bone(corners.x, [&](Index bone, float weight) {
      // A twist bone, or the node of a rigid mesh, counts as the bone that carries it.
      while (anatomy_.bones[bone].role <= Role::helper && anatomy_.bones[bone].parent != no_index) {
        bone = anatomy_.bones[bone].parent;
      }
      share += std::ranges::count(roles, anatomy_.bones[bone].role) > 0 ? area * weight : 0.0F;
    });
  }
  return share / std::max(whole, 1e-12F);
}

// So counts what is too small to fold, or is carried, or is as close as trousers and stockings.
bool GarmentSearch::is_body(const Piece& piece) const {
  const auto head = std::ranges::find(anatomy_.bones, Role::head, &BoneFacts::role);
  const bool is_on_skull = head != anatomy_.bones.end() &&
                           piece.box.low.y > head->frame.position.y - 0.4F * piece.box.sides().y &&
                           share_of(piece, {Role::head, Role::face}) > 0.5F;
  const bool reaches_shins = piece.box.low.y < anatomy_.floor + 0.2F * anatomy_.height;
  std::set<Index> meshes;
  std::ranges::transform(piece.sources, std::inserter(meshes, meshes.end()), &MeshTriangle::mesh);
  const bool has_bare_skin =
      std::ranges::any_of(meshes, [&](Index mesh) { return is_bare(*model_, mesh); });
  return is_on_skull || piece.box.longest_side() < 0.06F * anatomy_.size || has_bare_skin ||
         share_of(piece, {Role::extremity, Role::digit, Role::prop}) > 0.05F ||
         share_of(piece, {Role::arm}) > 0.8F ||
         share_of(piece, {Role::leg}) > (reaches_shins ? 0.6F : 0.9F);
}

// A coat with sleeves is held by all of its body, and anything else by its top twelfth.
float GarmentSearch::top_of(const Piece& piece) const {
  float top = piece.box.high.y - piece.box.sides().y / 12.0F;
  const auto leg = std::ranges::find(anatomy_.bones, Role::leg, &BoneFacts::role);
  if (leg != anatomy_.bones.end() && share_of(piece, {Role::arm}) > 0.1F) {
    top = std::clamp(leg->frame.position.y, piece.box.low.y + piece.box.sides().y / 4.0F, top);
  }
  return top;
}

// Folds cannot be finer than the mesh, but only a mesh that no other cloth will share is divided.
int GarmentSearch::halvings_for(const FoundGarment& garment) const {
  std::set<Index> meshes;
  float area = 0.0F;
  for (const MeshTriangle& triangle : garment.triangles) {
    meshes.insert(triangle.mesh);
    area += pieces_.area_of(pieces_.corners_of(triangle));
  }
  std::size_t count = 0;
  for (const Index mesh : meshes) {
    count += model_->meshes[mesh].triangles.size();
  }
  const float edge = std::sqrt(2.0F * area / static_cast<float>(count));
  const float longest_edge = 0.025F * anatomy_.size;  // 4 cm on a person: under a limb's radius.
  const float halvings = std::ceil(std::log2(edge / longest_edge));
  return count == garment.triangles.size() ? static_cast<int>(std::clamp(halvings, 0.0F, 2.0F)) : 0;
}

// Linings and trims are the pieces that lie wholly near it, and move with no other bones.
GarmentSearch::Found GarmentSearch::from_piece(const Piece& piece, const std::string& material) {
  const RestSkin& skin = pieces_.skin();
  const float top = top_of(piece);
  Cloth cloth{.name = word_for(role_of_mesh(*model_, piece.sources.front().mesh)),
              .material = material,
              .pins = {{.above = to_digits(top, 4)}}};
  const Surface surface(piece.triangles, skin.positions);
  std::set<Index> bones;
  for (const Index vertex : piece.vertices) {
    pieces_.for_each_bone(vertex, [&](Index bone, float /*weight*/) { bones.insert(bone); });
  }
  const auto lies_on_it = [&](Index vertex) {
    bool is_alike = true;
    pieces_.for_each_bone(vertex, [&](Index bone, float weight) {
      is_alike = is_alike && (weight < 0.25F || bones.contains(bone));
    });
    return is_alike && surface.nearest(skin.positions[vertex], 0.012F * anatomy_.size);
  };
  for (const Piece& other : pieces_.among(material)) {
    if (&other == &piece ||
        (other.box.low.y < top && std::ranges::all_of(other.vertices, lies_on_it))) {
      cloth.pieces.push_back(point_of(other, skin));
    }
  }
  Found found = if_free(std::move(cloth));
  if (found) {
    found->cloth.subdivide = halvings_for(*found);
  }
  return found;
}

Anatomy GarmentSearch::body_under(const FoundGarment& garment) const {
  if (garment.cloth.pins.empty()) {
    return anatomy_;  // Bones that swing get no colliders as it is.
  }
  std::vector<glm::uvec3> triangles;
  triangles.reserve(garment.triangles.size());
  for (const MeshTriangle& triangle : garment.triangles) {
    triangles.push_back(pieces_.corners_of(triangle));
  }
  return rigging::body_under(anatomy_, {std::move(triangles), pieces_.skin().positions},
                             garment.cloth.pins.front().above.value_or(0.0F));
}

bool GarmentSearch::takes_bone(const FoundGarment& garment, const std::string& name) const {
  Diagnostics ignored;
  const Index bone = names_.find(name, "", ignored);
  return std::ranges::any_of(garment.cloth.bones, [&](const std::string& root) {
    return anatomy_.is_within(bone, names_.find(root, "", ignored));
  });
}

}  // namespace flounce::rigging
