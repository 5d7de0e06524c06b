#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "compile/surface_colliders.hpp"
#include "outfits/dressed_model.hpp"
#include "outfits/lengths.hpp"
#include "outfits/outfit_parts.hpp"
#include "outfits/seat.hpp"

namespace flounce::tailoring {
namespace {

using Words = std::vector<std::string>;

bool accepts(const Body& body, const Body& other) {
  return !body.collides_with || lists(*body.collides_with, other.group);
}

bool agree(const Body& first, const Body& second) {
  return accepts(first, second) && accepts(second, first);
}

/// Whether two kinematic bodies would do the same, to a millimetre.
bool is_same_collider(const Body& first, const Body& second, const Mannequin& figure) {
  constexpr float tolerance = 1e-3F;  // m.
  const Shape& a = first.shape;
  const Shape& b = second.shape;
  if (a.type != b.type || a.inside != b.inside || a.points != b.points ||
      figure.bone_named(first.bone) != figure.bone_named(second.bone)) {
    return false;
  }
  const Seat seat = seat_of(first, figure);
  const Seat other_seat = seat_of(second, figure);
  const Rigid pose = seat.pose_of(first.offset);
  const Rigid other = other_seat.pose_of(second.offset);
  const auto height = [](const Shape& shape, const Seat& on) {
    return shape.to.empty() ? shape.height : glm::length(on.span);
  };
  const float turn = turn_between(pose.rotation, other.rotation);
  return glm::distance(pose.position, other.position) < tolerance &&
         (turn < 0.01F || a.type == ShapeType::sphere) && seat.signs == other_seat.signs &&
         glm::distance(glm::vec3(a.radius, a.end_radius, height(a, seat)),
                       glm::vec3(b.radius, b.end_radius, height(b, other_seat))) < tolerance &&
         glm::distance(a.size, b.size) < tolerance;
}

class ColliderResolver {
 public:
  ColliderResolver(Rig& rig, const std::string& name, const Blueprint& wearer,
                   const Mannequin& dressed, Diagnostics& diagnostics)
      : rig_(rig), name_(name), wearer_(wearer), dressed_(dressed), diagnostics_(diagnostics) {
    for (const Body& body : wearer.bodies()) {
      wearer_words_.insert({body.name, body.group});
    }
    for (const Index body : surface_colliders(wearer)) {
      if (is_on_body(wearer.bodies()[body])) {
        body_colliders_.push_back(&wearer.bodies()[body]);
      }
    }
  }

  std::vector<Index> resolve() {
    std::vector<Index> origins = drop_copies();
    const bool is_foreign =
        !body_colliders_.empty() &&
        std::ranges::any_of(rig_.bodies, [&](const Body& body) { return is_on_body(body); });
    for_each_body(rig_, [&](const Body& body) { groups_.insert(body.group); });
    const auto resolve_list = [&](auto& parts, const char* key) {
      for (std::size_t index = 0; index < parts.size(); ++index) {
        resolve_part(parts[index], is_foreign, indexed(key, index));
      }
    };
    resolve_list(rig_.strands, "strands");
    resolve_list(rig_.tissues, "tissues");
    resolve_list(rig_.cloths, "cloths");
    for_each_body(rig_, [&](Body& body) { regroup(body, is_foreign); });
    if (is_foreign) {
      keep_foreign_colliders_private();
    }
    add_stand_ins(is_foreign);
    origins.resize(rig_.bodies.size(), no_index);
    return origins;
  }

 private:
  /// A collider on a bone of the wearer's that physics does not move.
  [[nodiscard]] bool is_on_body(const Body& body) const {
    const Index bone = dressed_.bone_named(body.bone);
    return body.mass == 0.0F && body.shape.type != ShapeType::empty &&
           bone < wearer_.model().bones.size() && !dressed_.is_swung[bone];
  }

  std::vector<Index> drop_copies() {
    std::vector<Index> origins;
    std::vector<Body> kept;
    for (Index index = 0; index < rig_.bodies.size(); ++index) {
      const Body& body = rig_.bodies[index];
      const Body* original = nullptr;
      for (const Body& other : is_on_body(body) ? wearer_.bodies() : std::span<const Body>()) {
        const bool is_better = original == nullptr || in_outfit(name_, other.name) == body.name;
        if (is_better && other.mass == 0.0F && is_same_collider(body, other, dressed_) &&
            (!is_joined(body) || has_same_axes(body, other))) {
          original = &other;
        }
      }
      if (original == nullptr) {
        origins.push_back(index);
        kept.push_back(body);
      } else {
        copies_.emplace_back(body, original);
      }
    }
    rig_.bodies = std::move(kept);
    for (Constraint& constraint : rig_.constraints) {
      for (const auto& [copy, original] : copies_) {
        for (std::string* end : {&constraint.a, &constraint.b}) {
          *end = *end == copy.name ? original->name : *end;
        }
      }
    }
    return origins;
  }

  [[nodiscard]] bool is_joined(const Body& body) const {
    return std::ranges::any_of(rig_.constraints, [&](const Constraint& joint) {
      return joint.a == body.name || joint.b == body.name;
    });
  }

  [[nodiscard]] bool has_same_axes(const Body& first, const Body& second) const {
    return std::abs(glm::dot(rest_pose_of(first, dressed_).rotation,
                             rest_pose_of(second, dressed_).rotation)) > 0.99999F;
  }

