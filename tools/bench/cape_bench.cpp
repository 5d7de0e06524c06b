#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

#include <algorithm>

#include "cape.hpp"
#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"
#include "stock_world.hpp"

namespace flounce::bench {

glm::vec3 cape::rest_position(int vertex, int per_side) {
  const auto [row, column] = std::div(vertex, per_side);
  const glm::vec2 fraction = glm::vec2(column, row) / static_cast<float>(per_side - 1);
  return top + glm::vec3((fraction.x - 0.5F) * width, -fraction.y * height, 0.0F);
}

void cape::time_cape(benchmark::State& state, const std::function<void(double)>& update,
                     const std::function<glm::vec3(int)>& position_of, int per_side) {
  const float rest = height / static_cast<float>(per_side - 1);
  double now = 0.0;
  double stretch = 0.0;
  double worst = 0.0;
  double sinking = 0.0;
  double count = 0.0;
  const auto measure = [&] {
    const Rigid to_dancer = inverse(dancer_place(now));
    for (int vertex = per_side; vertex < per_side * per_side; ++vertex) {
      const double strain =
          glm::distance(position_of(vertex), position_of(vertex - per_side)) / rest - 1.0F;
      stretch += std::abs(strain);
      worst = std::max(worst, strain);
      const glm::vec3 on_dancer = to_dancer * position_of(vertex);
      for (const Limb& limb : limbs) {
        sinking += std::max(limb.depth_of(on_dancer), 0.0F);
      }
      ++count;
    }
  };
  time_frames(state, [&](double time) { update(now = time); }, measure);
  state.counters["stretch_mean_%"] = 100.0 * stretch / count;
  state.counters["stretch_worst_%"] = 100.0 * worst;
  state.counters["sink_mm"] = 1000.0 * sinking / count;
}

namespace {

/// Bullet's soft body as its cloth example sets it up, at 120 Hz with 10 iterations.
class BulletCape {
 public:
  BulletCape() {
    btSoftBodyWorldInfo& info = world_.bullet().getWorldInfo();
    info.m_gravity = world_.bullet().getGravity();
    info.air_density = 0.0F;
    for (const Limb& limb : limbs) {
      limbs_.push_back(&world_.add_body(
          std::make_unique<btCapsuleShape>(limb.radius, limb.height), 0.0F, to_bullet(limb.centre),
          btBroadphaseProxy::StaticFilter, btBroadphaseProxy::DefaultFilter));
    }
    const auto corner = [](int vertex) { return to_bullet(cape::rest_position(vertex)); };
    constexpr int last = cape::vertex_count - 1;
    cloth_.reset(btSoftBodyHelpers::CreatePatch(info, corner(0), corner(cape::side - 1),
                                                corner(last + 1 - cape::side), corner(last),
                                                cape::side, cape::side, 0, true));
    cloth_->getCollisionShape()->setMargin(cape::thickness);
    cloth_->generateBendingConstraints(2);
    cloth_->m_cfg.piterations = 10;
    cloth_->setTotalMass(cape::mass);
    for (int pin = 0; pin < cape::side; ++pin) {
      cloth_->setMass(pin, 0.0F);
    }
    world_.bullet().addSoftBody(cloth_.get());
  }

  void update(double time) {
    constexpr double step = frame_seconds / 2.0;
    for (const double end : {time - step, time}) {
      const Rigid place = dancer_place(end);
      for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        limbs_[limb]->getMotionState()->setWorldTransform(
            to_bullet(place * Rigid{limbs[limb].centre}));
      }
      for (int pin = 0; pin < cape::side; ++pin) {
        cloth_->m_nodes[pin].m_x = to_bullet(place * cape::rest_position(pin));
      }
      world_.bullet().stepSimulation(static_cast<float>(step), 0);
    }
  }

  [[nodiscard]] glm::vec3 position_of(int vertex) const {
    return from_bullet(cloth_->m_nodes[vertex].m_x);
  }

