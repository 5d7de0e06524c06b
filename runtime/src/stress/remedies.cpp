#include "stress/remedies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "autorig/anatomy.hpp"
#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "stress/penetration.hpp"
#include "stress/rig_paths.hpp"

namespace flounce::stress {
namespace {

std::string listed(const std::set<std::string>& names) {
  return one_of({names.begin(), names.end()}, " and ");
}

void add_to(std::optional<Names>& list, const std::set<std::string>& names) {
  if (list) {
    std::ranges::copy_if(names, std::back_inserter(*list), [&](const std::string& name) {
      return std::ranges::count(*list, name) == 0;
    });
  }
}

Remedy raise(const char* field, float& value, float to) {
  const float round = rigging::to_digits(to, 2);
  value = std::max(value, round);
  return {field, fmt::format("raise {} to {}", in_quotes(field), round)};
}

Remedy lower(const char* field, float& value, float to) {
  const float round = rigging::to_digits(to, 2);
  value = std::min(value, round);
  return {field, fmt::format("lower {} to {}", in_quotes(field), round)};
}

/// Each knot that is short of `to` goes there.
Remedy change_profile(Remedy (*change)(const char*, float&, float), const char* field,
                      Profile& profile, float to) {
  Remedy remedy;
  std::ranges::for_each(profile, [&](float& knot) { remedy = change(field, knot, to); });
  return remedy;
}

Remedy left_to_author(std::string field, std::string text) {
  return {std::move(field), std::move(text), false};
}

/// Reads the part from the blueprint, and changes its entry in the draft.
class RemedyChooser {
 public:
  RemedyChooser(const Blueprint& blueprint, const Finding& finding, Rig& draft)
      : blueprint_(blueprint), finding_(finding), index_(finding.part.index), draft_(draft) {}

  Remedy apply() {
    if (finding_.felt_jump) {
      Remedy remedy = lower(
          "teleportDistance", draft_.settings.teleport_distance,
          std::min(Settings{}.teleport_distance, blueprint_.settings().teleport_distance / 2.0F));
      return {"settings.teleportDistance",
              remedy.text + ", so that the jump is taken for a teleport"};
    }
    if (finding_.ignored) {
      return finding_.part.kind == PartKind::body ? let_bodies_collide() : let_collide();
    }
    constexpr float least_sound_rate = 60.0F;  // Hz.
    if (finding_.fault != StressFault::jitter &&
        blueprint_.settings().step_rate < least_sound_rate) {
      return raise_step_rate(blueprint_, draft_);
    }
    switch (finding_.fault) {
      case StressFault::jitter:
        return calm();
      case StressFault::penetration:
        return keep_out();
      case StressFault::stretch:
        return hold_together();
      case StressFault::reset:
      case StressFault::clipping:
        break;
    }
    return steady();
  }

 private:
  [[nodiscard]] const Strand& strand() const { return blueprint_.strands()[index_]; }
  [[nodiscard]] const Tissue& tissue() const { return blueprint_.tissues()[index_]; }
  [[nodiscard]] const Cloth& cloth() const { return blueprint_.cloths()[index_]; }
  [[nodiscard]] const Body& body() const { return blueprint_.bodies()[index_]; }
  [[nodiscard]] const Body& other_body() const { return blueprint_.bodies()[finding_.body]; }
  [[nodiscard]] bool touches() const { return finding_.body != no_index; }

  Strand& new_strand() { return entry_named(draft_.strands, strand().name); }
  Tissue& new_tissue() { return entry_named(draft_.tissues, tissue().name); }
  Cloth& new_cloth() { return entry_named(draft_.cloths, cloth().name); }
  Body& new_body() { return body_named(draft_, body().name); }

  Remedy calm() {
    switch (finding_.part.kind) {
      case PartKind::strand:
        return calm_strand();
      case PartKind::tissue:
        return raise("damper", new_tissue().damper.value.emplace(),
                     std::max(2.0F * tissue().damper.value.value_or(0.0F), 0.25F));
      case PartKind::cloth:
        if (cloth().damping < Cloth{}.damping) {
          return raise("damping", new_cloth().damping, Cloth{}.damping);
        }
        return touches() ? lower("thickness", new_cloth().thickness, cloth().thickness / 2.0F)
                         : lower("bendStiffness", new_cloth().bend_stiffness,
                                 cloth().bend_stiffness / 4.0F);
      default:
        return calm_body();
    }
  }

  Remedy calm_strand() {
    const float drag = std::ranges::min(strand().drag);
    if (drag >= 0.1F && touches()) {
      return change_profile(lower, "radius", new_strand().radius,
                            std::ranges::max(strand().radius) / 2.0F);
    }
    return change_profile(raise, "drag", new_strand().drag, std::clamp(2.0F * drag, 0.2F, 1.0F));
  }

  Remedy calm_body() {
    if (touches() && body().restitution * other_body().restitution > 0.5F) {
      return lower("restitution", new_body().restitution, 0.0F);
    }
    const float damping = std::min(body().linear_damping, body().angular_damping);
    const bool is_damped = damping >= Body{}.linear_damping;
    if (is_damped && touches()) {
      return left_to_author(
          "collidesWith",
          fmt::format(
              "make room between it and {}, or leave that body's group out of \"collidesWith\"",
              in_quotes(other_body().name)));
    }
    const float enough = is_damped ? std::max(damping, 0.99F) : 0.5F;
    Remedy remedy = raise("linearDamping", new_body().linear_damping, enough);
    remedy.text += ", and " + raise("angularDamping", new_body().angular_damping, enough).text;
    return remedy;
  }

