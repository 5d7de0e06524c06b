#include "fit/spring_colliders.hpp"

#include "model/branches.hpp"

namespace flounce::fitting {

SpringColliders::SpringColliders(const Blueprint& blueprint, VrmVersion version, Losses& losses)
    : version_(version), losses_(losses) {
  std::set<std::string> taken;
  for (const Body& body : blueprint.bodies()) {
    taken.insert({body.name, body.group});
  }
  std::ranges::for_each(taken, [&](const auto& name) { std::ignore = body_names_.take(name); });
  slim_group_ = body_names_.take("slim");
  for (Index body = 0; body < blueprint.bodies().size(); ++body) {
    std::vector<Index>& own = colliders_of_body_.emplace_back();
    for (RoundCollider& collider : round_colliders(blueprint, body, version_, losses_)) {
      collider.body.name = own.empty() ? collider.body.name : body_names_.take(collider.body.name);
      own.push_back(static_cast<Index>(colliders_.size()));
      colliders_.push_back(std::move(collider));
    }
  }
}

std::vector<Body> SpringColliders::bodies() const {
  std::vector<Body> all(colliders_.size());
  std::ranges::transform(colliders_, all.begin(), &RoundCollider::body);
  return all;
}

void SpringColliders::clear_overlaps(SpringPiece& piece) {
  constexpr float step = 1e-4F;  // m.
  const std::set<Index> hit_before = piece.hit;
  const BoneChain longest = std::ranges::max(piece.trees, {}, &BoneChain::size);
  Profile radii(std::ranges::max(longest, {}, &Segment::depth).depth + 1, 1e4F);
  bool overlaps = false;
  for (const Segment& segment : longest) {
    float& radius = radii[segment.depth];
    radius = std::min(radius, sample_profile(piece.strand.radius, along_of(segment, longest)));
    for (const Index collider : piece.hit) {
      if (const float gap = gap_to(collider, segment); gap < radius) {
        radius = rigging::to_digits(std::max(std::floor(gap / step) * step, 0.0F), 4);
        overlaps = true;
      }
    }
  }
  if (overlaps) {
    piece.strand.radius = version_ == VrmVersion::one ? radii : Profile{mean_of(radii, piece)};
  }
  for (const Index collider : hit_before) {
    slim(collider, piece);
  }
  if (overlaps || piece.hit != hit_before) {
    losses_.add("a VRM allows no overlap at rest, so radii shrink to where there is none",
                piece.source);
  }
}

float SpringColliders::gap_to(Index collider, const Segment& segment) const {
  return segment.length > least_bone_length
             ? nearest_surface(colliders_[collider].rest, segment.end).distance
             : std::numeric_limits<float>::max();
}

/// Has the piece hit a copy that is thin enough, by tenths so that pieces share them.
void SpringColliders::slim(Index collider, SpringPiece& piece) {
  float depth = 0.0F;
  for (const BoneChain& tree : piece.trees) {
    for (const Segment& segment : tree) {
      const float radius = sample_profile(piece.strand.radius, along_of(segment, tree));
      depth = std::max(depth, radius - gap_to(collider, segment));
    }
  }
  if (constexpr float rounding = 1e-5F; depth < rounding) {
    return;
  }
  piece.hit.erase(collider);
  RoundCollider copy = colliders_[collider];
  Shape& shape = copy.body.shape;
  const float tenths = std::ceil(10.0F * depth / shape.radius);
  if (constexpr float most_tenths = 6.0F;
      tenths > most_tenths || !is_round(shape.type) || shape.inside) {
    return;
  }
  const auto [known, is_new] =
      slim_copies_.try_emplace({collider, tenths}, static_cast<Index>(colliders_.size()));
  piece.hit.insert(known->second);
  if (is_new) {
    shape.radius = rigging::to_digits(shape.radius * (1.0F - tenths / 10.0F), 4);
    copy.body.name = body_names_.take(copy.body.name + " slim");
    copy.body.group = slim_group_;
    colliders_.push_back(std::move(copy));
  }
}

}  // namespace flounce::fitting
