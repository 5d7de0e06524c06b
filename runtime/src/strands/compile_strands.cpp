#include "strands/compile_strands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "collision/collider_names.hpp"
#include "flounce/limits.hpp"
#include "model/bone_chains.hpp"

namespace flounce {
namespace {

/// Gathers joints by bone, and links to bones; `finish` turns those into indices of joints.
class StrandCompiler {
 public:
  StrandCompiler(const CompileInput<Strand>& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics) {}

  void add(Index index) {
    const Strand& strand = source_.parts[index];
    const std::string& path = source_.json_paths[index];
    StrandPlan& plan = layout_.strands.emplace_back();
    plan.bodies = find_colliders(strand.colliders, source_.bodies, path, diagnostics_);
    inertia_bones_.push_back(
        strand.inertia_bone.empty()
            ? no_index
            : source_.names.find(strand.inertia_bone, path + ".inertiaBone", diagnostics_));
    check_colliders(strand, path);
    find_underlays(index, path + ".over");
    const std::vector<BoneChain> bone_chains =
        select_bones({strand.roots, strand.chains, strand.tip_length}, limits::bones, path, source_,
                     diagnostics_);
    // Where a selector was a mistake, the chains no longer count as the selectors do.
    const bool all_found = bone_chains.size() == strand.roots.size() + strand.chains.size();
    const std::string selectors = path + (strand.roots.empty() ? ".chains" : ".roots");
    for (std::size_t bone_chain = 0; bone_chain < bone_chains.size(); ++bone_chain) {
      add_joints(bone_chains[bone_chain], index, all_found ? indexed(selectors, bone_chain) : path);
    }
    if (strand.links != Links::none && bone_chains.size() == 1) {
      diagnostics_.warning(path + ".links", "has no effect: there is only one chain");
    }
    if (strand.links != Links::none && bone_chains.size() > 1) {
      layout_.sheets.push_back(index);
    }
    for_each_link(bone_chains, strand.links, [&](const Segment& first, const Segment& second) {
      joints_[first.bone].linked[1] = second.bone;
      joints_[second.bone].linked[0] = first.bone;
    });
  }

  StrandLayout finish() {
    add_passing_joints();
    std::vector<Index> joint_of(source_.model.bones.size(), no_index);
    for (const auto& [bone, joint] : joints_) {
      joint_of[bone] = static_cast<Index>(layout_.joints.size());
      layout_.strands[joint.strand].joints.push_back(joint_of[bone]);
      layout_.joints.push_back(joint);
    }
    for (StrandJoint& joint : layout_.joints) {
      const Index above = parent_of(joint.bone);
      joint.parent = above == no_index ? no_index : joint_of[above];
      joint.base = joint.parent == no_index ? base_for(above) : layout_.joints[joint.parent].base;
      for (Index& linked : joint.linked) {
        linked = linked == no_index ? no_index : joint_of[linked];
      }
    }
    for (Index strand = 0; strand < inertia_bones_.size(); ++strand) {
      if (inertia_bones_[strand] != no_index) {
        layout_.strands[strand].inertia_base = base_for(steady_inertia_bone(strand));
      }
    }
    leave_out_riders();
    lay_out_strands(layout_);
    return std::move(layout_);
  }

 private:
  [[nodiscard]] Index parent_of(Index bone) const { return source_.model.bones[bone].parent; }

  Index base_for(Index bone) {
    const auto [found, fresh] = bases_.emplace(bone, static_cast<Index>(bases_.size()));
    if (fresh) {
      layout_.bases.push_back(bone);
    }
    return found->second;
  }

  void check_colliders(const Strand& strand, const std::string& path) {
    for (std::size_t index = 0; strand.colliders && index < strand.colliders->size(); ++index) {
      const std::string& name = (*strand.colliders)[index];
      const auto body = std::ranges::find(source_.bodies, name, &Body::name);
      if (body != source_.bodies.end() && body->shape.type == ShapeType::empty &&
          std::ranges::count(source_.bodies, name, &Body::group) == 0) {
        diagnostics_.warning(
            indexed(path + ".colliders", index),
            fmt::format("body {} has no shape, so nothing can hit it", in_quotes(name)));
      }
    }
  }

  void find_underlays(Index index, const std::string& path) {
    std::vector<std::string> sheets;
    for (const Strand& other : source_.parts) {
      if (other.links != Links::none && &other != &source_.parts[index]) {
        sheets.push_back(other.name);
      }
    }
    const std::vector<std::string>& over = source_.parts[index].over;
    for (std::size_t entry = 0; entry < over.size(); ++entry) {
      if (std::ranges::count(sheets, over[entry]) == 0) {
        diagnostics_.error(indexed(path, entry),
                           fmt::format("no other strand with links is named {}{}",
                                       in_quotes(over[entry]), did_you_mean(over[entry], sheets)));
        continue;
      }
      const auto under = std::ranges::find(source_.parts, over[entry], &Strand::name);
      layout_.underlays.push_back({index, static_cast<Index>(under - source_.parts.begin())});
    }
  }

