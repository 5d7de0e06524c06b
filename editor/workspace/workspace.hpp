#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "document/document.hpp"
#include "flounce/character.hpp"
#include "flounce/input.hpp"

namespace flounce::editor {

class Session;
struct ClipChoice;

/// What every panel and the viewport share: the open document, the character that runs it, and the
/// selection. All edits go through it, so that each is compiled and announced once.
class Workspace : public QObject {
  Q_OBJECT

 public:
  Workspace();
  ~Workspace() override;

  /// Opens a scene, a rig or a model. If it cannot, it says why and keeps what was open.
  Diagnostics open(const std::filesystem::path& input, const InputOptions& options = {});

  /// The accessors below need something open.
  [[nodiscard]] bool is_open() const { return session_ != nullptr; }
  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] Document& document() const;
  [[nodiscard]] const Rig& rig() const { return document().rig(); }
  [[nodiscard]] const Scene& scene() const { return document().scene(); }
  [[nodiscard]] bool has(Item item) const;
  [[nodiscard]] const Model& model() const;
  /// It runs the last rig that had no errors.
  [[nodiscard]] const Character& character() const;
  /// What `flounce check` would say of the present rig and scene.
  [[nodiscard]] Diagnostics problems() const;
  /// They are among the problems whenever the rig is as it is now.
  void set_stress_findings(Diagnostics findings);

  /// Each changes a copy, and makes that the present one.
  void edit_work(const std::string& label, const std::function<void(Work&)>& change);
  void edit_scene(const std::string& label, const std::function<void(Scene&)>& change);
  void edit(const std::string& label, const std::function<void(Rig&)>& change);
  void undo();
  void redo();
  /// Call after changing the document directly: by a save or a reload.
  void refresh();

  /// In the order chosen; the last is the one that gizmos and plots follow.
  [[nodiscard]] const std::vector<Item>& selection() const { return selection_; }
  void select(std::vector<Item> items);
  /// The item under the pointer in a panel. The viewport lights it, and a constraint's bodies.
  [[nodiscard]] std::optional<Item> hovered() const { return hovered_; }
  void hover(std::optional<Item> item);

  /// As Session::play.
  Diagnostics play(const ClipChoice& choice);
  /// Moves the stage on by this much real time.
  void advance(double seconds);

 Q_SIGNALS:
  void opened();
  void work_changed();
  void selection_changed();
  void clip_changed();
  void frame_advanced();

 private:
  /// Runs the scene, drops from the selection what has gone, and tells everyone.
  void announce(bool new_stage);

  std::unique_ptr<Session> session_;
  std::vector<Item> selection_;
  std::optional<Item> hovered_;
  Diagnostics stress_findings_;
  Rig stressed_rig_;
};

}  // namespace flounce::editor
