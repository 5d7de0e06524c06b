#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "base/math.hpp"
#include "io/source_file.hpp"

namespace flounce::pmx {
namespace {

void warn_of_bone(const Document& file, Index bone, const std::string& cause,
                  Diagnostics& diagnostics) {
  warn_of(diagnostics, "bones", bone, file.bones[bone].name, cause);
}

class RuleMaker {
 public:
  RuleMaker(const Document& file, const Model& model, const BoneOrder& order, float metres_per_unit,
            Diagnostics& diagnostics)
      : file_(file),
        model_(model),
        order_(order),
        metres_per_unit_(metres_per_unit),
        diagnostics_(diagnostics) {
    for (const flounce::Bone& bone : model.bones) {
      depths_.push_back(bone.parent == no_index ? 1 : depths_[bone.parent] + 1);
    }
  }

  BoneRules make() {
    BoneRules rules;
    std::ranges::transform(model_.bones, std::back_inserter(rules.parents), &flounce::Bone::parent);
    std::vector<Index> by_layer(file_.bones.size());
    std::iota(by_layer.begin(), by_layer.end(), 0);
    std::ranges::sort(by_layer, {},
                      [&](Index bone) { return std::pair(file_.bones[bone].layer, bone); });
    for (const Index bone : by_layer) {
      const Bone& own = file_.bones[bone];
      std::vector<BoneRule>& list = own.after_physics ? rules.after_physics : rules.before_physics;
      if (own.fixed_axis) {
        rules.fixed_axes.push_back(
            {order_[bone], direction_or(*own.fixed_axis * mmd_mirror, glm::vec3(0.0F))});
      }
      if (own.inheritance) {
        add_inheritance(bone, *own.inheritance, list);
      }
      if (own.ik) {
        add_chain(bone, *own.ik, list);
      }
    }
    for (Index morph = 0; morph < file_.morphs.size(); ++morph) {
      add_morph(morph, rules.morphs);
    }
    return rules;
  }

 private:
  /// Rules run in every frame, and a few bytes can ask for hours of them. Each `times`, a rule
  /// walks from the bone to its root.
  void spend(Index bone, std::size_t times) {
    constexpr std::size_t most = 50'000'000;
    work_ += depths_[bone] * times;
    if (work_ > most) {
      throw BadFile(
          fmt::format("its IK and inheritance would pose over {} bones in each frame", most));
    }
  }

  void add_inheritance(Index bone, Inheritance rule, std::vector<BoneRule>& list) {
    if (rule.source == no_index) {
      return;  // Editors leave the flag on with no source.
    }
    if (order_[rule.source] == no_index || rule.source == bone ||
        !std::isfinite(rule.rotation_share + rule.translation_share)) {
      warn_of_bone(file_, bone,
                   "has no other bone to inherit from, or no share; it inherits nothing",
                   diagnostics_);
      return;
    }
    rule.source_rest = (rule.in_model ? file_.bones[rule.source].position * mmd_mirror
                                      : model_.bones[order_[rule.source]].rest.position) *
                       metres_per_unit_;
    rule.bone = order_[bone];
    rule.source = order_[rule.source];
    spend(rule.source, rule.in_model ? 1 : 0);
    list.emplace_back(rule);
  }

  // Mirroring Z reverses turns about X and Y.
  static AngleBounds mirrored_bounds(const AngleBounds& bounds) {
    const glm::vec3 first = bounds.lower * -mmd_mirror;
    const glm::vec3 second = bounds.upper * -mmd_mirror;
    return {glm::min(first, second), glm::max(first, second)};
  }