 private:
  std::unique_ptr<btSoftBody> cloth_;  ///< It must outlive the world.
  StockWorld<btSoftRigidDynamicsWorld, btSoftBodyRigidBodyCollisionConfiguration> world_;
  std::vector<btRigidBody*> limbs_;
};

void cape_bullet(benchmark::State& state) {
  BulletCape peer;
  cape::time_cape(
      state, [&](double time) { peer.update(time); },
      [&](int vertex) { return peer.position_of(vertex); });
}

std::shared_ptr<const Model> bare_model() {
  return std::make_shared<Model>(Model{.bones = {{"root"}}});
}

void time_own_cape(benchmark::State& state, int per_side, const Medium& medium = Medium::none,
                   bool self_collision = false, int count = 1) {
  const Cloth cloth{
      .name = "cape",
      .grid = ClothGrid{"root", {cape::top}, {cape::width, cape::height}, glm::ivec2(per_side)},
      .pins = {{.side = GridSide::top}},
      .density = cape::mass / (cape::width * cape::height),
      .thickness = cape::thickness,
      .self_collision = self_collision};
  Rig rig{.bodies = limb_bodies()};
  for (int copy = 0; copy < count; ++copy) {
    rig.cloths.emplace_back(cloth).name += std::to_string(copy);
  }
  Character character(*compile(rig, bare_model()));
  report_memory(state, character.blueprint());
  character.set_medium(medium);
  character.update({}, 0.0);
  Rigid place;
  const std::span<const glm::vec3> positions = character.cloth_vertices(0).positions;
  cape::time_cape(
      state,
      [&](double time) {
        place = dancer_place(time);
        character.update({.root = dancer_root(time)}, frame_seconds);
      },
      [&](int vertex) { return place * positions[vertex]; }, per_side);
}

void cape_jolt(benchmark::State& state) { cape::time_jolt(state); }

void cape_cloth(benchmark::State& state) { time_own_cape(state, cape::side); }

void cape_cloth_ten_times(benchmark::State& state) {
  time_own_cape(state, cape::side, Medium::none, false, 10);
}

/// Ten times the vertices in the same cape.
void cape_cloth_fine(benchmark::State& state) { time_own_cape(state, 101); }

void cape_cloth_in_air(benchmark::State& state) { time_own_cape(state, cape::side, Medium::air); }

void cape_cloth_self_collision(benchmark::State& state) {
  time_own_cape(state, cape::side, Medium::none, true);
}

/// A sheet with 2 cm between its vertices, which falls edgewise and folds up. It is dropped anew
/// each second, so that most frames are of the crash.
void time_folding(benchmark::State& state, int columns) {
  constexpr float spacing = 0.02F;
  const glm::ivec2 resolution(columns, cape::side);
  const Cloth cloth{
      .name = "sheet",
      .grid = ClothGrid{"", {{0.0F, 0.7F, 0.0F}}, glm::vec2(resolution - 1) * spacing, resolution},
      .self_collision = true};
  const Body ground{.name = "ground", .shape = {.type = ShapeType::plane}, .mass = 0.0F};
  Character character(*compile({.bodies = {ground}, .cloths = {cloth}}, bare_model()));
  int frame = 0;
  time_frames(state, [&](double /*time*/) {
    if (frame++ % 60 == 0) {
      character.reset();
    }
    character.update({}, frame_seconds);
  });
}

void folding_cloth(benchmark::State& state) { time_folding(state, cape::side); }

void folding_cloth_ten_times(benchmark::State& state) { time_folding(state, 10 * cape::side); }

BENCHMARK(cape_bullet)->Apply(by_frames);
BENCHMARK(cape_jolt)->Apply(by_frames);
BENCHMARK(cape_cloth)->Apply(by_frames);
BENCHMARK(cape_cloth_ten_times)->Apply(by_frames);
BENCHMARK(cape_cloth_fine)->Apply(by_frames);
BENCHMARK(cape_cloth_in_air)->Apply(by_frames);
BENCHMARK(cape_cloth_self_collision)->Apply(by_frames);
BENCHMARK(folding_cloth)->Apply(by_frames);
BENCHMARK(folding_cloth_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
