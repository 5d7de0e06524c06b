// Finds a humanoid whose names tell nothing. Its limbs are pairs of branches that mirror each
// other: the legs reach the floor, and the arms are the first long pair up the spine.
#include <algorithm>
#include <optional>

#include "assets/clips/humanoid.hpp"
#include "assets/clips/name_parts.hpp"
#include "model/branches.hpp"

namespace flounce {
namespace {

using BonePair = std::array<Index, 2>;
using LimbJoints = std::array<Index, 3>;  ///< From the top down.

class ShapeFinder {
 public:
  explicit ShapeFinder(const Model& model)
      : model_(model),
        rest_(rest_frames(model)),
        branches_(model, rest_),
        tips_(rest_.size()),
        summits_(rest_.size()) {
    for (auto bone = static_cast<Index>(rest_.size()); bone-- > 0;) {
      tips_[bone] = next(bone) == no_index ? bone : tips_[next(bone)];
      summits_[bone] = at(bone).y;
      for (const Index child : branches_.children_of(bone)) {
        summits_[bone] = std::max(summits_[bone], summits_[child]);
      }
    }
  }

  /// The controls of an IK rig lie on the floor too, so each of the lowest pairs is tried as legs.
  Humanoid find() {
    constexpr std::size_t most_tries = 16;
    std::vector<BonePair> pairs = mirrored_pairs();
    std::ranges::stable_sort(pairs, {}, [&](const BonePair& pair) { return at(tips_[pair[0]]).y; });
    for (std::size_t legs = 0; legs < std::min(pairs.size(), most_tries); ++legs) {
      if (add_figure(pairs[legs], pairs)) {
        if (is_left_on_the_right()) {
          swap_sides();
        }
        return std::move(roles_);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] Index next(Index bone) const { return branches_.next_of(bone); }
  [[nodiscard]] const glm::vec3& at(Index bone) const { return rest_[bone].position; }
  [[nodiscard]] std::vector<Index> children_of(Index bone) const {
    return {branches_.children_of(bone).begin(), branches_.children_of(bone).end()};
  }
  [[nodiscard]] float sideways(const glm::vec3& point) const {
    return glm::dot(point - middle_, across_);
  }

  /// Siblings of three bones or more, as long as each other, that end apart and at one height.
  [[nodiscard]] std::vector<BonePair> mirrored_pairs() const {
    constexpr std::size_t most_siblings = 64;  // Bounds the search; more are hair or cloth.
    std::vector<BonePair> pairs;
    for (Index fork = 0; fork < rest_.size(); ++fork) {
      std::vector<Index> chains = children_of(fork);
      std::erase_if(
          chains, [&](Index bone) { return next(bone) == no_index || next(bone) == tips_[bone]; });
      std::ranges::stable_sort(chains, std::greater(),
                               [&](Index bone) { return branches_.reach_of(bone); });
      chains.resize(std::min(chains.size(), most_siblings));
      for (std::size_t first = 0; first < chains.size(); ++first) {
        for (std::size_t second = first + 1; second < chains.size(); ++second) {
          const float length = branches_.reach_of(chains[first]);
          const glm::vec3 gap = at(tips_[chains[first]]) - at(tips_[chains[second]]);
          const float tolerance = 0.1F * length;
          if (length - branches_.reach_of(chains[second]) < tolerance &&
              std::abs(gap.y) < tolerance && glm::length(gap) > tolerance / 2.0F) {
            pairs.push_back({chains[first], chains[second]});
          }
        }
      }
    }
    return pairs;
  }

  bool add_figure(const BonePair& legs, const std::vector<BonePair>& pairs) {
    const glm::vec3 span = at(next(legs[0])) - at(next(legs[1]));
    across_ = direction_or({span.x, 0.0F, span.z}, glm::vec3(0.0F));
    middle_ = at(model_.bones[legs[0]].parent);
    if (!add_limbs(legs, {"UpperLeg", "LowerLeg", "Foot"}, 0.0F)) {
      return false;
    }
    const glm::vec3 hip = at(roles_.at("leftUpperLeg"));
    const glm::vec3 leg = hip - at(roles_.at("leftFoot"));
    const bool stands =
        leg.y > 0.7F * glm::length(leg) && at(roles_.at("leftLowerLeg")).y < hip.y - 0.2F * leg.y;
    const std::optional<BonePair> arms = find_arms(pairs, hip.y, glm::length(leg));
    return stands && arms &&
           add_limbs(*arms, {"UpperArm", "LowerArm", "Hand"}, std::abs(sideways(hip)) / 2.0F) &&
           add_head(*arms);
  }

  /// Hair forks higher up than arms do, and a cape spreads less widely.
  [[nodiscard]] std::optional<BonePair> find_arms(std::vector<BonePair> pairs, float hip_height,
                                                  float leg_length) const {
    const auto tip_side = [&](Index bone) { return sideways(at(tips_[bone])); };
    std::erase_if(pairs, [&](const BonePair& pair) {
      const float top = std::max(at(pair[0]).y, at(next(pair[0])).y);
      return top < hip_height + 0.2F * leg_length ||
             branches_.reach_of(pair[0]) < 0.4F * leg_length ||
             tip_side(pair[0]) * tip_side(pair[1]) >= 0.0F;
    });
    if (pairs.empty()) {
      return std::nullopt;
    }
    return std::ranges::min(pairs, {}, [&](const BonePair& pair) {
      return std::pair(model_.bones[pair[0]].parent,
                       -std::abs(tip_side(pair[0]) - tip_side(pair[1])));
    });
  }

  /// The two bones in a row whose lengths have the greatest product. They start at least
  /// `clearance` metres from the middle, which a collarbone does not.
  [[nodiscard]] std::optional<LimbJoints> joints_of(Index top, float clearance) const {
    std::optional<LimbJoints> best;
    float greatest = 0.0F;
    for (Index upper = top; next(upper) != tips_[upper]; upper = next(upper)) {
      const Index lower = next(upper);
      const Index end = next(lower);
      const float product = glm::distance(at(upper), at(lower)) * glm::distance(at(lower), at(end));
      if (product > greatest && std::abs(sideways(at(upper))) >= clearance) {
        greatest = product;
        best = {upper, lower, end};
      }
    }
    return best;
  }

  /// For now, left is the side that `across_` points to.
  bool add_limbs(BonePair pair, const std::array<const char*, 3>& parts, float clearance) {
    std::ranges::stable_sort(pair, std::greater(),
                             [&](Index bone) { return sideways(at(next(bone))); });
    for (std::size_t side = 0; side < pair.size(); ++side) {
      const std::optional<LimbJoints> joints = joints_of(pair[side], clearance);
      if (!joints) {
        return false;
      }
      for (std::size_t joint = 0; joint < parts.size(); ++joint) {
        roles_[humanoid_sides[side] + parts[joint]] = (*joints)[joint];
      }
    }
    return true;
  }

  /// Of the bones that go on up the middle from the arms' fork, the one with the most skin; with no
  /// skin the last but one, as the last marks the crown.
  bool add_head(const BonePair& arms) {
    const float width = std::abs(sideways(at(roles_.at("leftUpperArm")))) / 2.0F;
    std::vector<Index> line;
    for (Index bone = model_.bones[arms[0]].parent;;) {
      std::vector<Index> above = children_of(bone);
      std::erase_if(above, [&](Index child) {
        return child == arms[0] || child == arms[1] || std::abs(sideways(at(child))) > width ||
               at(child).y < at(bone).y;
      });
      if (above.empty()) {
        break;
      }
      bone = line.emplace_back(
          std::ranges::max(above, {}, [&](Index child) { return summits_[child]; }));
    }
    if (line.empty()) {
      return false;
    }
    const std::vector<float> skin = skin_weights(model_);
    const Index heaviest = std::ranges::max(line, {}, [&](Index bone) { return skin[bone]; });
    roles_["head"] =
        skin[heaviest] > 0.0F ? heaviest : line[line.size() - (line.size() > 2 ? 2 : 1)];
    return true;
  }

  /// By a side in the names; else the toes point to the front; else the front is +Z.
  [[nodiscard]] bool is_left_on_the_right() const {
    const Index foot = roles_.at("leftFoot");
    if (const std::string side = NameParts(model_.bones[foot].name).side; !side.empty()) {
      return side == "right";
    }
    const glm::vec3 front = glm::cross(across_, glm::vec3(0.0F, 1.0F, 0.0F));
    const float toes = glm::dot(front, direction_or(at(tips_[foot]) - at(foot), {}));
    return (std::abs(toes) > 0.3F ? toes : front.z) < 0.0F;
  }

  void swap_sides() {
    for (const std::string part :
         {"UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"}) {
      std::swap(roles_.at("left" + part), roles_.at("right" + part));
    }
  }

  const Model& model_;
  std::vector<BoneFrame> rest_;
  Branches branches_;
  std::vector<Index> tips_;     ///< Where the longest line down from each bone ends.
  std::vector<float> summits_;  ///< The greatest height of each bone and all below it; m.
  glm::vec3 middle_{0.0F};      ///< A point midway between the sides.
  glm::vec3 across_{0.0F};      ///< Level, from one leg toward the other.
  Humanoid roles_;
};

}  // namespace

Humanoid limbs_by_shape(const Model& model) { return ShapeFinder(model).find(); }

}  // namespace flounce
