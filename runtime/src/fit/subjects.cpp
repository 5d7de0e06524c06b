#include "fit/subjects.hpp"

#include <algorithm>
#include <map>

#include "clipping/looseness.hpp"
#include "model/bone_names.hpp"

namespace flounce::fitting {
namespace {

using rigging::Role;

const std::map<Role, std::string> garment_names{
    {Role::skirt, "skirt"}, {Role::cape, "cape"}, {Role::sleeves, "sleeves"}};

template <typename Value, typename Belongs>
void collect(const std::vector<Value>& list, const Belongs& belongs, std::vector<Index>& indices) {
  for (Index index = 0; index < list.size(); ++index) {
    if (belongs(list[index])) {
      indices.push_back(index);
    }
  }
}

class SubjectFinder {
 public:
  SubjectFinder(const Blueprint& blueprint, const rigging::Anatomy& anatomy)
      : rig_(blueprint.rig()),
        anatomy_(anatomy),
        names_(blueprint.model()),
        movers_(clipping::movers_of_bones(blueprint)) {}

  void add(const clipping::LoosePart& loose, Index measured) {
    const std::vector<Index> tops = top_bones_of(loose.part);
    const auto garment = garment_names.find(tops.empty() ? Role::unknown : role_of(tops.front()));
    Subject& subject = garment == garment_names.end() ? subjects_.emplace_back(Subject{loose.name})
                                                      : garment_named(garment->second);
    subject.measured.push_back(measured);
    for (std::size_t top = 0; garment != garment_names.end() && top < tops.size(); ++top) {
      subject.garment_bones.push_back(anatomy_.bones[tops[top]].name);
    }
    add_members(loose, subject);
  }

  std::vector<Subject> take() && { return std::move(subjects_); }

 private:
  [[nodiscard]] std::vector<Index> top_bones_of(Part part) const {
    std::vector<Index> tops;
    for (Index bone = 0; bone < movers_.size(); ++bone) {
      const Index parent = anatomy_.bones[bone].parent;
      if (movers_[bone] == part && (parent == no_index || movers_[parent] != part)) {
        tops.push_back(bone);
      }
    }
    return tops;
  }

  /// A chain may have its name from a bone that gathers several.
  [[nodiscard]] Role role_of(Index bone) const {
    while (anatomy_.bones[bone].role == Role::unknown && anatomy_.bones[bone].parent != no_index) {
      bone = anatomy_.bones[bone].parent;
    }
    return anatomy_.bones[bone].role;
  }

  Subject& garment_named(const std::string& name) {
    const auto found = std::ranges::find_if(subjects_, [&](const Subject& subject) {
      return subject.name == name && !subject.garment_bones.empty();
    });
    return found != subjects_.end() ? *found : subjects_.emplace_back(Subject{name});
  }

  void add_members(const clipping::LoosePart& loose, Subject& subject) const {
    const auto moves = [&](const std::string& bone) {
      Diagnostics ignored;  // The rig has compiled.
      return !bone.empty() && movers_[names_.find(bone, "", ignored)] == loose.part;
    };
    const auto moves_chain = [&](const auto& chain) {
      return moves(chain.roots.empty() ? chain.chains.front().front() : chain.roots.front());
    };
    const auto moves_body = [&](const Body& body) { return body.mass > 0.0F && moves(body.bone); };
    const auto holds_body = [&](const Constraint& joint) {
      const auto body = std::ranges::find(rig_.bodies, joint.b, &Body::name);
      return body != rig_.bodies.end() && moves_body(*body);
    };
    const auto is_cloth = [&](const Cloth& cloth) {
      return loose.part.kind == PartKind::cloth && cloth.name == loose.name;
    };
    collect(rig_.strands, moves_chain, subject.strands);
    collect(rig_.body_chains, moves_chain, subject.body_chains);
    collect(rig_.bodies, moves_body, subject.bodies);
    collect(rig_.constraints, holds_body, subject.constraints);
    collect(rig_.cloths, is_cloth, subject.cloths);
  }

  const Rig& rig_;
  const rigging::Anatomy& anatomy_;
  BoneNames names_;
  std::vector<Part> movers_;
  std::vector<Subject> subjects_;
};

}  // namespace

std::vector<Subject> find_subjects(const Blueprint& blueprint, const rigging::Anatomy& anatomy,
                                   std::span<const clipping::LoosePart> parts) {
  SubjectFinder finder(blueprint, anatomy);
  for (Index part = 0; part < parts.size(); ++part) {
    finder.add(parts[part], part);
  }
  return std::move(finder).take();
}

}  // namespace flounce::fitting
