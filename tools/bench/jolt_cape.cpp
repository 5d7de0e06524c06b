// The cape as a Jolt soft body: 8 substeps a frame, with tethers.
#include "cape.hpp"

#ifndef FLOUNCE_HAS_JOLT

void flounce::bench::cape::time_jolt(benchmark::State& state) {
  state.SkipWithError("built without Jolt; see docs/performance.md");
}

#else

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include "dancer.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

JPH::Vec3 to_jolt(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

struct OneLayer final : JPH::BroadPhaseLayerInterface {
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
    return JPH::BroadPhaseLayer(0);
  }
};

/// Jolt's process-wide set-up, for as long as this lives.
class JoltLibrary {
 public:
  JoltLibrary() {
    JPH::RegisterDefaultAllocator();
    factory_ = std::make_unique<JPH::Factory>();
    JPH::Factory::sInstance = factory_.get();
    JPH::RegisterTypes();
  }
  JoltLibrary(const JoltLibrary&) = delete;
  JoltLibrary& operator=(const JoltLibrary&) = delete;
  ~JoltLibrary() {
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
  }

 private:
  std::unique_ptr<JPH::Factory> factory_;
};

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
    system_.Init(16, 0, 64, 64, layers_, broad_filter_, pair_filter_);
    system_.SetGravity({0.0F, -10.0F, 0.0F});
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    for (const Limb& limb : limbs) {
      const JPH::BodyCreationSettings capsule(
          new JPH::CapsuleShape(limb.height / 2.0F, limb.radius), to_jolt(limb.centre),
          JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, 0);
      limbs_.push_back(bodies.CreateAndAddBody(capsule, JPH::EActivation::Activate));
    }
    JPH::SoftBodyCreationSettings cloth(jolt_sheet(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                        0);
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
    const glm::quat& turn = place.rotation;
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
      system_.GetBodyInterfaceNoLock().MoveKinematic(limbs_[limb],
                                                     to_jolt(place * limbs[limb].centre),
                                                     {turn.x, turn.y, turn.z, turn.w}, frame);
    }
    for (int pin = 0; pin < cape::side; ++pin) {
      JPH::SoftBodyVertex& vertex = cloth_->GetVertex(pin);
      vertex.mVelocity = (to_jolt(place * cape::rest_position(pin)) - vertex.mPosition) / frame;
    }
    system_.Update(frame, 1, &memory_, &jobs_);
  }

  [[nodiscard]] glm::vec3 position_of(int vertex) const {
    const JPH::Vec3 position = cloth_->GetVertex(vertex).mPosition;
    return {position.GetX(), position.GetY(), position.GetZ()};
  }

 private:
  JoltLibrary library_;
  JPH::TempAllocatorImpl memory_{std::size_t{16} << 20U};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> limbs_;
  JPH::SoftBodyMotionProperties* cloth_ = nullptr;
};

}  // namespace

void cape::time_jolt(benchmark::State& state) {
  JoltCape peer;
  keep_baseline("jolt_cape", time_cape(
                                 state, [&](double time) { peer.update(time); },
                                 [&](int vertex) { return peer.position_of(vertex); }));
}

}  // namespace flounce::bench

#endif
