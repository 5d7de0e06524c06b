#include "viewport/gestures.hpp"

#include <functional>
#include <utility>

#include "session/session.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

class Actions final : public Gesture {
 public:
  using Move = std::function<void(const glm::dvec2&)>;

  Actions(Move move, std::function<void()> finish)
      : move_(std::move(move)), finish_(std::move(finish)) {}
  ~Actions() override { finish_(); }

  void move_to(const glm::dvec2& pixel) override { move_(pixel); }

 private:
  Move move_;
  std::function<void()> finish_;
};

std::unique_ptr<Gesture> gesture(Actions::Move move, std::function<void()> finish = [] {}) {
  return std::make_unique<Actions>(std::move(move), std::move(finish));
}

}  // namespace

std::unique_ptr<Gesture> orbit_view(Camera& camera, const glm::dvec2& pixel) {
  return gesture([&camera, last = pixel](const glm::dvec2& to) mutable {
    camera.orbit(to - std::exchange(last, to));
  });
}

std::unique_ptr<Gesture> pan_view(Camera& camera, const glm::dvec2& pixel) {
  return gesture([&camera, last = pixel](const glm::dvec2& to) mutable {
    camera.pan(to - std::exchange(last, to));
  });
}

std::unique_ptr<Gesture> drag_part(Workspace& workspace, const Camera& camera, const Pick& pick) {
  Session& session = workspace.session();
  if (!pick.part || !session.character().grab(*pick.part, pick.position)) {
    return nullptr;
  }
  return gesture(
      [&session, &camera, held = pick.position](const glm::dvec2& to) {
        session.character().drag(across_view(camera, held, to));
      },
      [&session] { session.character().release(); });
}

std::unique_ptr<Gesture> poke_skin(Workspace& workspace, const Camera& camera,
                                   const glm::dvec2& pixel) {
  Session& session = workspace.session();
  const auto press = [&session, &camera](const glm::dvec2& at) {
    const Ray ray = camera.ray(at);
    const std::optional<SkinHit> hit = hit_skin(session.stage(), ray);
    if (hit) {
      // The ball's centre stops 0.4 of a radius short of the skin, so it sinks in by 0.6.
      const glm::dvec3 back = -ray.direction * session.playback().poke_radius();
      session.playback().poke(hit->position + back * 2.0, hit->position + back * 0.4);
    }
    return hit.has_value();
  };
  return press(pixel) ? gesture(press, [&session] { session.playback().stop_poking(); }) : nullptr;
}

std::unique_ptr<Gesture> drag_handle(Workspace& workspace, const Gizmo& gizmo,
                                     const GizmoTarget& target, int handle,
                                     const glm::dvec2& pixel) {
  if (!target.apply && !target.apply_to_scene) {
    return gesture([=, &workspace, start = target.place](const glm::dvec2& to) {
      const GizmoChange change = gizmo.drag(handle, pixel, to);
      workspace.session().stage().set_root(
          0, WorldTransform{start.position + change.move, start.rotation * change.turn});
    });
  }
  workspace.document().begin_gesture();
  return gesture(
      [=, &workspace, start = workspace.document().work()](const glm::dvec2& to) {
        workspace.edit_work("Drag", [&](Work& work) {
          work = start;
          const GizmoChange change = gizmo.drag(handle, pixel, to);
          if (target.apply) {
            target.apply(change, work.rig);
          } else {
            target.apply_to_scene(change, work.scene);
          }
        });
      },
      [&workspace] {
        workspace.document().end_gesture();
        workspace.refresh();
      });
}

}  // namespace flounce::editor
