#include "clipping/gauge.hpp"

#include <algorithm>
#include <map>

#include "clipping/looseness.hpp"
#include "collision/triangle.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce::clipping {
namespace {

constexpr float least_loose_weight = 0.5F;
constexpr float most_body_weight = 0.01F;
constexpr float allowance_per_height = 0.015F;

bool is_loose(const Looseness& triangle) { return triangle.weight > least_loose_weight; }

std::vector<Index> corners_of(std::span<const glm::uvec3> triangles) {
  std::vector<Index> corners;
  for (const glm::uvec3& triangle : triangles) {
    corners.insert(corners.end(), {triangle.x, triangle.y, triangle.z});
  }
  std::ranges::sort(corners);
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  return corners;
}

float stretch_of(const LoosePart& part, const Gauge::Frame& frame) {
  float change = 0.0F;
  float length = 0.0F;
  Index turn = 0;
  for (const glm::uvec3& corners : part.tree.triangles()) {  // One edge of each is sample enough.
    const Index from = corners[static_cast<int>(turn % 3)];
    const Index to = corners[static_cast<int>(++turn % 3)];
    const float animated = glm::distance(frame.animated[from], frame.animated[to]);
    change += std::abs(glm::distance(frame.shown[from], frame.shown[to]) - animated);
    length += animated;
  }
  return length > 0.0F ? change / length : 0.0F;
}

}  // namespace

Gauge::Gauge(const Blueprint& blueprint, Rigs rigs, std::size_t most_triangles) : rigs_(rigs) {
  Frame rest;
  sort_triangles(blueprint, most_triangles, rest);
  find_modelled_cuts(rest);
}

void Gauge::sort_triangles(const Blueprint& blueprint, std::size_t most_triangles, Frame& rest) {
  const Model& model = blueprint.model();
  const std::vector<Part> movers = movers_of_bones(blueprint);
  const std::vector<Drawable> drawables = find_drawables(blueprint, rigs_ == Rigs::this_one);
  std::vector<std::vector<Looseness>> looseness;
  std::size_t loose_count = 0;
  for (const Drawable& drawable : drawables) {
    looseness.push_back(looseness_of(drawable, blueprint, movers));
    loose_count += static_cast<std::size_t>(std::ranges::count_if(looseness.back(), is_loose));
  }
  sampling_ = std::max(static_cast<float>(loose_count) / static_cast<float>(most_triangles), 1.0F);

  std::map<std::pair<PartKind, Index>, std::vector<glm::uvec3>> by_part;
  std::vector<glm::uvec3> body;
  double draw = 0.0;
  for (std::size_t index = 0; index < drawables.size(); ++index) {
    std::vector<glm::uvec3> own_loose;
    std::vector<glm::uvec3> own_body;
    std::vector<Part> owners;
    for (std::size_t triangle = 0; triangle < looseness[index].size(); ++triangle) {
      const Looseness& own = looseness[index][triangle];
      draw = std::fmod(draw + std::numbers::phi, 1.0);  // Even, and in step with no mesh.
      if (own.weight < most_body_weight) {
        own_body.push_back(drawables[index].triangles[triangle]);
      } else if (is_loose(own) && draw * sampling_ < 1.0) {
        own_loose.push_back(drawables[index].triangles[triangle]);
        owners.push_back(own.part);
      }
    }
    std::ranges::copy(body_.add(model, drawables[index], own_body), std::back_inserter(body));
    own_loose = loose_.add(model, drawables[index], own_loose);
    for (std::size_t triangle = 0; triangle < owners.size(); ++triangle) {
      by_part[{owners[triangle].kind, owners[triangle].index}].push_back(own_loose[triangle]);
    }
  }

  Character still(blueprint);
  still.set_weight(0.0F);
  still.update({}, 0.0);
  animate(still, rest_pose(model), rest);
  loose_at_rest_ = rest.shown = rest.animated;
  body_tree_ = TriangleTree(std::move(body), rest.body_points);
  body_tree_.refit(rest.body_points, rest.body);
  for (const auto& [key, triangles] : by_part) {
    const Part part{key.first, key.second};
    parts_.push_back({part, std::string(still.name_of(part)),
                      TriangleTree(triangles, loose_at_rest_), corners_of(triangles)});
  }
}

