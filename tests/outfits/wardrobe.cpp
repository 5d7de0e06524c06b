#include "outfits/wardrobe.hpp"

#include <algorithm>
#include <random>

namespace flounce::testing {
namespace {

using BoneTest = std::function<bool(const std::string&)>;

void divide_parts(const BoneTest& is_chosen, Rig& wearer, Rig& outfit) {
  const auto move_if = [](auto& from, auto& to, const auto& test) {
    std::ranges::copy_if(from, std::back_inserter(to), test);
    std::erase_if(from, test);
  };
  move_if(wearer.strands, outfit.strands, [&](const Strand& strand) {
    return is_chosen(strand.roots.empty() ? strand.chains[0][0] : strand.roots[0]);
  });
  move_if(wearer.cloths, outfit.cloths,
          [&](const Cloth& cloth) { return is_chosen(cloth.bones[0]); });
  move_if(wearer.bodies, outfit.bodies, [&](const Body& body) { return is_chosen(body.bone); });
  const auto is_cut = [&](const std::string& name) {
    return std::ranges::count(outfit.bodies, name, &Body::name) > 0;
  };
  move_if(wearer.constraints, outfit.constraints,
          [&](const Constraint& joint) { return is_cut(joint.a) || is_cut(joint.b); });
  std::ranges::copy_if(wearer.bodies, std::back_inserter(outfit.bodies),
                       [](const Body& body) { return body.mass == 0.0F; });
  for (Strand& strand : wearer.strands) {
    std::erase_if(strand.over, [&](const std::string& name) {
      return std::ranges::count(outfit.strands, name, &Strand::name) > 0;
    });
  }
}

void divide_triangles(const std::vector<bool>& is_cut, Model& wearer, Model& outfit) {
  for (Mesh& mesh : wearer.meshes) {
    const auto moves = [&](const glm::uvec3& corners) {
      return std::ranges::any_of(std::array{corners.x, corners.y, corners.z}, [&](Index vertex) {
        return std::ranges::any_of(mesh.influences_of(vertex), [&](const Influence& influence) {
          return influence.weight > 0.0F && is_cut[mesh.skin[influence.skin_bone].bone];
        });
      });
    };
    if (std::ranges::any_of(mesh.triangles, moves)) {
      std::erase_if(outfit.meshes.emplace_back(mesh).triangles, std::not_fn(moves));
      std::erase_if(mesh.triangles, moves);
    }
  }
}

}  // namespace

Avatar belle(const std::string& rig) {
  return must(load_avatar({}, source_file("samples/belle/" + rig + ".rig.json")));
}

Cut cut_out(const Avatar& whole, const BoneTest& is_chosen) {
  Model wearer = whole.blueprint.model();
  Model outfit = wearer;
  outfit.meshes.clear();
  Rig rig = whole.blueprint.rig();
  Rig parts{.settings = rig.settings};
  std::vector<bool> is_cut;
  is_cut.reserve(wearer.bones.size());
  for (const Bone& bone : wearer.bones) {
    is_cut.push_back(is_chosen(bone.name) || (bone.parent != no_index && is_cut[bone.parent]));
  }
  divide_parts(
      [&](const std::string& name) {
        return !name.empty() && is_cut[must(find_bone(wearer, name))];
      },
      rig, parts);
  divide_triangles(is_cut, wearer, outfit);
  const ModelFile file{.model = std::make_shared<const Model>(std::move(outfit)),
                       .faces_backward = whole.model_file->faces_backward};
  return {must_compile(rig, wearer), {"cut", file.model, parts, find_physique(file, parts)}};
}

Reaxed::Reaxed(const Model& of) {
  std::mt19937 random(7);  // NOLINT(*-msc*,bugprone-random-generator-seed): the same in every run.
  const auto angle = [&] { return static_cast<float>(random() % 360); };
  Model turned = of;
  turned.bone_rules.reset();
  for (std::size_t bone = 0; bone < of.bones.size(); ++bone) {
    turns.push_back(from_euler_degrees({angle(), angle(), angle()}));
  }
  model = std::make_shared<const Model>(turned);
  const std::vector<Transform> rest = pose_like(rest_pose(of));
  for (std::size_t bone = 0; bone < rest.size(); ++bone) {
    turned.bones[bone].rest = rest[bone];
  }
  for (Mesh& mesh : turned.meshes) {
    for (auto& [bone, inverse_bind] : mesh.skin) {
      inverse_bind = glm::mat4_cast(glm::conjugate(turns[bone])) * inverse_bind;
    }
  }
  model = std::make_shared<const Model>(std::move(turned));
}

std::vector<Transform> Reaxed::pose_like(std::span<const Transform> pose) const {
  std::vector<Transform> turned;
  for (std::size_t bone = 0; bone < pose.size(); ++bone) {
    const Index parent = model->bones[bone].parent;
    const glm::quat back = parent == no_index ? no_rotation : glm::conjugate(turns[parent]);
    turned.push_back(
        {back * pose[bone].position, back * pose[bone].rotation * turns[bone], pose[bone].scale});
  }
  return turned;
}

Model placed(Model model, const Transform& place) {
  for (auto& [name, parent, rest] : model.bones) {
    if (parent == no_index) {
      rest = {place.position + place.rotation * (rest.position * place.scale),
              place.rotation * rest.rotation, rest.scale * place.scale};
    }
  }
  return model;
}

std::vector<glm::vec3> rest_vertices(const Model& model, Index first_mesh) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  std::vector<glm::vec3> points;
  for (const Mesh& mesh : std::span(model.meshes).subspan(first_mesh)) {
    points.resize(points.size() + mesh.positions.size());
    skin_mesh(mesh, {matrices}, std::span(points).last(mesh.positions.size()));
  }
  return points;
}

double furthest_apart(std::span<const glm::vec3> first, std::span<const glm::vec3> second) {
  if (first.size() != second.size() || first.empty()) {
    throw std::runtime_error("the points do not pair up");
  }
  double furthest = 0.0;
  for (std::size_t point = 0; point < first.size(); ++point) {
    const double apart = glm::distance(first[point], second[point]);
    furthest = apart <= furthest ? furthest : apart;  // Keeps a NaN.
  }
  return furthest;
}

Performance::Performance(const Avatar& avatar, const std::string& motion)
    : clip_(must(load_clips("builtin:" + motion, *avatar.model_file)).front()),
      rest_(rest_pose(avatar.blueprint.model())) {}

std::vector<Transform> Performance::pose_at(double time) const {
  std::vector<Transform> pose = rest_;
  sample_clip(clip_, std::fmod(time, clip_.duration), pose);
  return pose;
}

std::vector<glm::vec3> bone_places(const Character& character) {
  std::vector<glm::mat4> matrices(character.pose().size());
  character.write_model_matrices(matrices);
  std::vector<glm::vec3> places(matrices.size());
  std::ranges::transform(matrices, places.begin(),
                         [](const glm::mat4& each) { return glm::vec3(each[3]); });
  return places;
}

std::vector<glm::vec3> cloth_places(const Character& character, const std::string& name) {
  const std::span points =
      character.cloth_vertices(character.blueprint().find(PartKind::cloth, name).value_or(0))
          .positions;
  return {points.begin(), points.end()};
}

}  // namespace flounce::testing