  /// A strand that moved its own inertia bone, itself or through others, would chase its tail. So
  /// the only swinging bones that it may move with are those that it hangs from.
  Index steady_inertia_bone(Index strand) {
    const Index first = layout_.joints[layout_.strands[strand].joints.front()].bone;
    Index steady = inertia_bones_[strand];
    for (Index bone = steady; bone != no_index; bone = parent_of(bone)) {
      if (joints_.contains(bone) && !is_below(source_.model, first, bone)) {
        steady = parent_of(bone);
      }
    }
    if (steady != inertia_bones_[strand]) {
      diagnostics_.warning(
          source_.json_paths[strand] + ".inertiaBone",
          fmt::format(
              "bone {} is swung by a strand; {} is used instead",
              in_quotes(source_.parts[strand].inertia_bone),
              steady == no_index ? "the root" : in_quotes(source_.names.unique_name(steady))));
    }
    return steady;
  }

  /// Reports a chain's first bone that something else moves.
  void add_joints(const BoneChain& bone_chain, Index strand, const std::string& path) {
    const Index deepest = std::max(std::ranges::max(bone_chain, {}, &Segment::depth).depth, 1U);
    for (const Segment& segment : bone_chain) {
      if (const std::string rival = mover_of(segment.bone); !rival.empty()) {
        diagnostics_.error(path,
                           fmt::format("bone {} is already moved by {}",
                                       in_quotes(source_.names.unique_name(segment.bone)), rival));
        return;
      }
      Index toward = segment.tip;
      while (toward != no_index && parent_of(toward) != segment.bone) {
        toward = parent_of(toward);
      }
      joints_[segment.bone] = {
          .bone = segment.bone,
          .strand = strand,
          .swings = true,
          .tip = segment.tip,
          .toward = toward,
          .end = segment.end,
          .along = static_cast<float>(segment.depth) / static_cast<float>(deepest)};
    }
  }

  [[nodiscard]] std::string mover_of(Index bone) const {
    if (const Index body = source_.graph.driver_of_bone[bone]; body != no_index) {
      return "body " + in_quotes(source_.bodies[body].name);
    }
    const auto found = joints_.find(bone);
    return found == joints_.end() ? ""
                                  : "strand " + in_quotes(source_.parts[found->second.strand].name);
  }

  /// Bones between two that swing take a lane too, so that the lower one follows in the same step.
  void add_passing_joints() {
    std::vector<bool> is_swung(source_.model.bones.size());
    for (Index bone = 0; bone < is_swung.size(); ++bone) {
      is_swung[bone] =
          joints_.contains(bone) || (parent_of(bone) != no_index && is_swung[parent_of(bone)] &&
                                     source_.graph.driver_of_bone[bone] == no_index);
    }
    for (const auto& [bone, joint] : joints_) {
      for (Index above = parent_of(bone);
           above != no_index && is_swung[above] && !joints_.contains(above);
           above = parent_of(above)) {
        joints_[above] = {.bone = above, .strand = joint.strand};
      }
    }
  }

  /// By default a strand does not hit a body that it carries, which it could never get away from.
  void leave_out_riders() {
    for (Index body = 0; body < source_.graph.bodies.size(); ++body) {
      for (Index bone = source_.graph.bodies[body].carrier; bone != no_index;
           bone = parent_of(bone)) {
        const auto found = joints_.find(bone);
        if (found != joints_.end() && found->second.swings &&
            !source_.parts[found->second.strand].colliders) {
          std::erase(layout_.strands[found->second.strand].bodies, body);
        }
      }
    }
  }

  const CompileInput<Strand>& source_;
  Diagnostics& diagnostics_;
  StrandLayout layout_;
  std::map<Index, StrandJoint> joints_;
  std::map<Index, Index> bases_;
  std::vector<Index> inertia_bones_;
};

}  // namespace

StrandLayout compile_strands(const CompileInput<Strand>& source, Diagnostics& diagnostics) {
  StrandCompiler compiler(source, diagnostics);
  for (Index strand = 0; strand < source.parts.size(); ++strand) {
    compiler.add(strand);
  }
  return diagnostics.has_errors() ? StrandLayout{} : compiler.finish();
}

}  // namespace flounce
