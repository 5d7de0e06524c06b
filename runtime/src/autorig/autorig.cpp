#include "flounce/autorig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "autorig/capsules.hpp"
#include "autorig/presets.hpp"
#include "base/text.hpp"
#include "model/bone_names.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

using rigging::Anatomy;
using rigging::Bunch;
using rigging::Chain;

std::string how_many(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string some_names(const Anatomy& anatomy, std::span<const Index> bones) {
  constexpr std::size_t most = 3;
  std::string text;
  for (const Index bone : bones.first(std::min(bones.size(), most))) {
    text += (text.empty() ? "" : ", ") + in_quotes(anatomy.bones[bone].name);
  }
  return bones.size() > most ? fmt::format("{} and {} more", text, bones.size() - most) : text;
}

template <typename Value>
void add_named(std::vector<Value>& list, Value value) {
  const std::string stem = value.name;
  for (int number = 2; std::ranges::count(list, value.name, &Value::name) > 0; ++number) {
    value.name = fmt::format("{} {}", stem, number);
  }
  list.push_back(std::move(value));
}

class AutoRigger {
 public:
  AutoRigger(const ModelFile& file, Rig start)
      : file_(file), names_(*file.model), anatomy_(*file.model), result_{std::move(start)} {}

  AutoRig run() && {
    choose_units();
    find_roles();
    mark_bones_in_use();
    add_strands();
    add_colliders();
    return std::move(result_);
  }

 private:
  void say(std::string finding) { result_.findings.push_back(std::move(finding)); }

  [[nodiscard]] Index bone_named(const std::string& name) const {
    Diagnostics ignored;  // The rig's own mistakes are for compile to report.
    return name.empty() ? no_index : names_.find(name, "", ignored);
  }

  void choose_units() {
    constexpr float largest = 20.0F;  // As for the warning of compile; m.
    if (result_.rig.model_scale || anatomy_.size <= largest) {
      return;
    }
    const bool centimetres = anatomy_.size <= 50.0F * largest;
    const float unit = centimetres ? 0.01F : 0.001F;
    const float scale = rigging::to_digits(file_.metres_per_unit * unit, 6);
    say(fmt::format(
        "Units: the model is {} m across, so it is taken to be in {}, with a modelScale of {}.",
        to_text(std::round(anatomy_.size)), centimetres ? "centimetres" : "millimetres",
        to_text(scale)));
    result_.rig.model_scale = scale;
    anatomy_ = Anatomy(*file_.model, unit);
  }

  void find_roles() {
    rigging::find_roles_by_name(*file_.model, anatomy_);
    Humanoid humanoid = file_.humanoid;
    Diagnostics ignored;
    override_roles(humanoid, find_named_roles(result_.rig.humanoid, names_, ignored));
    for (const auto& [part, bone] : humanoid) {
      // Of the humanoid's parts, only the middle finger has a name that tells nothing.
      const rigging::Role role = rigging::role_of_name(part);
      anatomy_.bones[bone].role = role == rigging::Role::unknown ? rigging::Role::digit : role;
    }
    rigging::find_roles_by_shape(anatomy_);
  }

  void mark_bones_in_use() {
    const auto mark = [&](const std::string& name) {
      if (const Index bone = bone_named(name); bone != no_index) {
        anatomy_.bones[bone].in_use = true;
      }
    };
    const auto mark_chain = [&](const auto& chain) {
      std::ranges::for_each(chain.roots, mark);
      for (const std::vector<std::string>& line : chain.chains) {
        std::ranges::for_each(line, mark);
      }
    };
    std::ranges::for_each(result_.rig.strands, mark_chain);
    std::ranges::for_each(result_.rig.body_chains, mark_chain);
    for (const Body& body : result_.rig.bodies) {
      if (body.mass > 0.0F) {
        mark(body.bone);
      }
    }
  }

  void add_strands() {
    const rigging::FoundChains found = rigging::find_chains(anatomy_);
    for (const Bunch& bunch : rigging::bunches_of(anatomy_, found.chains)) {
      add_named(result_.rig.strands, rigging::strand_for(anatomy_, bunch));
      describe(result_.rig.strands.back().name, bunch);
    }
    if (!found.stiff.empty()) {
      say(fmt::format("Left alone, with no chain of bones to swing: {}.",
                      some_names(anatomy_, found.stiff)));
    }
    if (found.chains.empty()) {
      const bool has_some = std::ranges::any_of(anatomy_.bones, &rigging::BoneFacts::in_use);
      say(fmt::format(
          "{} hair, tail, ears, skirt or sleeves were found. To swing other bones, add a strand "
          "with them as its roots; to soften skin that has no bones, add a tissue.",
          has_some ? "No more" : "No"));
    }
  }

  void describe(const std::string& name, const Bunch& bunch) {
    std::vector<Index> roots(bunch.chains.size());
    std::ranges::transform(bunch.chains, roots.begin(), &Chain::root);
    const bool guessed =
        std::ranges::any_of(roots, [&](Index root) { return anatomy_.bones[root].by_shape; });
    constexpr std::array linked{"", " linked side by side", " linked in a loop"};
    say(fmt::format("Strand {}: {}{}, from {}{}", in_quotes(name), how_many(roots.size(), "chain"),
                    linked[static_cast<std::size_t>(bunch.links)], some_names(anatomy_, roots),
                    guessed ? ", guessed from the skeleton's shape." : "."));
  }

  void add_colliders() {
    std::vector<Body> fitted = rigging::fit_colliders(anatomy_);
    std::vector<Body>& bodies = result_.rig.bodies;
    std::erase_if(fitted, [&](const Body& body) {
      return std::ranges::any_of(bodies, [&](const Body& old) {
        return old.shape.type != ShapeType::empty && bone_named(old.bone) == bone_named(body.bone);
      });
    });
    // Bodies that were placed without these colliders may overlap them, and would be thrown out.
    const bool has_dynamic =
        !result_.rig.body_chains.empty() ||
        std::ranges::any_of(bodies, [](const Body& body) { return body.mass > 0.0F; });
    for (Body& body : fitted) {
      if (has_dynamic) {
        body.collides_with.emplace();
      }
      add_named(bodies, body);
    }
    if (anatomy_.area == 0.0F) {
      say("Colliders: none, as the model has no skin to fit them to.");
    } else {
      say(fmt::format("Colliders: {} fitted to the skin.", fitted.size()));
    }
  }

  const ModelFile& file_;
  BoneNames names_;
  Anatomy anatomy_;
  AutoRig result_;
};

}  // namespace

AutoRig autorig(const ModelFile& file, Rig start) {
  return AutoRigger(file, std::move(start)).run();
}

Strand fit_strand(const Model& model, std::span<const Index> roots) {
  Anatomy anatomy(model);
  rigging::find_roles_by_name(model, anatomy);
  rigging::find_roles_by_shape(anatomy);
  const rigging::Role role = anatomy.bones[roots[0]].role;
  Bunch all;
  for (const Index root : roots) {
    Chain& chain = all.chains.emplace_back(rigging::chain_from(anatomy, root, role));
    if (chain.lines[0].size() == 1 && chain.tip == 0.0F) {
      chain.tip = anatomy.size > 0.0F ? 0.05F * anatomy.size : 0.05F;  // Else nothing would swing.
    }
  }
  const std::vector<Bunch> bunches = rigging::bunches_of(anatomy, all.chains);
  Strand strand = rigging::strand_for(anatomy, bunches.size() == 1 ? bunches[0] : all);
  if (!rigging::swings(role)) {
    strand.name = anatomy.bones[roots[0]].name;
  }
  return strand;
}

}  // namespace flounce