  void add_chain(Index bone, IkChain chain, std::vector<BoneRule>& list) {
    constexpr std::uint32_t most_iterations = 256;  // As in MMD.
    chain.goal = order_[bone];
    chain.end = order_[chain.end];
    chain.iterations = std::min(chain.iterations, most_iterations);
    if (chain.end == no_index || !(chain.greatest_turn >= 0.0F)) {
      warn_of_bone(file_, bone, "has no bone for its IK to move, or no angle; the IK is left out",
                   diagnostics_);
      return;
    }
    spend(chain.end, (chain.iterations + 1) * chain.links.size() + 1);
    spend(chain.goal, 1);
    for (IkLink& link : chain.links) {
      link.bone = order_[link.bone];
      link.bounds = link.bounds ? std::optional(mirrored_bounds(*link.bounds)) : std::nullopt;
    }
    const auto is_bad = [&](const IkLink& link) {
      return !is_below(model_, chain.end, link.bone) ||
             (link.bounds && !is_finite(link.bounds->lower + link.bounds->upper));
    };
    if (std::erase_if(chain.links, is_bad) > 0) {
      warn_of_bone(file_, bone,
                   fmt::format("has an IK link that is not above {}, or whose limits are not "
                               "finite; the link is left out",
                               in_quotes(model_.bones[chain.end].name)),
                   diagnostics_);
    }
    list.emplace_back(std::move(chain));
  }

  void add_morph(Index morph, std::vector<BoneMorph>& list) {
    bool lost = false;
    for (const auto& [bone, translation, rotation] : file_.morphs[morph].bones) {
      if (order_[bone] == no_index || !is_finite(translation) || !is_finite(rotation)) {
        lost = true;
        continue;
      }
      list.push_back({morph, order_[bone], translation * mmd_mirror * metres_per_unit_,
                      mirrored(rotation, mmd_mirror)});
    }
    if (lost) {
      warn_of(diagnostics_, "morphs", morph, file_.morphs[morph].name,
              "moves a bone that does not exist, or by no finite amount; that part is left out");
    }
  }

  const Document& file_;
  const Model& model_;
  const BoneOrder& order_;
  float metres_per_unit_;
  Diagnostics& diagnostics_;
  std::vector<std::size_t> depths_;  ///< Of the model's bones.
  std::size_t work_ = 0;
};

}  // namespace

BoneOrder add_bones(const Document& file, Model& model, Diagnostics& diagnostics) {
  BoneOrder order{std::vector<Index>(file.bones.size(), no_index)};
  std::vector<bool> met(file.bones.size());
  std::vector<Index> waiting;  // Each for its parent, which is the next.
  for (Index first = 0; first < file.bones.size(); ++first) {
    for (Index bone = first; bone < met.size() && !met[bone]; bone = file.bones[bone].parent) {
      met[bone] = true;
      waiting.push_back(bone);
    }
    for (; !waiting.empty(); waiting.pop_back()) {
      const Bone& bone = file.bones[waiting.back()];
      const Index parent = order[bone.parent];
      if (parent == no_index && bone.parent != no_index) {
        warn_of_bone(file, waiting.back(),
                     "has a parent that does not exist, or that is below it; it becomes a root",
                     diagnostics);
      }
      const glm::vec3 origin =
          parent == no_index ? glm::vec3(0.0F) : file.bones[bone.parent].position;
      order.places[waiting.back()] = static_cast<Index>(model.bones.size());
      model.bones.push_back({bone.name.empty() ? indexed("bones", waiting.back()) : bone.name,
                             parent,
                             {.position = (bone.position - origin) * mmd_mirror}});
    }
  }
  if (model.bones.empty()) {
    model.bones.push_back({.name = "root"});
  }
  return order;
}

std::shared_ptr<const BoneRules> make_bone_rules(const Document& file, const Model& model,
                                                 const BoneOrder& order, float metres_per_unit,
                                                 Diagnostics& diagnostics) {
  BoneRules rules = RuleMaker(file, model, order, metres_per_unit, diagnostics).make();
  if (rules.morphs.empty() && rules.before_physics.empty() && rules.after_physics.empty() &&
      rules.fixed_axes.empty()) {
    return nullptr;
  }
  return std::make_shared<const BoneRules>(std::move(rules));
}

}  // namespace flounce::pmx
