#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "document/cloth_commands.hpp"
#include "document/kinds.hpp"
#include "document/scene_commands.hpp"
#include "panels/field_form.hpp"
#include "renderer/path_marks.hpp"
#include "session/session.hpp"

// FieldForm's cards for lists of objects and of names, and its choice of medium.

namespace flounce::editor {
namespace {

constexpr double most_entries_unfolded = 8;

/// A way to add an entry to a list.
struct NewEntry {
  std::string title;
  std::function<void(Work&, Item)> add;
};

/// Holds the characters and their paths, with room to spare, from the ground up.
ParticleBox box_around(const Stage& stage) {
  const Ball ball = bounds_of(stage);
  const double margin = 2.0 * ball.radius;
  ParticleBox box{ball.center - margin, ball.center + margin};
  for (const glm::dvec3& point : path_points(stage)) {
    box = {glm::min(box.min, point - margin), glm::max(box.max, point + margin)};
  }
  if (const double ground = stage.scene().scene.environment.ground.value_or(0.0);
      ground < ball.center.y) {
    box.min.y = std::max(box.min.y, ground);
  }
  return {glm::floor(box.min * 10.0) / 10.0, glm::ceil(box.max * 10.0) / 10.0};
}

std::vector<NewEntry> new_entries(const std::string& list, const Workspace& workspace, Item item) {
  const auto pin = [&workspace](PinKind kind) {
    return [&workspace, kind](Work& work, Item cloth) {
      add_pin(work.rig.cloths[cloth.index], workspace.model(), kind);
    };
  };
  const auto particles = [&workspace](ParticlePreset preset) {
    return [&workspace, preset](Work& work, Item /*environment*/) {
      add_particles(work.scene, preset, box_around(workspace.session().stage()));
    };
  };
  if (list == "pins") {
    return {workspace.rig().cloths[item.index].grid ? NewEntry{"Side", pin(PinKind::side)}
                                                    : NewEntry{"Bone", pin(PinKind::bone)},
            {"Above", pin(PinKind::above)},
            {"Position", pin(PinKind::position)}};
  }
  if (list == "particles") {
    return {{"Rain", particles(ParticlePreset::rain)},
            {"Snow", particles(ParticlePreset::snow)},
            {"Marine snow", particles(ParticlePreset::marine_snow)}};
  }
  if (list == "points") {
    return {{"Point", [](Work& work, Item /*path*/) { extend_path(work.scene); }}};
  }
  return {{"Layer", [](Work& work, Item /*environment*/) { add_wind_layer(work.scene); }}};
}

/// `wind.layers[1]` as "Layer 2".
QString entry_title(const std::string& entry) {
  const std::size_t bracket = entry.find('[');
  const std::string list = entry.substr(0, bracket);
  const std::string key = list.substr(list.rfind('.') + 1);
  return qt_text(key == "particles" ? "Set" : title_of(key.substr(0, key.size() - 1))) + ' ' +
         QString::number(std::stoi(entry.substr(bracket + 1)) + 1);
}

}  // namespace

bool FieldForm::add_list(Card& card, const Field& field) {
  const double count = std::get<double>(field.value);
  // A path's points are for the viewport, and would push its speed out of sight.
  const bool open = is_open(field.path, field.path == "points" || count > most_entries_unfolded);
  QWidget* label = label_for(*field.info);
  embolden(*label);
  QLabel* length = plain_label({}, true);
  length->setObjectName(qt_text(field.path + ".length"));
  const bool is_cut =
      open && listing_of(fields_.items().back().kind) != nullptr && !is_painted(field);
  editors_.keep_showing([this, length, is_cut, path = field.path] {
    const auto now = static_cast<std::size_t>(std::get<double>(fields_.value(path)));
    length->setText(now == 0 ? "none"
                    : is_cut && now > most_entries_shown
                        ? QString("%1, the first %2 below").arg(now).arg(most_entries_shown)
                        : QString::number(now));
  });
  if (is_painted(field)) {
    card.add_row(label, side_by_side({length}), {reset_button(field)});
    return false;
  }
  QWidget* fold = fold_button(field.path, open);
  fold->setEnabled(count > 0);
  card.add_row(label, side_by_side({length}), {fold});

  std::vector<QWidget*> buttons;
  for (const NewEntry& entry :
       new_entries(field.path, fields_.workspace(), fields_.items().back())) {
    const std::string words = "Add to " + field.info->key;
    buttons.push_back(wide_button(qt_text("+ " + entry.title), field.path + ".add." + entry.title,
                                  qt_text(words), [this, entry, words] {
                                    fields_.edit(words, [&](Work& work, Item item) {
                                      entry.add(work, item);
                                      return Diagnostics{};
                                    });
                                  }));
    buttons.back()->setEnabled(count < field.info->range.max);
  }
  card.add_wide(side_by_side(buttons));
  return open;
}

bool FieldForm::add_many_names(Card& card, const Field& field) {
  std::size_t count = 0;
  if (const auto* names = std::get_if<Names>(&field.value)) {
    count = names->size();
  } else if (const auto* lists = std::get_if<std::vector<Names>>(&field.value)) {
    for (const Names& list : *lists) {
      count += list.size();
    }
  }
  if (static_cast<double>(count) <= most_entries_unfolded) {
    return false;
  }
  const bool open = is_open(field.path, true);
  card.add_row(label_for(*field.info),
               side_by_side({plain_label(QString::number(count) + " names", true)}),
               {fold_button(field.path, open)});
  if (open) {
    card.add_row(new QWidget, editors_.editor_of(field), {reset_button(field)});
  }
  return true;
}

void FieldForm::add_entry_heading(Card& card, const std::string& entry) {
  QLabel* title = plain_label(entry_title(entry));
  title->setForegroundRole(QPalette::Link);
  card.add_row(title, side_by_side({new QWidget}),
               {sign_button("×", qt_text(entry + ".remove"), "Remove",
                            [this, entry] { fields_.erase(entry); })});
}

void FieldForm::add_medium_buttons(Card& card) {
  constexpr Medium oil{.density = 920.0F, .viscosity = 0.1F};
  constexpr Medium honey{.density = 1400.0F, .viscosity = 10.0F};
  std::vector<QWidget*> buttons;
  for (const std::pair<std::string, Medium>& named :
       std::vector<std::pair<std::string, Medium>>{{"None", Medium::none},
                                                   {"Air", Medium::air},
                                                   {"Water", Medium::water},
                                                   {"Oil", oil},
                                                   {"Honey", honey}}) {
    const Medium preset = named.second;
    const auto choose = [preset](Work& work, Item /*environment*/) {
      Medium& medium = work.scene.environment.medium;
      // One liquid keeps the surface and the waves of another.
      medium = preset.density > Medium::air.density
                   ? Medium{preset.density, preset.viscosity, medium.surface, medium.waves}
                   : preset;
      return Diagnostics{};
    };
    QToolButton* button =
        wide_button(qt_text(named.first), "medium." + named.first, "Take its density and viscosity",
                    [this, choose] { fields_.edit("Change Medium", choose); });
    editors_.keep_showing([this, button, preset] {
      const Medium& medium = fields_.workspace().scene().environment.medium;
      light(*button, medium.density == preset.density && medium.viscosity == preset.viscosity);
    });
    buttons.push_back(button);
  }
  card.add_wide(side_by_side(buttons));
}

}  // namespace flounce::editor
