#include "assets/clips/expressions.hpp"

#include <algorithm>

#include "export/new_vrm.hpp"

namespace flounce::exporting {

GltfJson vrm_expressions(const ModelFile& source, const FigureFile& file) {
  const Model& model = *source.model;
  const std::map<std::string, Expression> known = expressions_in(source);
  GltfJson expressions;
  for (const auto& [node, morphs] : file.node_morphs) {
    for (std::size_t target = 0; target < morphs.size(); ++target) {
      const auto bind = [&, mesh = node](GltfJson& expression, float weight) {
        expression["morphTargetBinds"].push_back(
            {{"node", mesh}, {"index", target}, {"weight", weight}});
      };
      for (const char* preset : preset_expressions) {
        const auto found = known.find(preset);
        if (found == known.end() || !found->second.morph_weights.contains(morphs[target])) {
          continue;
        }
        bind(expressions["preset"][preset], found->second.morph_weights.at(morphs[target]));
        if (found->second.override_blink == ExpressionOverride::blend) {
          expressions["preset"][preset]["overrideBlink"] = "blend";
        }
      }
      // Face tracking asks for ARKit's morphs by name.
      const std::string& name = model.morphs[morphs[target]].name;
      if (!name.empty() && std::ranges::count(preset_expressions, name) == 0) {
        bind(expressions["custom"][name], 1.0F);
      }
    }
  }
  return expressions;
}

}  // namespace flounce::exporting