  /// What one word of a part's `colliders` becomes. False if it names nothing here.
  bool translate(const std::string& word, bool is_foreign, Words& words) const {
    bool is_known = false;
    const auto add = [&](const std::string& name) {
      include(words, name);
      is_known = true;
    };
    for (const auto& [copy, original] : copies_) {
      if (word == copy.name || word == copy.group) {
        add(word == original->group && !is_foreign ? word : original->name);
      }
    }
    if (groups_.contains(word)) {
      add(is_foreign ? in_outfit(name_, word) : word);
    } else if (!is_known && (word.starts_with(name_ + ':') || wearer_words_.contains(word))) {
      add(word);
    }
    return is_known;
  }

  template <typename Part>
  void resolve_part(Part& part, bool is_foreign, const std::string& path) {
    if (!part.colliders || part.colliders->empty()) {
      return;
    }
    Words words;
    bool needs_body = is_foreign;
    for (const std::string& word : *part.colliders) {
      if (!translate(word, is_foreign, words)) {
        needs_body = true;
        diagnostics_.warning(
            path + ".colliders",
            fmt::format("neither the outfit nor its wearer has a body or group {}, so it hits the "
                        "wearer's whole body{}",
                        in_quotes(word),
                        did_you_mean(word, Words(wearer_words_.begin(), wearer_words_.end()))));
      }
    }
    // Tissue with a list of colliders is dented by any that it overlaps at rest.
    if constexpr (requires { part.allow_overlap; }) {
      if (needs_body && !body_colliders_.empty()) {
        std::ranges::for_each(body_colliders_,
                              [&](const Body* body) { include(words, body->name); });
        part.allow_overlap = true;  // It was not modelled to clear these.
      }
    }
    part.colliders = std::move(words);
  }

  void regroup(Body& body, bool is_foreign) const {
    if (is_foreign) {
      body.group = in_outfit(name_, body.group);
    }
    if (!body.collides_with) {
      return;
    }
    Words groups;
    for (const std::string& group : *body.collides_with) {
      if (is_foreign ? groups_.contains(group)
                     : groups_.contains(group) || wearer_words_.contains(group)) {
        include(groups, is_foreign ? in_outfit(name_, group) : group);
      }
    }
    body.collides_with = std::move(groups);
  }

  /// The wearer's own bodies were not placed to clear another figure's colliders.
  void keep_foreign_colliders_private() {
    Words own;
    std::ranges::transform(groups_, std::back_inserter(own),
                           [&](const std::string& group) { return in_outfit(name_, group); });
    for (Body& body : rig_.bodies) {
      if (is_on_body(body) && !body.collides_with) {
        body.collides_with = own;
      }
    }
  }

  /// Two bodies collide only if both agree, and the wearer's have not heard of the outfit's groups.
  /// So those that the outfit's dynamic bodies ought to hit, and would not, get stand-ins.
  void add_stand_ins(bool is_foreign) {
    const std::string group = stand_in_group(name_);
    std::map<const Body*, Words> wanted;
    std::size_t index = 0;
    std::vector<Body> as_written;
    for_each_body(as_given_, [&](const Body& body) {
      if (body.mass > 0.0F) {
        as_written.push_back(body);
      }
    });
    for_each_body(rig_, [&](Body& body) {
      if (body.mass == 0.0F) {
        return;
      }
      const Body& given = as_written[index++];
      const auto hit = [&](const Body& other) { return is_on_body(other) && agree(given, other); };
      const bool hits_body =
          !given.collides_with || (is_foreign && std::ranges::any_of(as_given_.bodies, hit));
      for (const Body* collider : body_colliders_) {
        const bool hit_a_copy = std::ranges::any_of(
            copies_, [&](const auto& copy) { return copy.second == collider && hit(copy.first); });
        const bool has_copy = std::ranges::count(copies_, collider, &Copy::second) > 0;
        if ((has_copy ? hit_a_copy : hits_body) && !agree(body, *collider)) {
          include(wanted[collider], body.group);
          if (body.collides_with) {
            include(*body.collides_with, group);
          }
        }
      }
    });
    for (const auto& [collider, groups] : wanted) {
      Body& stand_in = rig_.bodies.emplace_back(*collider);
      stand_in.name = in_outfit(group, collider->name);
      stand_in.group = group;
      stand_in.collides_with = groups;
      stand_in.allow_overlap = true;
    }
  }

  using Copy = std::pair<Body, const Body*>;  ///< The outfit's, and the wearer's.

  Rig& rig_;
  const Rig as_given_ = rig_;
  const std::string& name_;
  const Blueprint& wearer_;
  const Mannequin& dressed_;
  Diagnostics& diagnostics_;
  std::set<std::string> wearer_words_;       ///< The names of its bodies and their groups.
  std::vector<const Body*> body_colliders_;  ///< Its colliders that stand for its body.
  std::vector<Copy> copies_;
  std::set<std::string> groups_;  ///< Those of the outfit's that still have a body.
};

}  // namespace

std::vector<Index> resolve_colliders(Rig& rig, const std::string& name, const Blueprint& wearer,
                                     const Mannequin& dressed, Diagnostics& diagnostics) {
  return ColliderResolver(rig, name, wearer, dressed, diagnostics).resolve();
}

}  // namespace flounce::tailoring
