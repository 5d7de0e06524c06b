#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "c_api/handles.hpp"
#include "flounce/host.hpp"
#include "flounce/rig_file.hpp"

namespace flounce::c_api {
namespace {

struct Kind {
  FlouncePartKind number;
  PartKind kind;
  const char* word;
};

constexpr std::array<Kind, 6> kinds{{{FLOUNCE_PART_BODY, PartKind::body, "body"},
                                     {FLOUNCE_PART_CONSTRAINT, PartKind::constraint, "constraint"},
                                     {FLOUNCE_PART_STRAND, PartKind::strand, "strand"},
                                     {FLOUNCE_PART_TISSUE, PartKind::tissue, "tissue"},
                                     {FLOUNCE_PART_CLOTH, PartKind::cloth, "cloth"},
                                     {FLOUNCE_PART_PROP, PartKind::prop, "prop"}}};

const Kind& kind_of(PartKind kind) { return *std::ranges::find(kinds, kind, &Kind::kind); }

const Kind& kind_of(FlouncePartKind number) {
  if (number == FLOUNCE_PART_NONE) {
    refuse(FLOUNCE_BAD_INDEX, "this needs one part, not the whole");
  }
  const auto found = std::ranges::find(kinds, number, &Kind::number);
  require_known(found != kinds.end(), "the part's kind", number);
  return *found;
}

/// Gives `visit` the span of a blueprint's parts of one kind.
template <typename Visit>
auto visit_parts(const Blueprint& blueprint, PartKind kind, const Visit& visit) {
  switch (kind) {
    case PartKind::body:
      return visit(blueprint.bodies());
    case PartKind::constraint:
      return visit(blueprint.constraints());
    case PartKind::strand:
      return visit(blueprint.strands());
    case PartKind::tissue:
      return visit(blueprint.tissues());
    case PartKind::cloth:
      return visit(blueprint.cloths());
    case PartKind::prop:
      break;
  }
  return visit(std::span<const Prop>());
}

void add_parts(const Blueprint& blueprint, const Kind& kind, std::vector<FlouncePartInfo>& list) {
  visit_parts(blueprint, kind.kind, [&](auto parts) {
    for (Index i = 0; i < parts.size(); ++i) {
      list.push_back({.bone = kind.kind == PartKind::body ? blueprint.bone_of(i) : no_index,
                      .part = {kind.number, i},
                      .name = parts[i].name.c_str()});
    }
  });
}

/// A blueprint's model takes its clips by the humanoid roles that the rig names.
FlounceBlueprint* new_blueprint(Result<Blueprint> compiled, FlounceModel model) {
  Blueprint blueprint = take(std::move(compiled));
  model.options.humanoid = blueprint.rig().humanoid;
  return new FlounceBlueprint{std::move(blueprint), std::move(model)};
}

void write_json(Rig rig, const Output<char>& output) {
  for (Body& body : rig.bodies) {
    body.shape.file.clear();  // The text stands alone.
  }
  const std::string json = to_json(rig);
  output.copy({json.c_str(), json.size() + 1});
}

const ClothMesh& cloth_mesh_of(const FlounceBlueprint* blueprint, Index cloth) {
  require_index(cloth, blueprint_of(blueprint).cloths().size(), "cloth");
  return blueprint->blueprint.cloth_mesh(cloth);
}

}  // namespace

FlouncePart to_c_part(Part part) {
  return part.index == no_index ? flounce_whole
                                : FlouncePart{kind_of(part.kind).number, part.index};
}

Part existing_part(const Blueprint& blueprint, FlouncePart part) {
  const Kind& kind = kind_of(part.kind);
  if (kind.kind == PartKind::prop) {
    refuse(FLOUNCE_BAD_INDEX, "this needs a part of the rig, not a prop");
  }
  require_index(part.index,
                visit_parts(blueprint, kind.kind, [](auto parts) { return parts.size(); }),
                kind.word);
  return {kind.kind, part.index};
}

std::string describe(const Character& character, Part part) {
  return fmt::format("the {} {}", kind_of(part.kind).word, in_quotes(character.name_of(part)));
}

}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_blueprint_compile_file(const FlounceModel* model, const char* rig_file,
                                             FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    const FlounceModel& source = need(model, "model");
    const std::filesystem::path file = path_of(&need(rig_file, "rig_file"));
    made = new_blueprint(compile_rig_file(file, source.model), source);
  });
}

FlounceStatus flounce_blueprint_compile_text(const FlounceModel* model, const char* text,
                                             size_t length, const char* rig_file,
                                             FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    const FlounceModel& source = need(model, "model");
    const std::string_view json(&need(text, "text"), length);
    made = new_blueprint(compile_rig_text(json, source.model, path_of_text(rig_file)), source);
  });
}

FlounceStatus flounce_blueprint_compile_embedded(const FlounceModel* model,
                                                 FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    const FlounceModel& source = need(model, "model");
    Result<Blueprint> compiled =
        compile(source.file ? source.file->embedded_rig : Rig(), source.model);
    if (source.file) {
      compiled.diagnostics.append(source.file->import_warnings);
    }
    made = new FlounceBlueprint{take(std::move(compiled)), source};
  });
}

