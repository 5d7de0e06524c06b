#include "outfits/strays.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "base/text.hpp"
#include "model/bone_chains.hpp"
#include "rig/part_lists.hpp"

namespace flounce::tailoring {
namespace {

template <typename Part, typename Test>
void move_if(std::vector<Part>& from, std::vector<Part>& to, const Test& test) {
  std::ranges::copy_if(from, std::back_inserter(to), test);
  std::erase_if(from, test);
}

/// Adds the dynamic bodies that are joined to any of `lost`.
void spread_loss(const Rig& rig, std::set<std::string>& lost) {
  std::set<std::string> dynamic;
  for (const Body& body : rig.bodies) {
    if (body.mass > 0.0F) {
      dynamic.insert(body.name);
    }
  }
  for (std::size_t count = 0; std::exchange(count, lost.size()) < lost.size();) {
    for (const Constraint& joint : rig.constraints) {
      for (const auto& [own, other] :
           {std::pair(&joint.a, &joint.b), std::pair(&joint.b, &joint.a)}) {
        if (dynamic.contains(*own) && lost.contains(*other)) {
          lost.insert(*own);
        }
      }
    }
  }
}

void forget_what_is_gone(Rig& rig) {
  std::set<std::string> groups;
  for_each_body(rig, [&](const Body& body) { groups.insert(body.group); });
  const auto is_body = [&](const std::string& name) {
    return std::ranges::count(rig.bodies, name, &Body::name) > 0 ||
           std::ranges::any_of(rig.body_chains, [&](const BodyChain& chain) {
             return name.starts_with(chain.name + '.');
           });
  };
  std::erase_if(rig.constraints,
                [&](const Constraint& joint) { return !is_body(joint.a) || !is_body(joint.b); });
  for_each_body(rig, [&](Body& body) {
    if (body.collides_with) {
      std::erase_if(*body.collides_with,
                    [&](const std::string& group) { return !groups.contains(group); });
    }
  });
  for_each_soft_part(rig, [&](auto& part) {
    if (part.colliders) {
      std::erase_if(*part.colliders, [&](const std::string& word) {
        return !groups.contains(word) && !is_body(word);
      });
    }
  });
  for (Strand& strand : rig.strands) {
    std::erase_if(strand.over, [&](const std::string& name) {
      const auto under = std::ranges::find(rig.strands, name, &Strand::name);
      return under == rig.strands.end() || under->links == Links::none;
    });
  }
}

}  // namespace

Rig take_strays(Rig& rig, const Mannequin& source, const Mannequin& target,
                const BoneMatch& match) {
  const auto lacks = [&](const std::string& name) {
    const Index bone = source.bone_named(name);
    return bone != no_index && match.twins[bone] == no_index;
  };
  const auto lacks_a_chain = [&]<typename Chains>(const Chains& part) {
    bool lacks_one = false;
    Chains renamed = part;
    for_each_chain_bone(renamed, [&](std::string& name) {
      lacks_one = lacks_one || lacks(name);
      name = lacks_one ? name : target.names.unique_name(match.twins[source.bone_named(name)]);
    });
    Diagnostics found;
    std::ignore = select_bones({renamed.roots, renamed.chains, part.tip_length}, target.rest.size(),
                               "", target.skeleton(), found);
    return lacks_one || found.has_errors();
  };
  Rig strays;
  move_if(rig.strands, strays.strands, lacks_a_chain);
  move_if(rig.body_chains, strays.body_chains, lacks_a_chain);
  move_if(rig.cloths, strays.cloths,
          [&](const Cloth& cloth) { return std::ranges::any_of(cloth.bones, lacks); });

  std::set<std::string> lost;
  for (const Body& body : rig.bodies) {
    const Index bone = source.bone_named(body.bone);
    // A collider on a bone of the body can ride the one above instead.
    if (lacks(body.bone) &&
        (body.mass > 0.0F || source.is_swung[bone] || match.holder_of(source, bone) == no_index)) {
      lost.insert(body.name);
    }
  }
  spread_loss(rig, lost);
  move_if(rig.bodies, strays.bodies, [&](const Body& body) { return lost.contains(body.name); });
  return strays;
}

Diagnostics prune(Rig& rig, const std::shared_ptr<const Model>& model,
                  std::vector<std::string>& findings) {
  while (true) {
    forget_what_is_gone(rig);
    Diagnostics errors;
    for (const Diagnostic& found : compile(rig, model).diagnostics) {
      if (found.severity == Severity::error) {
        errors.add(found);
      }
    }
    const std::size_t said = findings.size();
    for_each_part_list([&](const char* key, auto list) {
      auto& parts = rig.*list;
      for (std::size_t index = parts.size(); index-- > 0;) {
        const auto error = std::ranges::find_if(errors, [&](const Diagnostic& each) {
          return each.path.starts_with(indexed(key, index));
        });
        if (error != errors.end()) {
          findings.push_back(fmt::format("Not carried: {} of the {}: {}.",
                                         in_quotes(parts[index].name), key, error->message));
          parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(index));
        }
      }
    });
    if (findings.size() == said) {
      return errors;
    }
  }
}

}  // namespace flounce::tailoring
