#pragma once

#include "jolt_world.hpp"
// Jolt's other headers need its first one, which that has.
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace flounce::bench {

/// A soft body with 8 substeps a frame, and tethers.
class JoltCloth {
 public:
  /// An inverse mass of 0 makes a pin.
  JoltCloth(JoltWorld& world, std::span<const glm::vec3> rest,
            std::span<const float> inverse_masses, std::span<const glm::uvec3> triangles,
            float thickness) {
    using Settings = JPH::SoftBodySharedSettings;
    const JPH::Ref<Settings> sheet = new Settings;
    for (Index vertex = 0; vertex < rest.size(); ++vertex) {
      sheet->mVertices.emplace_back(JPH::Float3(rest[vertex].x, rest[vertex].y, rest[vertex].z),
                                    JPH::Float3(0, 0, 0), inverse_masses[vertex]);
      if (inverse_masses[vertex] == 0.0F) {
        pins_.push_back(vertex);
      }
    }
    for (const glm::uvec3& corners : triangles) {
      sheet->AddFace({corners.x, corners.y, corners.z});
    }
    const Settings::VertexAttributes attributes(0.0F, 1e-4F, 1e-2F,
                                                Settings::ELRAType::EuclideanDistance, 1.04F);
    sheet->CreateConstraints(&attributes, 1, Settings::EBendType::Distance);
    sheet->Optimize();
    JPH::SoftBodyCreationSettings cloth(sheet, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                        JoltWorld::worn_layer);
    cloth.mNumIterations = 8;
    cloth.mVertexRadius = thickness;
    cloth.mUpdatePosition = false;
    cloth.mAllowSleeping = false;
    JPH::Body* body = world.bodies().CreateSoftBody(cloth);
    world.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
    cloth_ = static_cast<JPH::SoftBodyMotionProperties*>(body->GetMotionProperties());
  }

  void place(std::span<const glm::vec3> positions) {
    for (Index vertex = 0; vertex < positions.size(); ++vertex) {
      cloth_->GetVertex(vertex).mPosition = to_jolt(positions[vertex]);
    }
  }

  /// Each pin will be at `target_of(pin)` a frame from now.
  template <typename TargetOf>
  void aim_pins(const TargetOf& target_of) {
    for (const Index pin : pins_) {
      JPH::SoftBodyVertex& vertex = cloth_->GetVertex(pin);
      vertex.mVelocity =
          (to_jolt(target_of(pin)) - vertex.mPosition) / static_cast<float>(frame_seconds);
    }
  }

  [[nodiscard]] glm::vec3 position_of(Index vertex) const {
    const JPH::Vec3 position = cloth_->GetVertex(vertex).mPosition;
    return {position.GetX(), position.GetY(), position.GetZ()};
  }

 private:
  JPH::SoftBodyMotionProperties* cloth_ = nullptr;
  std::vector<Index> pins_;
};

}  // namespace flounce::bench