  Remedy let_collide() {
    std::set<std::string> names;
    for (const Index other : finding_.bodies) {
      names.insert(blueprint_.bodies()[other].name);
    }
    add_to(finding_.part.kind == PartKind::strand   ? new_strand().colliders
           : finding_.part.kind == PartKind::tissue ? new_tissue().colliders
                                                    : new_cloth().colliders,
           names);
    return {"colliders", fmt::format("add {} to \"colliders\"", listed(names))};
  }

  /// Both bodies must agree, so either may need the change.
  Remedy let_bodies_collide() {
    std::set<std::string> groups;
    std::set<std::string> names;
    for (const Index index : finding_.bodies) {
      const Body& other = blueprint_.bodies()[index];
      if (!accepts(body(), other)) {
        groups.insert(other.group);
      }
      if (!accepts(other, body())) {
        names.insert(other.name);
        add_to(body_named(draft_, other.name).collides_with, {body().group});
      }
    }
    add_to(new_body().collides_with, groups);
    const std::string own = fmt::format("add {} to \"collidesWith\"", listed(groups));
    const std::string theirs =
        fmt::format("add {} to the \"collidesWith\" of {}", in_quotes(body().group), listed(names));
    if (groups.empty()) {
      return {"group", theirs};
    }
    return {"collidesWith", names.empty() ? own : fmt::format("{}, and {}", own, theirs)};
  }

  Remedy keep_out() {
    const auto depth = static_cast<float>(finding_.amount);
    switch (finding_.part.kind) {
      case PartKind::strand:
        if (!strand().collide_segments) {
          new_strand().collide_segments = true;
          return {"collideSegments", "only its tips collide, so set \"collideSegments\""};
        }
        return change_profile(raise, "stiffness", new_strand().stiffness,
                              std::max(2.0F * std::ranges::max(strand().stiffness), 0.5F));
      case PartKind::tissue:
        return raise("distanceLimit", new_tissue().distance_limit.value.emplace(),
                     tissue().distance_limit.value.value_or(0.0F) + 2.0F * depth);
      case PartKind::cloth:
        if (std::optional<Profile>& reach = new_cloth().max_distance) {
          return change_profile(raise, "maxDistance", *reach,
                                std::ranges::max(*reach) + 2.0F * depth);
        }
        return raise("thickness", new_cloth().thickness, 2.0F * cloth().thickness);
      default:
        return left_to_author("", "widen the limits of its constraints, so that it can give way");
    }
  }

  Remedy hold_together() {
    switch (finding_.part.kind) {
      case PartKind::strand:
        return change_profile(lower, "stretch", new_strand().stretch, 0.2F);
      case PartKind::tissue: {
        constexpr float of_region = 0.05F;
        const float limit = tissue().distance_limit.value.value_or(0.0F);
        return lower("distanceLimit", new_tissue().distance_limit.value.emplace(limit),
                     std::min(limit / 2.0F, of_region * tissue().region.radius));
      }
      case PartKind::cloth:
        return tighten_cloth();
      default:
        return finding_.slid ? limit_slide()
                             : left_to_author("",
                                              "see that no other constraint or collider forces it "
                                              "open, and that its bodies weigh about the same");
    }
  }

  Remedy tighten_cloth() {
    if (cloth().max_stretch > 0.2F) {
      return lower("maxStretch", new_cloth().max_stretch, Cloth{}.max_stretch);
    }
    return left_to_author("", "pin more of it, or give it more room among its colliders");
  }

  Remedy limit_slide() {
    const float reach = rigging::to_digits(static_cast<float>(finding_.amount) / 20.0F, 2);
    AxisSettings& linear = constraint_like(draft_, blueprint_.constraints()[index_]).linear;
    for (int axis = 0; axis < 3; ++axis) {
      if (linear.lower[axis] > linear.upper[axis]) {
        linear.lower[axis] = -reach;
        linear.upper[axis] = reach;
      }
    }
    return {"linear", fmt::format(R"(limit the free axes of "linear" to ±{})", reach)};
  }

  Remedy steady() {
    constexpr float hardest_push = 1000.0F;  // m/s².
    if (finding_.part.kind == PartKind::body &&
        glm::length(body().external_force) > hardest_push * body().mass) {
      const float force = rigging::to_digits(10.0F * body().mass, 2);  // About its weight; N.
      new_body().external_force = glm::normalize(body().external_force) * force;
      return {"externalForce", fmt::format("lower \"externalForce\" to {} N", force)};
    }
    return left_to_author("", "lower its stiffness and the forces on it");
  }

  const Blueprint& blueprint_;
  const Finding& finding_;
  Index index_;
  Rig& draft_;
};

}  // namespace

Remedy apply_remedy(const Blueprint& blueprint, const Finding& finding, Rig& draft) {
  return RemedyChooser(blueprint, finding, draft).apply();
}

Remedy raise_step_rate(const Blueprint& blueprint, Rig& draft) {
  draft.settings.step_rate =
      std::clamp(2.0F * blueprint.settings().step_rate, Settings{}.step_rate, 1e4F);
  return {"settings.stepRate", "raise \"stepRate\" to " + to_text(draft.settings.step_rate)};
}

}  // namespace flounce::stress
