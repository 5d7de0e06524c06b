// Tests each rig of a scene, and puts the findings at their files and lines.
#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "fit/progress.hpp"
#include "flounce/stress.hpp"
#include "outfits/dressed_model.hpp"
#include "rig/part_lists.hpp"
#include "stress/clipping_check.hpp"

namespace flounce {
namespace stress {
namespace {

/// One role for each pairing of a rig and a clip.
std::vector<const Role*> distinct_roles(const LoadedScene& scene) {
  std::set<std::pair<const Avatar*, const Clip*>> seen;
  std::vector<const Role*> roles;
  for (const Role& role : scene.roles) {
    if (seen.emplace(role.avatar.get(), role.clip.get()).second) {
      roles.push_back(&role);
    }
  }
  return roles;
}

std::optional<std::vector<StressFinding>> stress_role(const LoadedScene& scene, const Role& role,
                                                      const StressProgress& progress,
                                                      const ParallelFor& parallel_for) {
  const Avatar& avatar = *role.avatar;
  auto findings = stress_rig(avatar.rig_file.rig, avatar.blueprint, {scene.solver, role.clip},
                             fitting::progress_between(progress, 0.0, 0.5));
  if (!findings) {
    return std::nullopt;
  }
  const auto clipping = check_clipping(
      avatar, role.clip ? Clips{role.clip} : trial_clips(*avatar.model_file, avatar.rig_file.rig),
      {.solver = scene.solver, .parallel_for = parallel_for},
      fitting::progress_between(progress, 0.5, 1.0));
  if (!clipping || !progress(1.0)) {
    return std::nullopt;
  }
  findings->insert(findings->end(), clipping->begin(), clipping->end());
  return findings;
}

/// Where a dressed rig has the parts of one of its outfits, which are named `OUTFIT:PART` there.
PartOrigins origins_in(const Rig& dressed, const std::string& outfit, const Rig& own) {
  const auto name_of = [](const auto& part) -> const std::string& {
    if constexpr (requires { part.b; }) {
      return part.name.empty() ? part.b : part.name;
    } else {
      return part.name;
    }
  };
  PartOrigins origins;
  for_each_part_list([&](const char* key, auto list) {
    const auto& parts = dressed.*list;
    auto from = parts.begin();  // They keep their order.
    for (std::size_t index = 0; index < (own.*list).size(); ++index) {
      const std::string name = tailoring::in_outfit(outfit, name_of((own.*list)[index]));
      if (const auto found = std::ranges::find(from, parts.end(), name, name_of);
          found != parts.end()) {
        origins[indexed(key, found - parts.begin())] = indexed(key, index);
        from = found + 1;
      }
    }
  });
  return origins;
}

/// In the order of their lines. `file` stands in for a rig that was not read from JSON.
Diagnostics located(Diagnostics warnings, const SourceMap& source,
                    const std::filesystem::path& file) {
  source.locate(warnings);
  for (Diagnostic& each : warnings) {
    each.file = each.file.empty() ? to_utf8(file) : each.file;
  }
  std::ranges::stable_sort(warnings, {}, &Diagnostic::line);
  return warnings;
}

/// Each is in the file that has the part: the avatar's own rig, or an outfit's.
Diagnostics as_warnings(const std::vector<StressFinding>& findings, const Avatar& avatar) {
  Diagnostics own;
  for (const StressFinding& finding : findings) {
    own.warning(finding.path, finding.message);
  }
  Diagnostics in_outfits;
  const std::span worn = avatar.blueprint.outfits();
  for (std::size_t index = 0; index < std::min(worn.size(), avatar.outfits.size()); ++index) {
    const Outfit& outfit = avatar.outfits[index];
    const PartOrigins origins = origins_in(avatar.rig_file.rig, worn[index].name, outfit.rig);
    in_outfits.append(located(take_diagnostics_of(origins, own), outfit.source, outfit.model_path));
  }
  Diagnostics warnings = located(std::move(own), avatar.rig_file.source,
                                 avatar.rig_path.empty() ? avatar.model_path : avatar.rig_path);
  warnings.append(in_outfits);
  return warnings;
}

}  // namespace
}  // namespace stress

std::optional<Diagnostics> stress_scene(const LoadedScene& scene, const StressProgress& progress,
                                        const ParallelFor& parallel_for) {
  const std::vector<const Role*> roles = stress::distinct_roles(scene);
  Diagnostics all;
  std::set<std::tuple<const Avatar*, StressFault, PartKind, Index, std::string>> reported;
  for (std::size_t done = 0; done < roles.size(); ++done) {
    const Avatar& avatar = *roles[done]->avatar;
    auto findings = stress::stress_role(
        scene, *roles[done], fitting::progress_of_step(progress, done, roles.size()), parallel_for);
    if (!findings) {
      return std::nullopt;
    }
    // The same rig with another clip shows its faults again.
    std::erase_if(*findings, [&](const StressFinding& finding) {
      const Part part = finding.part;
      return !reported.emplace(&avatar, finding.fault, part.kind, part.index, finding.path).second;
    });
    all.append(stress::as_warnings(*findings, avatar));
  }
  return all;
}

}  // namespace flounce
