// Garments as Jolt's soft bodies.
#include "garments.hpp"

#ifndef FLOUNCE_HAS_JOLT

std::vector<glm::vec3> flounce::bench::garments::time_jolt(benchmark::State& state,
                                                           const Recording& /*recording*/) {
  state.SkipWithError("built without Jolt; see docs/performance.md");
  return {};
}

#else

#include "jolt_cloth.hpp"
// Jolt's other headers need its first one, which that has.
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>

namespace flounce::bench {
namespace {

JPH::Ref<JPH::Shape> jolt_shape(const Shape& shape) {
  const float top = shape.type == ShapeType::tapered_capsule ? shape.end_radius : shape.radius;
  const float height = shape.type == ShapeType::sphere ? 0.0F : shape.height;
  return JPH::TaperedCapsuleShapeSettings(height / 2.0F, top, shape.radius).Create().Get();
}

Frames dance(const garments::Recording& recording, std::vector<glm::vec3>& particles) {
  particles.clear();
  JoltWorld world(std::span<const Limb>{});
  std::vector<JPH::BodyID> colliders;
  for (std::size_t body = 0; body < recording.colliders.size(); ++body) {
    const WorldTransform& place = recording.places[0][body];
    colliders.push_back(
        world
            .add({jolt_shape(recording.colliders[body]), to_jolt(place.position),
                  to_jolt(place.rotation), JPH::EMotionType::Kinematic, JoltWorld::limb_layer})
            .GetID());
  }
  std::vector<JoltCloth> cloths;
  for (const garments::Sheet& sheet : recording.sheets) {
    JoltCloth& cloth = cloths.emplace_back(world, sheet.rest, sheet.inverse_masses, sheet.triangles,
                                           sheet.thickness);
    cloth.place(sheet.skinned[0]);
  }
  Frames frames;
  for (std::size_t frame = 1; frame < recording.places.size(); ++frame) {
    frames.push_back(timed([&] {
      for (std::size_t body = 0; body < colliders.size(); ++body) {
        const WorldTransform& place = recording.places[frame][body];
        world.bodies().MoveKinematic(colliders[body], to_jolt(place.position),
                                     to_jolt(place.rotation), static_cast<float>(frame_seconds));
      }
      for (std::size_t sheet = 0; sheet < cloths.size(); ++sheet) {
        cloths[sheet].aim_pins(
            [&](Index pin) { return recording.sheets[sheet].skinned[frame][pin]; });
      }
      world.update(0.0, 1);
    }));
    for (std::size_t sheet = 0; sheet < cloths.size(); ++sheet) {
      for (Index vertex = 0; vertex < recording.sheets[sheet].rest.size(); ++vertex) {
        particles.push_back(cloths[sheet].position_of(vertex));
      }
    }
  }
  return frames;
}

}  // namespace

std::vector<glm::vec3> garments::time_jolt(benchmark::State& state, const Recording& recording) {
  std::vector<glm::vec3> particles;
  report_frames(state, best_frames([&] { return dance(recording, particles); }));
  return particles;
}

}  // namespace flounce::bench

#endif
