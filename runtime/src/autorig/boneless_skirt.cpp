#define GLM_ENABLE_EXPERIMENTAL

#include "autorig/boneless_skirt.hpp"

#include <algorithm>
#include <bitset>
#include <glm/gtx/intersect.hpp>
#include <map>
#include <ranges>
#include <set>

#include "autorig/pieces.hpp"
#include "base/portable_math.hpp"

namespace flounce::rigging {
namespace {

constexpr std::size_t ray_count = 24;
using Rays = std::bitset<ray_count>;
constexpr std::size_t least_rays_hit = 16;  // A skirt may have a slit, and a coat an open front.

// Fractions of the model's size.
constexpr float level_step = 0.005F;
constexpr float trim_reach = 0.03F;

/// A leg at rest, taken to be straight.
struct Leg {
  glm::vec3 hip;
  glm::vec3 knee;

  [[nodiscard]] float thigh() const { return hip.y - knee.y; }
  [[nodiscard]] float crotch() const { return hip.y - 0.2F * thigh(); }
  [[nodiscard]] glm::vec3 at(float level) const {
    return glm::mix(hip, knee, (hip.y - level) / thigh());
  }
};

/// The two with the most skin, of those that point down.
std::optional<std::array<Leg, 2>> find_legs(const Anatomy& anatomy) {
  std::multimap<float, Leg, std::greater<>> legs;
  for (Index bone = 0; bone < anatomy.bones.size(); ++bone) {
    const Index knee = next_in_limb(anatomy, bone);
    if (anatomy.bones[bone].role == Role::leg && !anatomy.is_under(bone, Role::leg) &&
        knee != no_index && anatomy.position(knee).y < anatomy.position(bone).y) {
      legs.emplace(anatomy.bones[bone].branch.area,
                   Leg{anatomy.position(bone), anatomy.position(knee)});
    }
  }
  if (legs.size() < 2) {
    return std::nullopt;
  }
  return std::array{legs.begin()->second, std::next(legs.begin())->second};
}

/// Searches the meshes of one material or, given no name, all of them.
class SkirtFinder {
 public:
  SkirtFinder(const Model& model, const Anatomy& anatomy, const RestSkin& skin,
              const std::array<Leg, 2>& legs, std::string material)
      : model_(model),
        anatomy_(anatomy),
        skin_(skin),
        legs_(legs),
        waist_(legs[0].hip.y + 0.15F * legs[0].thigh()),
        cloth_{.name = "skirt", .material = std::move(material)} {
    is_searched_ = meshes_of_material(model, cloth_.material);
    pieces_ = pieces_of(skin, is_searched_);
  }

  std::optional<BonelessSkirt> run() && {
    take([&](const Piece& piece) { return is_tier(piece); });
    if (triangles_.empty() || !lower_waist_to_fit()) {
      return std::nullopt;
    }
    take([&, tiers = surface()](const Piece& piece) { return is_trim(piece, tiers); });
    const Surface skirt = surface();
    if (would_leave_trims(skirt)) {
      return std::nullopt;
    }
    cloth_.pins = {{.above = to_digits(waist_, 4)}};
    return BonelessSkirt{cloth_, body_under(anatomy_, skirt, waist_)};
  }

 private:
  template <typename Belongs>
  void take(const Belongs& belongs) {
    std::erase_if(pieces_, [&](const Piece& piece) {
      if (piece.box.low.y >= waist_ || !hangs_from_hips(piece) || !belongs(piece)) {
        return false;
      }
      triangles_.insert(triangles_.end(), piece.triangles.begin(), piece.triangles.end());
      cloth_.pieces.push_back(point_of(piece, skin_));
      return true;
    });
  }

  [[nodiscard]] Surface surface() const { return {triangles_, skin_.positions}; }

  [[nodiscard]] glm::vec3 between_legs(float level) const {
    return glm::mix(legs_[0].at(level), legs_[1].at(level), 0.49F);  // Off the middle seam.
  }

  /// Whether the line segment from `start` along `reach` crosses any of the triangles.
  [[nodiscard]] bool hits(std::span<const glm::uvec3> triangles, const glm::dvec3& start,
                          const glm::dvec3& reach) const {
    return std::ranges::any_of(triangles, [&](const glm::uvec3& corners) {
      const auto corner = [&](int index) { return glm::dvec3(skin_.positions[corners[index]]); };
      glm::dvec2 barycentric;
      double t = 0.0;
      return glm::intersectRayTriangle(start, reach, corner(0), corner(1), corner(2), barycentric,
                                       t) &&
             t >= 0.0 && t <= 1.0;
    });
  }

