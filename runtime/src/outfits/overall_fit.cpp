#include "outfits/overall_fit.hpp"

#include <array>

#include "base/portable_math.hpp"

namespace flounce::tailoring {
namespace {

/// The same two bones in both skeletons, as the line from one to the other.
struct Line {
  glm::vec3 source;
  glm::vec3 target;
  bool is_posed = false;  ///< It turns between an A-pose and a T-pose.
  float weight = 1.0F;
};

/// Whether a pose of the limbs moves the bone in that role.
bool is_out_on_a_limb(const std::string& role) {
  return is_limb_role(role) && !role.ends_with("Shoulder") && !role.ends_with("UpperArm") &&
         !role.ends_with("UpperLeg") && !role.ends_with("Eye");
}

/// From each bone of the body to the next above it, and across each pair of shoulders and hips.
std::vector<Line> lines_of(const Mannequin& source, const Mannequin& target,
                           std::span<const Index> twins) {
  std::vector<Line> lines;
  std::map<std::string, Index> bones_by_role;
  const auto add = [&](Index from, Index to, bool is_posed, float weight) {
    lines.push_back({source.at(to) - source.at(from), target.at(twins[to]) - target.at(twins[from]),
                     is_posed, weight});
  };
  for (Index bone = 0; bone < twins.size(); ++bone) {
    if (!is_of_body(target, twins[bone])) {
      continue;
    }
    const std::string& role = target.role_of[twins[bone]];
    bones_by_role[role] = bone;
    Index above = source.parent_of(bone);
    while (above != no_index && !is_of_body(target, twins[above])) {
      above = source.parent_of(above);
    }
    if (above != no_index) {
      add(above, bone, is_out_on_a_limb(role), 1.0F);
    }
  }
  for (const std::string part : {"UpperLeg", "UpperArm", "Shoulder", "Eye"}) {
    if (bones_by_role.contains("left" + part) && bones_by_role.contains("right" + part)) {
      add(bones_by_role["right" + part], bones_by_role["left" + part], false, 3.0F);
    }
  }
  return lines;
}

/// That files come in: metres, centimetres, millimetres, inches, MMD's, and a hundred metres; m.
constexpr std::array units{1.0F, 0.01F, 0.001F, 0.0254F, 0.08F, 100.0F};

bool is_near_one(float ratio, float factor) { return ratio > 1.0F / factor && ratio < factor; }

/// The 24 turns that lay each axis on an axis.
std::vector<glm::quat> right_angle_turns() {
  std::vector<glm::quat> turns;
  const auto axis = [](int index) {
    return glm::mat3(1.0F)[index % 3] * (index < 3 ? 1.0F : -1.0F);
  };
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < 6; ++y) {
      if (x % 3 != y % 3) {
        turns.push_back(glm::quat_cast(glm::mat3(axis(x), axis(y), glm::cross(axis(x), axis(y)))));
      }
    }
  }
  return turns;
}

}  // namespace

float find_scale(const Mannequin& source, const Mannequin& target, std::span<const Index> twins) {
  float own = 0.0F;
  float wanted = 0.0F;
  for (const Line& line : lines_of(source, target, twins)) {
    own += glm::length(line.source);
    wanted += glm::length(line.target);
  }
  float scale = wanted / own;
  if (wanted < 0.2F * target.size || !std::isnormal(scale)) {
    // A head and a neck are too short to measure by, but they stand at the height of a whole body.
    const auto last = std::ranges::find_if(twins.rbegin(), twins.rend(),
                                           [&](Index twin) { return is_of_body(target, twin); });
    scale = last == twins.rend()
                ? 0.0F
                : glm::length(target.at(*last)) /
                      glm::length(source.at(static_cast<Index>(twins.rend() - last - 1)));
    const bool is_likely =
        scale * source.size < 2.0F * target.size &&
        std::ranges::any_of(units, [&](float unit) { return is_near_one(scale / unit, 1.6F); });
    if (!is_likely) {
      scale = source.size > 8.0F * target.size && target.size > 0.0F ? 0.01F : 1.0F;
    }
  }
  return is_near_one(scale, 1.00001F) ? 1.0F : scale;
}

float unit_for(float scale) {
  return is_near_one(scale, 8.0F) ? 1.0F : std::ranges::min(units, {}, [&](float unit) {
    return std::abs(portable::log(scale / unit));
  });
}

glm::quat find_facing(const Mannequin& source, const Mannequin& target,
                      std::span<const Index> twins, float scale) {
  constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);
  const glm::quat expected =
      source.faces_backward == target.faces_backward ? no_rotation : glm::quat(0.0F, up);
  const std::vector<Line> lines = lines_of(source, target, twins);
  const auto merit = [&](const glm::quat& turn) {
    // Bones in a line up the back show no front, and then the files' own conventions decide.
    float sum = ((turn * up).y > 0.5F ? 1.0F : 0.0F) +
                (std::abs(glm::dot(turn, expected)) > 0.9F ? 0.5F : 0.0F);
    for (const Line& line : lines) {
      const glm::vec3 own = turn * direction_or(line.source, {});
      const glm::vec3 wanted = direction_or(line.target, {});
      sum +=
          line.is_posed ? own.x * wanted.x + own.z * wanted.z : line.weight * glm::dot(own, wanted);
    }
    // Unless the source was cut from this very skeleton.
    bool coincides = true;
    for (Index bone = 0; bone < twins.size(); ++bone) {
      coincides = coincides && (!is_of_body(target, twins[bone]) ||
                                glm::distance(turn * source.at(bone) * scale,
                                              target.at(twins[bone])) < 1e-4F * target.size);
    }
    return std::pair(coincides, sum);
  };
  return std::ranges::max(right_angle_turns(), {}, merit);
}

}  // namespace flounce::tailoring
