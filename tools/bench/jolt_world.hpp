#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "dancer.hpp"
#include "frames.hpp"

namespace flounce::bench {

inline JPH::Vec3 to_jolt(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline JPH::Quat to_jolt(const glm::quat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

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

/// Jolt on one thread, with the dancer's limbs in it.
class JoltWorld {
 public:
  /// What is worn hits the limbs, and nothing else hits anything.
  static constexpr JPH::ObjectLayer limb_layer = 0;
  static constexpr JPH::ObjectLayer worn_layer = 1;
  static constexpr JPH::ObjectLayer anchor_layer = 2;

  explicit JoltWorld(std::span<const Limb> capsules = limbs) {
    system_.Init(256, 0, 2048, 2048, layers_, broad_filter_, pair_filter_);
    system_.SetGravity({0.0F, -10.0F, 0.0F});
    for (const Limb& limb : capsules) {
      add_rider(new JPH::CapsuleShape(limb.height / 2.0F, limb.radius), limb.centre, limb_layer);
    }
  }

  [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
  [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

  JPH::Body& add(const JPH::BodyCreationSettings& settings) {
    JPH::Body& body = *bodies().CreateBody(settings);
    bodies().AddBody(body.GetID(), JPH::EActivation::Activate);
    return body;
  }

  /// A kinematic body that goes with the dancer.
  JPH::Body& add_rider(const JPH::Shape* shape, const glm::vec3& place, JPH::ObjectLayer layer) {
    JPH::Body& body =
        add({shape, to_jolt(place), JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, layer});
    riders_.emplace_back(body.GetID(), place);
    return body;
  }

  void update(double time, int collision_steps) {
    constexpr auto frame = static_cast<float>(frame_seconds);
    const Rigid dancer = dancer_place(time);
    for (const auto& [body, place] : riders_) {
      bodies().MoveKinematic(body, to_jolt(dancer * place), to_jolt(dancer.rotation), frame);
    }
    system_.Update(frame, collision_steps, &memory_, &jobs_);
  }

 private:
  struct PairFilter final : JPH::ObjectLayerPairFilter {
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
      return a + b == limb_layer + worn_layer;
    }
  };

  JoltLibrary library_;
  JPH::TempAllocatorImpl memory_{std::size_t{16} << 20U};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  PairFilter pair_filter_;
  JPH::PhysicsSystem system_;
  std::vector<std::pair<JPH::BodyID, glm::vec3>> riders_;
};

}  // namespace flounce::bench