  /// Which of the level rays that fan out from between the legs hit any of the triangles.
  [[nodiscard]] Rays rays_that_hit(std::span<const glm::uvec3> triangles, float level) const {
    Rays rays;
    for (std::size_t ray = 0; ray < ray_count; ++ray) {
      const float angle = 2.0F * pi * static_cast<float>(ray) / ray_count;
      const glm::vec3 reach =
          anatomy_.size * glm::vec3(portable::cos(angle), 0.0F, portable::sin(angle));
      rays[ray] = hits(triangles, between_legs(level), reach);
    }
    return rays;
  }

  /// Below the waist, no arm moves it, and nothing that swings.
  [[nodiscard]] bool hangs_from_hips(const Piece& piece) const {
    return std::ranges::none_of(piece.vertices, [&](Index vertex) {
      const Mesh& mesh = model_.meshes[skin_.vertices[vertex].mesh];
      const auto is_foreign = [&](const Influence& influence) {
        const Index bone = mesh.skin[influence.skin_bone].bone;
        const BoneFacts& facts = anatomy_.bones[bone];
        return influence.weight > 0.25F &&
               (facts.in_use || swings(facts.role) || facts.role == Role::arm ||
                anatomy_.is_under(bone, Role::arm));
      };
      return skin_.positions[vertex].y < waist_ &&
             std::ranges::any_of(mesh.influences_of(skin_.vertices[vertex].index), is_foreign);
    });
  }

  /// It reaches the thighs, has no crotch, and goes round both legs, at one height or another.
  [[nodiscard]] bool is_tier(const Piece& piece) const {
    const float hem = piece.box.low.y;
    const glm::vec3 below = between_legs(hem - level_step * anatomy_.size);
    if (hem > legs_[0].crotch() || hits(piece.triangles, below, between_legs(waist_) - below)) {
      return false;
    }
    Rays rays;
    for (const float fraction : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
      const float level = std::lerp(hem, std::min(piece.box.high.y, waist_), fraction);
      rays |= rays_that_hit(piece.triangles, level);
    }
    return rays.count() >= least_rays_hit;
  }

  /// All of it is near the tiers, and on the whole not under them.
  [[nodiscard]] bool is_trim(const Piece& piece, const Surface& tiers) const {
    float outward = 0.0F;
    for (const Index vertex : piece.vertices) {
      const glm::vec3& place = skin_.positions[vertex];
      const std::optional<glm::vec3> seat = tiers.nearest(place, trim_reach * anatomy_.size);
      if (!seat) {
        return false;
      }
      outward += glm::distance(place, between_legs(place.y)) -
                 glm::distance(*seat, between_legs(seat->y)) + 0.001F * anatomy_.size;
    }
    return outward > 0.0F;
  }

  /// To the highest level at which the skirt goes furthest round, as a waistband may be low or
  /// tilt. False if nothing reaches up to be pinned.
  bool lower_waist_to_fit() {
    const float start = waist_;
    std::size_t most = 0;
    for (int steps = 0; steps < 16; ++steps) {
      const float level = start - static_cast<float>(steps) * level_step * anatomy_.size;
      if (const std::size_t count = rays_that_hit(triangles_, level).count(); count > most) {
        most = count;
        waist_ = level;
      }
    }
    return most >= least_rays_hit;
  }

  /// What lies on the skirt in another material would stay behind as it swings.
  [[nodiscard]] bool would_leave_trims(const Surface& skirt) const {
    return std::ranges::any_of(
        std::views::iota(std::size_t{0}, skin_.positions.size()), [&](std::size_t vertex) {
          const glm::vec3& place = skin_.positions[vertex];
          return !is_searched_[skin_.vertices[vertex].mesh] && place.y < legs_[0].crotch() &&
                 skirt.nearest(place, 0.001F * anatomy_.size);
        });
  }

  const Model& model_;
  const Anatomy& anatomy_;
  const RestSkin& skin_;
  std::array<Leg, 2> legs_;
  float waist_;  ///< The skirt is pinned from this height up; m.
  Cloth cloth_;
  std::vector<bool> is_searched_;      ///< For each mesh.
  std::vector<Piece> pieces_;          ///< Those not yet taken.
  std::vector<glm::uvec3> triangles_;  ///< Of those taken.
};

}  // namespace

std::optional<BonelessSkirt> find_boneless_skirt(const Model& model, const Anatomy& anatomy) {
  const std::optional<std::array<Leg, 2>> legs = find_legs(anatomy);
  if (!legs) {
    return std::nullopt;
  }
  const RestSkin skin = whole_skin(model);
  // All meshes come first. A skirt that is welded to the body is a piece only in its own material.
  std::set<std::string> materials{""};
  for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
    materials.insert(material_of(model, mesh));
  }
  for (const std::string& material : materials) {
    if (auto skirt = SkirtFinder(model, anatomy, skin, *legs, material).run()) {
      return skirt;
    }
  }
  return std::nullopt;
}

}  // namespace flounce::rigging
