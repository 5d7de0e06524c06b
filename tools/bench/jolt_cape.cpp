// The cape as a Jolt soft body: 8 substeps a frame, with tethers.
#include "cape.hpp"

#ifndef FLOUNCE_HAS_JOLT

void flounce::bench::cape::time_jolt(benchmark::State& state) {
  state.SkipWithError("built without Jolt; see docs/performance.md");
}

#else

#include "jolt_world.hpp"
// Jolt's other headers need its first one, which that has.
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace flounce::bench {
namespace {

JPH::Ref<JPH::SoftBodySharedSettings> jolt_sheet() {
  using Settings = JPH::SoftBodySharedSettings;
  JPH::Ref<Settings> sheet = new Settings;
  for (int vertex = 0; vertex < cape::vertex_count; ++vertex) {
    const glm::vec3 rest = cape::rest_position(vertex);
    sheet->mVertices.emplace_back(JPH::Float3(rest.x, rest.y, rest.z), JPH::Float3(0, 0, 0),
                                  vertex < cape::side ? 0.0F : cape::vertex_count / cape::mass);
    if (const auto last = static_cast<JPH::uint32>(vertex);
        vertex > cape::side && vertex % cape::side > 0) {
      sheet->AddFace({last, last - cape::side, last - cape::side - 1});
      sheet->AddFace({last, last - cape::side - 1, last - 1});
    }
  }
  const Settings::VertexAttributes attributes(0.0F, 1e-4F, 1e-2F,
                                              Settings::ELRAType::EuclideanDistance, 1.04F);
  sheet->CreateConstraints(&attributes, 1, Settings::EBendType::Distance);
  sheet->Optimize();
  return sheet;
}

class JoltCape {
 public:
  JoltCape() {
    JPH::BodyInterface& bodies = world_.bodies();
    JPH::SoftBodyCreationSettings cloth(jolt_sheet(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                        JoltWorld::worn_layer);
    cloth.mNumIterations = 8;
    cloth.mVertexRadius = cape::thickness;
    cloth.mUpdatePosition = false;
    cloth.mAllowSleeping = false;
    JPH::Body* body = bodies.CreateSoftBody(cloth);
    bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
    cloth_ = static_cast<JPH::SoftBodyMotionProperties*>(body->GetMotionProperties());
  }

  void update(double time) {
    constexpr auto frame = static_cast<float>(frame_seconds);
    const Rigid place = dancer_place(time);
    for (int pin = 0; pin < cape::side; ++pin) {
      JPH::SoftBodyVertex& vertex = cloth_->GetVertex(pin);
      vertex.mVelocity = (to_jolt(place * cape::rest_position(pin)) - vertex.mPosition) / frame;
    }
    world_.update(time, 1);
  }

  [[nodiscard]] glm::vec3 position_of(int vertex) const {
    const JPH::Vec3 position = cloth_->GetVertex(vertex).mPosition;
    return {position.GetX(), position.GetY(), position.GetZ()};
  }

 private:
  JoltWorld world_;
  JPH::SoftBodyMotionProperties* cloth_ = nullptr;
};

}  // namespace

void cape::time_jolt(benchmark::State& state) {
  JoltCape peer;
  time_cape(
      state, [&](double time) { peer.update(time); },
      [&](int vertex) { return peer.position_of(vertex); });
}

}  // namespace flounce::bench

#endif