template <typename Visit>
void Gauge::for_each_cut(const LoosePart& part, Frame& frame, const Visit& visit) const {
  part.tree.refit(frame.shown, frame.loose);
  part.tree.for_each_pair(frame.loose, body_tree_, frame.body, [&](Index own, Index other) {
    if (const std::optional<TriangleCut> cut =
            cut_by(part.tree.corners(frame.loose, own), body_tree_.corners(frame.body, other))) {
      visit(own, *cut);
    }
  });
}

void Gauge::find_modelled_cuts(Frame& rest) {
  BoundingBox box;
  for (const std::vector<glm::vec3>* points : {&rest.body_points, &rest.shown}) {
    std::ranges::for_each(*points, [&](const glm::vec3& point) { box.include(point); });
  }
  allowance_ = allowance_per_height * box.sides().y;
  for (const LoosePart& part : parts_) {
    for_each_cut(part, rest, [&](Index triangle, const TriangleCut& cut) {
      const glm::mat3 corners = part.tree.corners(rest.loose, triangle);
      for (const float t : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        modelled_cuts_.push_back(corners * glm::mix(cut.from, cut.to, t));
      }
    });
  }
  if (!modelled_cuts_.empty()) {
    cut_search_.emplace(modelled_cuts_);
  }
}

void Gauge::animate(const Character& character, std::span<const Transform> pose,
                    Frame& frame) const {
  const Model& model = character.blueprint().model();
  std::vector<Transform> ruled(pose.begin(), pose.end());
  if (model.bone_rules) {
    apply_rules_after_physics(*model.bone_rules, ruled);
  }
  frame.matrices.resize(pose.size());
  model_matrices(model, ruled, frame.matrices);
  const SkinPose skin{frame.matrices, character.morph_weights()};
  loose_.place_animated(character, skin, frame.animated);
  body_.place_animated(character, skin, frame.body_points);
  body_tree_.refit(frame.body_points, frame.body);
}

template <typename Visit>
void Gauge::for_each_new_cut(const LoosePart& part, Frame& frame, const Visit& visit) const {
  const TriangleTree::Pose at_rest{loose_at_rest_};
  for_each_cut(part, frame, [&](Index triangle, const TriangleCut& cut) {
    const glm::vec3 place = part.tree.corners(at_rest, triangle) * ((cut.from + cut.to) / 2.0F);
    if (!cut_search_ ||
        glm::distance(modelled_cuts_[cut_search_->nearest(place)], place) > allowance_) {
      visit(part.tree.corners(frame.loose, triangle), cut);
    }
  });
}

float Gauge::cut_of(const LoosePart& part, Frame& frame) const {
  float length = 0.0F;
  for_each_new_cut(part, frame, [&](const glm::mat3& corners, const TriangleCut& cut) {
    length += glm::length(corners * (cut.to - cut.from));
  });
  return length * sampling_;
}

void Gauge::place_shown(const Character& character, Frame& frame) const {
  frame.matrices.resize(character.pose().size());
  character.write_model_matrices(frame.matrices);
  const SkinPose skin{frame.matrices, character.morph_weights()};
  loose_.place_shown(character, skin, frame.shown);
  if (rigs_ == Rigs::any) {
    body_.place_shown(character, skin, frame.body_points);
    body_tree_.refit(frame.body_points, frame.body);
  }
}

void Gauge::find_cuts(const Character& character, Frame& frame, std::vector<Cut>& cuts) const {
  place_shown(character, frame);
  for (const LoosePart& part : parts_) {
    for_each_new_cut(part, frame, [&](const glm::mat3& corners, const TriangleCut& cut) {
      cuts.push_back({corners * cut.from, corners * cut.to});
    });
  }
}

void Gauge::measure(const Character& character, Frame& frame, std::span<Reading> readings) const {
  place_shown(character, frame);
  std::ranges::transform(parts_, readings.begin(), [&](const LoosePart& part) {
    float distances = 0.0F;
    for (const Index vertex : part.vertices) {
      distances += glm::distance(frame.shown[vertex], frame.animated[vertex]);
    }
    return Reading{cut_of(part, frame), distances / static_cast<float>(part.vertices.size()),
                   stretch_of(part, frame)};
  });
}

}  // namespace flounce::clipping
