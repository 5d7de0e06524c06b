#include "flounce/autorig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "autorig/capsules.hpp"
#include "autorig/names.hpp"
#include "autorig/presets.hpp"
#include "autorig/sleeves.hpp"
#include "autorig/survey.hpp"
#include "base/text.hpp"
#include "model/bone_names.hpp"

namespace flounce {
namespace {

using rigging::add_named;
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

class AutoRigger {
 public:
  AutoRigger(const ModelFile& file, Rig start)
      : file_(file), names_(*file.model), anatomy_(*file.model), result_{std::move(start)} {}

  AutoRig run() && {
    choose_units();
    rigging::survey(file_, result_.rig, anatomy_);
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

  void add_strands() {
    const rigging::FoundChains found = rigging::find_chains(anatomy_);
    std::vector<Chain> chains = found.chains;
    std::erase_if(chains, [&](const Chain& chain) { return joint_if_loose_sleeve(chain); });
    const std::vector<Bunch> bunches = rigging::bunches_of(anatomy_, chains);
    std::vector<Strand>& strands = result_.rig.strands;
    for (const Bunch& bunch : bunches) {
      describe(add_named(strands, rigging::strand_for(anatomy_, bunch)), bunch);
    }
    rigging::layer_strands(anatomy_, bunches, std::span(strands).last(bunches.size()));
    if (!found.stiff.empty()) {
      say(fmt::format("Left alone, with no chain of bones to swing: {}.",
                      some_names(anatomy_, found.stiff)));
    }
    if (found.chains.empty()) {
      const bool has_some = std::ranges::any_of(anatomy_.bones, &rigging::BoneFacts::in_use);
      say(fmt::format(
          "{} hair, tail, ear, skirt or sleeve bones were found. To swing other bones, add a "
          "strand with them as its roots; to soften skin that has no bones, add a tissue.",
          has_some ? "No more" : "No"));
    }
  }

  /// A sleeve whose bones do not move with its arm needs bodies to stay on it.
  bool joint_if_loose_sleeve(const Chain& chain) {
    const std::optional<rigging::Cuff> cuff = rigging::find_cuff(anatomy_, chain);
    if (!cuff || cuff->is_carried(anatomy_, chain)) {
      return false;
    }
    rigging::joint_to_arm(anatomy_, chain, *cuff, result_.rig);
    say(fmt::format("Sleeve {}: jointed to its arm.",
                    in_quotes(anatomy_.bones[chain.root()].name)));
    return true;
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
        !result_.rig.body_chains.empty() || std::ranges::any_of(bodies, [](const Body& body) {
          return body.mass > 0.0F && body.shape.type != ShapeType::empty;
        });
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

struct StrandPresets::Impl {
  explicit Impl(const Model& model)
      : skeleton{.bones = model.bones}, names(skeleton), anatomy(model) {
    rigging::find_roles_by_name(model, anatomy);
  }

  Model skeleton;
  BoneNames names;
  Anatomy anatomy;
};

StrandPresets::StrandPresets(const Model& model) : impl_(std::make_shared<Impl>(model)) {}

std::vector<StrandPreset> StrandPresets::of(const Strand& strand) const {
  const Anatomy& anatomy = impl_->anatomy;
  std::vector<Chain> chains;
  const auto add = [&](const std::string& name) {
    Diagnostics ignored;
    const Index root = impl_->names.find(name, "", ignored);
    // A chain's branches are listed after it, and are no chains of their own.
    if (root != no_index && (chains.empty() || !anatomy.is_within(root, chains.back().root()))) {
      chains.push_back(rigging::chain_from(anatomy, root, anatomy.bones[root].role));
    }
  };
  std::ranges::for_each(strand.roots, add);
  for (const std::vector<std::string>& line : strand.chains) {
    if (!line.empty()) {
      add(line[0]);
    }
  }
  return rigging::presets_for(anatomy, chains);
}

}  // namespace flounce
