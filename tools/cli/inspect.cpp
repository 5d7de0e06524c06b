#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <sstream>

#include "cli_support/console.hpp"
#include "commands.hpp"
#include "json_output.hpp"
#include "rig_output.hpp"

namespace flounce::cli {
namespace {

/// To a tenth of a millimetre, which also clears away a minus zero.
std::string metres(float length) { return rounded(std::round(length * 1e4) / 1e4 + 0.0); }

void print_bones(const Model& model, const std::vector<std::string>& names) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  std::vector<std::vector<Index>> children(model.bones.size());
  std::vector<std::pair<Index, std::size_t>> waiting;  // Bones and their depths; the next is last.
  for (auto bone = static_cast<Index>(model.bones.size()); bone-- > 0;) {
    if (const Index parent = model.bones[bone].parent; parent != no_index) {
      children[parent].push_back(bone);
    } else {
      waiting.emplace_back(bone, 1);
    }
  }
  std::cout << '\n' << counted(model.bones.size(), "bone") << ", at rest in the model's axes (m)\n";
  while (!waiting.empty()) {
    const auto [bone, depth] = waiting.back();
    waiting.pop_back();
    constexpr std::size_t deepest_indent = 40;
    const glm::vec3 place = matrices[bone][3];
    std::cout << std::string(2 * std::min(depth, deepest_indent), ' ') << printable(names[bone])
              << "  [" << metres(place.x) << ", " << metres(place.y) << ", " << metres(place.z)
              << "]\n";
    for (const Index child : children[bone]) {
      waiting.emplace_back(child, depth + 1);
    }
  }
}

void print_meshes(const Model& model, const std::vector<std::string>& names) {
  std::cout << '\n' << counted(model.meshes.size(), "mesh", "meshes") << '\n';
  for (const Mesh& mesh : model.meshes) {
    std::cout << "  " << printable(mesh.name) << ": "
              << counted(mesh.positions.size(), "vertex", "vertices") << ", "
              << counted(mesh.triangles.size(), "triangle") << ", moved by "
              << counted(mesh.skin.size(), "bone");
    if (mesh.node != no_index) {
      std::cout << "; node " << printable(names[mesh.node]);
    }
    if (mesh.material != no_index && !model.materials[mesh.material].name.empty()) {
      std::cout << "; material " << printable(model.materials[mesh.material].name);
    }
    std::cout << '\n';
  }
}

void print_physics(const ModelFile& file) {
  std::cout << "Embedded physics: "
            << (file.embedded_physics.empty()
                    ? "none"
                    : fmt::format("{} ({})", file.embedded_physics, contents_of(file.embedded_rig)))
            << '\n';
  for (const Diagnostic& loss : file.import_warnings) {
    std::cout << "  " << to_string(Diagnostic{.path = loss.path, .message = loss.message}) << '\n';
  }
}

void print_licence(const Licence& licence) {
  if (!licence.title.empty()) {
    std::cout << "Title: " << printable(licence.title) << '\n';
  }
  for (const std::string& author : licence.authors) {
    std::cout << "Author: " << printable(author) << '\n';
  }
  if (!licence.terms.empty()) {
    std::cout << "Terms:\n";
  }
  for (const auto& [name, value] : licence.terms) {
    std::cout << "  " << printable(name) << ':';
    std::istringstream lines(value);
    const char* gap = value.find('\n') == std::string::npos ? " " : "\n    ";
    for (std::string line; std::getline(lines, line);) {
      std::cout << gap << printable(line.substr(0, line.find_last_not_of('\r') + 1));
    }
    std::cout << '\n';
  }
  if (licence.forbids_changes || licence.forbids_sharing_changes) {
    std::cout << "  They forbid " << (licence.forbids_changes ? "making" : "sharing")
              << " a changed copy.\n";
  }
}

void print_humanoid(const ModelFile& file, const std::vector<std::string>& names) {
  if (!file.humanoid.empty()) {
    std::cout << '\n' << counted(file.humanoid.size(), "humanoid role") << '\n';
  }
  for (const auto& [role, bone] : file.humanoid) {
    std::cout << "  " << printable(role) << ": " << printable(names[bone]) << '\n';
  }
}

void print_model(const ModelFile& file) {
  const Model& model = *file.model;
  std::cout << "Format: " << printable(file.format) << "\nUnits: " << rounded(file.metres_per_unit)
            << " m each, " << file.up_axis << " up\n";
  print_licence(file.licence);
  print_physics(file);
  const std::vector<std::string> names = unique_bone_names(model);
  print_bones(model, names);
  print_humanoid(file, names);
  print_meshes(model, names);
  std::cout << '\n' << counted(model.morphs.size(), "morph") << '\n';
  for (const Morph& morph : model.morphs) {
    std::cout << "  " << printable(morph.name) << '\n';
  }
  std::cout << '\n' << counted(file.clips.size(), "clip") << '\n';
  for (const Clip& clip : file.clips) {
    std::cout << "  " << printable(clip.name) << ": " << rounded(clip.duration) << " s\n";
  }
}

}  // namespace

ExitStatus inspect(const InspectOptions& options) {
  const Result<ModelFile> file = load_model(options.model);
  if (!print_diagnostics(file.diagnostics)) {
    return ExitStatus::failed;
  }
  if (options.json) {
    std::cout << model_json(*file);
  } else {
    print_model(*file);
  }
  return ExitStatus::done;
}

}  // namespace flounce::cli
