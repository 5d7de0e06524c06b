// Finds the limbs that each linked strand encloses at rest, and the axes that it is lifted in.
#include "strands/skirts.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// A linked bone at rest.
struct Rib {
  const StrandJoint* joint = nullptr;
  glm::vec3 head{0.0F};
  glm::vec3 tip{0.0F};
  glm::vec3 down{0.0F};
  glm::vec3 out{0.0F};  ///< The sheet's normal, of either sign.
};

class SkirtFinder {
 public:
  SkirtFinder(const StrandLayout& layout, const ScaledRest& rest, StrandParameters& parameters,
              Index strand)
      : layout_(layout), rest_(rest), parameters_(parameters), plan_(layout.strands[strand]) {
    float vote = 0.0F;
    for_each_rib([&](const Rib& rib) {
      vote += glm::dot(rib.out, rib.tip - frame_above(*rib.joint).position);
      hang_ += rib.tip - rib.head;
    });
    hang_ = direction_or(hang_, glm::vec3(0.0F));
    side_ = std::copysign(1.0F, vote);
  }

  void derive(Skirt& skirt) const {
    for_each_rib([&](const Rib& rib) { derive_axes(rib); });
    skirt.count = 0;
    for (const Index body : plan_.bodies) {
      if (is_limb(parameters_.rest_bodies[body].geometry)) {
        add_if_enclosed(body, skirt);
      }
    }
  }

 private:
  [[nodiscard]] Rib rib_of(const StrandJoint& joint) const {
    const auto head_of = [&](const StrandJoint& each) {
      return parameters_.rows[each.slot.block].rest_head.get(each.slot.lane);
    };
    const auto tip_of = [&](const StrandJoint& each) {
      return parameters_.rows[each.slot.block].rest_tip.get(each.slot.lane);
    };
    const auto beside = [&](std::size_t side) {
      return tip_of(joint.linked[side] == no_index ? joint : layout_.joints[joint.linked[side]]);
    };
    const glm::vec3 down = direction_or(tip_of(joint) - head_of(joint), glm::vec3(0.0F));
    return {&joint, head_of(joint), tip_of(joint), down,
            direction_or(glm::cross(beside(1) - beside(0), down), glm::vec3(0.0F)) * side_};
  }

  template <typename Visit>
  void for_each_rib(const Visit& visit) const {
    for (const Index joint : plan_.joints) {
      if (const Rib rib = rib_of(layout_.joints[joint]); rib.out != glm::vec3(0.0F)) {
        visit(rib);
      }
    }
  }

  /// That of the bone which the joint's lane hangs from.
  [[nodiscard]] const BoneFrame& frame_above(const StrandJoint& joint) const {
    const Bundle& bundle = layout_.bundles[layout_.rows[joint.slot.block].bundle];
    const StrandJoint& first = layout_.joints[bundle.firsts[joint.slot.lane]];
    const Index bone =
        first.parent != no_index ? layout_.joints[first.parent].bone : layout_.bases[first.base];
    return bone == no_index ? rest_.root : rest_.scaled[bone];
  }

  void derive_axes(const Rib& rib) const {
    const auto [block, lane] = rib.joint->slot;
    SkirtRow& row = parameters_.skirt_rows[block];
    const BoneFrame& above = frame_above(*rib.joint);
    row.down.set(lane, seen_from(above, above.position + rib.down));
    row.out.set(lane, seen_from(above, above.position + rib.out));
    row.lanes |= 1U << lane;
    for (const Index linked : rib.joint->linked) {
      if (linked != no_index) {
        const Rib other = rib_of(layout_.joints[linked]);
        row.half_gap[lane] = std::max(row.half_gap[lane], glm::distance(rib.head, other.head) / 2);
        row.half_fan[lane] = std::max(row.half_fan[lane], glm::distance(rib.out, other.out) / 2);
      }
    }
  }