FlounceStatus flounce_blueprint_extend(const FlounceBlueprint* base, const char* text,
                                       size_t length, const char* rig_file,
                                       FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    const FlounceBlueprint& source = need(base, "base");
    const std::string_view json(&need(text, "text"), length);
    made = new_blueprint(extend_blueprint(source.blueprint, json, path_of_text(rig_file)),
                         source.model);
  });
}

FlounceStatus flounce_blueprint_get_rig(const FlounceBlueprint* blueprint, char* json,
                                        size_t capacity, size_t* count) {
  return call(__func__,
              [&] { write_json(blueprint_of(blueprint).rig(), {json, capacity, count}); });
}

FlounceStatus flounce_model_get_embedded_rig(const FlounceModel* model, char* json, size_t capacity,
                                             size_t* count) {
  return call(__func__, [&] {
    write_json(need(model, "model").file ? model->file->embedded_rig : Rig(),
               {json, capacity, count});
  });
}

void flounce_blueprint_destroy(FlounceBlueprint* blueprint) { delete blueprint; }

FlounceStatus flounce_blueprint_get_model(const FlounceBlueprint* blueprint,
                                          const FlounceModel** model) {
  return call(__func__, [&] { need(model, "model") = &need(blueprint, "blueprint").model; });
}

FlounceStatus flounce_blueprint_get_parts(const FlounceBlueprint* blueprint, FlouncePartKind kind,
                                          FlouncePartInfo* parts, size_t capacity, size_t* count) {
  return call(__func__, [&] {
    std::vector<FlouncePartInfo> list;
    for (const Kind& each :
         kind == FLOUNCE_PART_NONE ? std::span<const Kind>(kinds) : std::span(&kind_of(kind), 1)) {
      add_parts(blueprint_of(blueprint), each, list);
    }
    Output{parts, capacity, count}.convert(list, std::identity());
  });
}

FlounceStatus flounce_blueprint_find_part(const FlounceBlueprint* blueprint, FlouncePartKind kind,
                                          const char* name, FlouncePart* part) {
  return call(__func__, [&] {
    const Blueprint& compiled = blueprint_of(blueprint);
    FlouncePart& found = need(part, "part");
    const Kind& sought = kind_of(kind);
    if (const std::optional<Index> index = compiled.find(sought.kind, &need(name, "name"))) {
      found = {kind, *index};
      return;
    }
    std::vector<std::string> names;
    visit_parts(compiled, sought.kind, [&](auto parts) {
      for (const auto& each : parts) {
        names.push_back(each.name);
      }
    });
    refuse(FLOUNCE_NOT_FOUND,
           fmt::format("no {} {}{}", sought.word, in_quotes(name), did_you_mean(name, names)));
  });
}

FlounceStatus flounce_blueprint_get_soft_meshes(const FlounceBlueprint* blueprint, uint32_t* meshes,
                                                size_t capacity, size_t* count) {
  return call(__func__,
              [&] { Output{meshes, capacity, count}.copy(blueprint_of(blueprint).soft_meshes()); });
}

FlounceStatus flounce_blueprint_get_soft_vertices(const FlounceBlueprint* blueprint, uint32_t mesh,
                                                  uint32_t* vertices, size_t capacity,
                                                  size_t* count) {
  return call(__func__, [&] {
    const Blueprint& self = blueprint_of(blueprint);
    require_index(mesh, self.model().meshes.size(), "mesh");
    Output{vertices, capacity, count}.copy(self.soft_vertices(mesh));
  });
}

FlounceStatus flounce_blueprint_get_cloth_mesh(const FlounceBlueprint* blueprint, uint32_t cloth,
                                               FlounceClothMesh* mesh) {
  return call(__func__, [&] {
    const ClothMesh& source = cloth_mesh_of(blueprint, cloth);
    write_struct({.vertex_count = static_cast<Index>(source.rest_positions.size()),
                  .rest_positions = twins(source.rest_positions).data(),
                  .uvs = twins(source.uvs).data(),
                  .colors = twins(source.colors).data(),
                  .pinned = source.pinned.data(),
                  .pinned_count = source.pinned.size()},
                 mesh, "mesh");
  });
}

FlounceStatus flounce_blueprint_get_cloth_pieces(const FlounceBlueprint* blueprint, uint32_t cloth,
                                                 FlounceClothPiece* pieces, size_t capacity,
                                                 size_t* count) {
  return call(__func__, [&] {
    Output{pieces, capacity, count}.convert(
        cloth_mesh_of(blueprint, cloth).pieces, [](const ClothPiece& piece) {
          return FlounceClothPiece{.mesh = piece.mesh,
                                   .first_vertex = piece.first_vertex,
                                   .vertex_count = piece.vertex_count,
                                   .triangles = twins(piece.triangles).data(),
                                   .triangle_count = piece.triangles.size()};
        });
  });
}
