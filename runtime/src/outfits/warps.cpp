#include "outfits/warps.hpp"

#include <array>
#include <glm/matrix.hpp>
#include <optional>

#include "outfits/overall_fit.hpp"

namespace flounce::tailoring {
namespace {

/// One place of the body, in both models.
struct Landmark {
  glm::vec3 source;
  glm::vec3 target;
};

class WarpFinder {
 public:
  WarpFinder(const Mannequin& source, const Mannequin& target, std::span<const Index> twins,
             const glm::quat& facing, float scale)
      : source_(source), target_(target), twins_(twins), scale_(scale) {
    upright_.set(facing, scale);
    for (Index bone = 0; bone < twins.size(); ++bone) {
      if (twins[bone] != no_index) {
        joints_[target.role_of[twins[bone]]] = joint_of(bone);
      }
    }
    joints_.erase("");
  }

  [[nodiscard]] std::vector<Warp> find() const {
    const auto first =
        std::ranges::find_if(twins_, [&](Index twin) { return is_of_body(target_, twin); });
    const Warp above_all = first == twins_.end()
                               ? upright_
                               : of_joint(static_cast<Index>(first - twins_.begin()), upright_);
    std::vector<Warp> warps;
    for (Index bone = 0; bone < twins_.size(); ++bone) {
      const Index parent = source_.parent_of(bone);
      const Warp above = parent == no_index ? above_all : warps[parent];
      warps.push_back(is_of_body(target_, twins_[bone]) ? of_joint(bone, above) : above);
    }
    return warps;
  }

 private:
  [[nodiscard]] Landmark joint_of(Index bone) const {
    return {source_.at(bone), target_.at(twins_[bone])};
  }

  [[nodiscard]] std::optional<Landmark> joint_in(const std::string& role) const {
    const auto found = joints_.find(role);
    return found != joints_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// Between the two sides' joints, or else the first of the roles that both models have.
  [[nodiscard]] std::optional<Landmark> middle_of(const std::string& pair,
                                                  std::initializer_list<const char*> roles) const {
    const std::optional<Landmark> left = joint_in("left" + pair);
    const std::optional<Landmark> right = joint_in("right" + pair);
    if (left && right) {
      return Landmark{(left->source + right->source) / 2.0F, (left->target + right->target) / 2.0F};
    }
    const auto* found =
        std::ranges::find_if(roles, [&](const char* role) { return joints_.contains(role); });
    return found != roles.end() ? joint_in(*found) : std::nullopt;
  }

  [[nodiscard]] Warp placed(const Landmark& origin, const glm::quat& turn) const {
    Warp warp{origin.source, origin.target};
    warp.set(turn, scale_);
    return warp;
  }

  /// Riggers put the joints of a spine where they please, but hips and shoulders where they are.
  [[nodiscard]] Warp of_trunk(const Landmark& own, const std::string& role) const {
    const std::optional<Landmark> base = middle_of("UpperLeg", {"hips"});
    const std::optional<Landmark> top = middle_of("UpperArm", {"neck", "head"});
    if (role == "hips" || !base || !top) {
      const std::optional<Landmark>& nearest = role == "hips" || role == "spine" ? base : top;
      return placed(nearest.value_or(own), upright_.rotation);
    }
    Warp warp = placed(*base, upright_.rotation);
    warp.stretch(top->source - base->source, top->target - base->target);
    return warp;
  }

  [[nodiscard]] Warp of_joint(Index bone, const Warp& above) const {
    const std::string& role = target_.role_of[twins_[bone]];
    const Landmark own = joint_of(bone);
    if (is_trunk_role(role)) {
      return of_trunk(own, role);
    }
    // A foot is flat on the ground, however far apart the legs are.
    Warp warp = placed(own, role.ends_with("Foot") ? upright_.rotation : above.rotation);
    if (const std::optional<Landmark> end =
            role.empty() ? only_child(bone) : joint_in(next_role(role))) {
      warp.aim(end->source - own.source, end->target - own.target);
    }
    return warp;
  }

  [[nodiscard]] std::optional<Landmark> only_child(Index bone) const {
    std::optional<Landmark> found;
    for (Index child = bone + 1; child < twins_.size(); ++child) {
      if (source_.parent_of(child) == bone && twins_[child] != no_index) {
        if (found) {
          return std::nullopt;
        }
        found = joint_of(child);
      }
    }
    return found;
  }

  const Mannequin& source_;
  const Mannequin& target_;
  std::span<const Index> twins_;
  float scale_;
  Warp upright_;
  std::map<std::string, Landmark> joints_;  ///< By the target's roles.
};

}  // namespace

glm::mat4 Warp::matrix() const {
  glm::mat4 whole(linear);
  whole[3] = glm::vec4(point(glm::vec3(0.0F)), 1.0F);
  return whole;
}

void Warp::set(const glm::quat& turn, float scale) {
  rotation = turn;
  linear = glm::mat3_cast(turn) * scale;
  girth = scale;
}

void Warp::stretch(const glm::vec3& line, const glm::vec3& wanted) {
  const glm::vec3 missing = wanted - linear * line;
  const float ratio = glm::dot(wanted, linear * line) / length_squared(linear * line);
  if (ratio > 0.2F && ratio < 5.0F && length_squared(missing) > 1e-10F * length_squared(wanted)) {
    linear += glm::outerProduct(missing, line / length_squared(line));
  }
}

void Warp::aim(const glm::vec3& line, const glm::vec3& wanted) {
  const glm::vec3 own = direction_or(rotation * line, {});
  const glm::vec3 way = direction_or(wanted, {});
  if (own != glm::vec3(0.0F) && way != glm::vec3(0.0F) && glm::distance(own, way) > 1e-5F) {
    set(shortest_turn(own, way) * rotation, girth);
  }
  stretch(line, wanted);
}

bool is_trunk_role(const std::string& role) {
  return role == "hips" || role == "spine" || role == "chest" || role == "upperChest" ||
         role.ends_with("Shoulder");
}

std::string next_role(const std::string& role) {
  constexpr auto links = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"UpperArm", "LowerArm"},
       {"LowerArm", "Hand"},
       {"UpperLeg", "LowerLeg"},
       {"LowerLeg", "Foot"},
       {"Hand", "MiddleProximal"},
       {"ThumbMetacarpal", "ThumbProximal"},
       {"ThumbProximal", "ThumbDistal"},
       {"Proximal", "Intermediate"},
       {"Intermediate", "Distal"}});
  for (const auto& [end, next] : links) {
    if (role.ends_with(end)) {
      return role.substr(0, role.size() - end.size()).append(next);
    }
  }
  return "";
}

std::vector<Warp> find_warps(const Mannequin& source, const Mannequin& target,
                             std::span<const Index> twins, const glm::quat& facing, float scale) {
  return WarpFinder(source, target, twins, facing, scale).find();
}

}  // namespace flounce::tailoring