  /// Whether the nearest bone has the point behind it, and not past the hem or a side of the sheet.
  [[nodiscard]] bool covers(const glm::vec3& point) const {
    Rib nearest;
    glm::vec3 apart(std::numeric_limits<float>::max());
    for_each_rib([&](const Rib& rib) {
      const float along =
          std::clamp(glm::dot(point - rib.head, rib.down), 0.0F, glm::distance(rib.head, rib.tip));
      if (const glm::vec3 own = point - rib.head - rib.down * along;
          length_squared(own) < length_squared(apart)) {
        nearest = rib;
        apart = own;
      }
    });
    bool is_above_hem = false;
    for_each_rib([&](const Rib& rib) { is_above_hem |= glm::dot(point - rib.tip, hang_) < 0.0F; });
    constexpr float least_cosine = 0.5F;
    return is_above_hem && -glm::dot(apart, nearest.out) > least_cosine * glm::length(apart);
  }

  void add_if_enclosed(Index body, Skirt& skirt) const {
    constexpr int steps = 8;
    constexpr float least_cosine = 0.7F;  // A limb within it runs the way that the sheet hangs.
    const PosedShape& limb = parameters_.rest_bodies[body];
    const float slope = glm::dot(limb.axes[1], hang_);
    if (std::abs(slope) < least_cosine) {
      return;
    }
    // From -1 at the limb's upper end to 1 at its lower.
    const auto height_at = [&](float t) {
      return std::copysign(limb.geometry.half_height, slope) * t;
    };
    for (int step = steps; step > 0; --step) {
      const float lowest = 2.0F * static_cast<float>(step) / steps - 1.0F;
      if (covers(limb.position + limb.axes[1] * height_at(lowest))) {
        add_ball(body, height_at(lowest), skirt);
        add_ball(body, height_at((lowest - 1.0F) / 2.0F), skirt);
        return;
      }
    }
  }

  /// The ball is no larger than leaves every bone where it is at rest.
  void add_ball(Index body, float height, Skirt& skirt) const {
    const PosedShape& limb = parameters_.rest_bodies[body];
    const glm::vec3 centre = limb.position + limb.axes[1] * height;
    float radius = limb.geometry.radius_at(0.5F + 0.5F * height / limb.geometry.half_height);
    float room = std::numeric_limits<float>::max();
    float thickness = 0.0F;
    for_each_rib([&](const Rib& rib) {
      const glm::vec3 apart = centre - rib.head;
      const auto [block, lane] = rib.joint->slot;
      thickness = std::max(thickness, parameters_.rows[block].radius[lane]);
      room = glm::dot(apart, rib.down) > 0.0F ? std::min(room, -glm::dot(apart, rib.out)) : room;
    });
    // Where the sheet is modelled behind the centre the radius is negative, and with more to spare.
    radius = std::min(radius + thickness, room > 0.0F ? 0.98F * room : 1.5F * room);
    if (skirt.count < skirt.balls.size()) {
      skirt.balls[skirt.count++] = {body, height, radius, centre};
    }
  }

  const StrandLayout& layout_;
  const ScaledRest& rest_;
  StrandParameters& parameters_;
  const StrandPlan& plan_;
  float side_ = 1.0F;     ///< Turns the normals away from what the sheet hangs from.
  glm::vec3 hang_{0.0F};  ///< The mean direction of its bones.
};

}  // namespace

void derive_skirts(const StrandLayout& layout, const ScaledRest& rest,
                   StrandParameters& parameters) {
  parameters.skirt_rows.assign(layout.has_links ? layout.rows.size() : 0, {});
  parameters.skirts.resize(layout.sheets.size());
  for (std::size_t sheet = 0; sheet < layout.sheets.size(); ++sheet) {
    SkirtFinder(layout, rest, parameters, layout.sheets[sheet]).derive(parameters.skirts[sheet]);
  }
}

}  // namespace flounce
