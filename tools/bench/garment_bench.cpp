// Belle's skirt and coat as cloth, beside Jolt on the same particles and colliders.
#include <map>

#include "cloth/cloth_kernels.hpp"
#include "compile/blueprint_data.hpp"
#include "garments.hpp"
#include "real_dance.hpp"

namespace flounce::bench {
namespace {

struct Outfit {
  RealDance dance;
  Blueprint blueprint;  ///< With no strands, which the peer lacks.
};

std::optional<Outfit> load_outfit(benchmark::State& state) {
  std::optional<RealDance> dance =
      RealDance::load(state, FLOUNCE_BENCH_DIR "/../../samples/belle/cloth.rig.json");
  if (!dance) {
    return std::nullopt;
  }
  Rig rig = dance->avatar->rig_file.rig;
  rig.strands.clear();
  Blueprint blueprint = *compile(rig, dance->avatar->model_file->model);
  return Outfit{std::move(*dance), std::move(blueprint)};
}

garments::Sheet sheet_of(const Outfit& outfit, Index cloth) {
  const ClothLayout& layout = outfit.blueprint.data().cloths[cloth];
  const Cloth& values = outfit.blueprint.cloths()[cloth];
  garments::Sheet sheet{.thickness = values.thickness};
  std::map<Index, Index> vertices;  // Of the particles, since a layout has gaps between its own.
  for (glm::uvec3 triangle : layout.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const Index particle = triangle[corner];
      const auto [entry, is_new] = vertices.emplace(particle, static_cast<Index>(vertices.size()));
      if (is_new) {
        sheet.rest.push_back(layout.rest[particle]);
        sheet.inverse_masses.push_back(layout.inverse_mass(particle) / values.density);
      }
      triangle[corner] = entry->second;
    }
    sheet.triangles.push_back(triangle);
  }
  const Model& model = outfit.blueprint.model();
  std::vector<glm::mat4> matrices(model.bones.size());
  const std::vector<float> weights(model.morphs.size());
  std::vector<simd::Vectors> targets(layout.blocks);
  for (const std::vector<Transform>& pose : outfit.dance.poses) {
    model_matrices(model, pose, matrices);
    std::vector<BoneMotion> bones;
    for (const BoundBone& bound : layout.bones) {
      const glm::mat4 matrix = bound.bone == no_index ? glm::mat4(1.0F) : matrices[bound.bone];
      bones.push_back({glm::mat3(matrix) * bound.inverse_rest, matrix[3]});
    }
    skin_cloth(layout.binding, {bones, weights}, targets);
    std::vector<glm::vec3>& skinned = sheet.skinned.emplace_back(vertices.size());
    for (const auto& [particle, vertex] : vertices) {
      const auto [block, lane] = simd::slot_of(particle);
      skinned[vertex] = targets[block].get(lane);
    }
  }
  return sheet;
}

void garments_jolt(benchmark::State& state) {
  const std::optional<Outfit> outfit = load_outfit(state);
  if (!outfit) {
    return;
  }
  garments::Recording recording;
  for (Index cloth = 0; cloth < outfit->blueprint.cloths().size(); ++cloth) {
    recording.sheets.push_back(sheet_of(*outfit, cloth));
  }
  std::ranges::transform(outfit->blueprint.bodies(), std::back_inserter(recording.colliders),
                         &Body::shape);
  Character character(outfit->blueprint);
  for (const std::vector<Transform>& pose : outfit->dance.poses) {
    character.update({pose}, frame_seconds);
    std::vector<WorldTransform>& places = recording.places.emplace_back();
    for (Index body = 0; body < recording.colliders.size(); ++body) {
      places.push_back(character.body_state(body).transform);
    }
  }
  Tracks particles{.frames = garments::time_jolt(state, recording)};
  for (const garments::Sheet& sheet : recording.sheets) {
    std::ranges::copy(sheet.rest, std::back_inserter(particles.rest));
  }
  if (!particles.frames.empty()) {
    report_sinking(state, outfit->dance, particles);
  }
}

/// The drawn vertices that the proxy's particles stand for.
void add_particles(const Character& character, std::vector<glm::vec3>& points) {
  const std::vector<ClothLayout>& layouts = character.blueprint().data().cloths;
  for (Index cloth = 0; cloth < layouts.size(); ++cloth) {
    for (Index particle = 0; particle < layouts[cloth].spare(); ++particle) {
      if (layouts[cloth].areas[particle] > 0.0F) {
        points.push_back(
            character.cloth_vertices(cloth).positions[layouts[cloth].particle_vertices[particle]]);
      }
    }
  }
}

void garments_cloth(benchmark::State& state) {
  if (const std::optional<Outfit> outfit = load_outfit(state)) {
    report_memory(state, outfit->blueprint);
    Tracks particles;
    add_particles(Character(outfit->blueprint), particles.rest);
    outfit->dance.time(
        state, [&] { return Character(outfit->blueprint); },
        [&](const Character& character, std::size_t) {
          add_particles(character, particles.frames);
        });
    report_sinking(state, outfit->dance, particles);
  }
}

BENCHMARK(garments_jolt)->Apply(by_frames);
BENCHMARK(garments_cloth)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
