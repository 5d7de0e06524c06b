#include "flounce/export.hpp"

#include "bake/terms.hpp"
#include "export/destination.hpp"
#include "export/new_vrm.hpp"
#include "io/glb_json.hpp"

namespace flounce {
namespace {

/// A VRM that has all its data inside it keeps those bytes as they are.
void keep_own_buffer(FigureFile& file) {
  if (!file.original || file.original->buffers().size() != 1) {
    return;
  }
  const GltfJson& root = file.original->root();
  const auto has_uri = [](const GltfJson& entry) { return entry.contains("uri"); };
  if (!has_uri(root["buffers"][0]) && std::ranges::none_of(list_in(root, "images"), has_uri)) {
    file.glb = {};
    file.glb.root = root;
    const std::string_view chunk = file.original->buffers()[0].bytes;
    const auto length = lenient(root["buffers"][0], "byteLength", chunk.size());
    file.glb.add_bytes(word_aligned(length) == chunk.size() ? chunk.substr(0, length) : chunk);
  }
}

struct ExportJob {
  const ModelFile& source;
  const Rig& rig;
  const SideFiles& files;
  std::function<std::string()> read_model;
  const AllowedFolders& folders;
  const ExportOptions& options;

  /// The quick steps come first, so that a mistake is told at once.
  [[nodiscard]] std::optional<ExportedVrm> run(const Progress& progress,
                                               Diagnostics& diagnostics) const {
    fitting::Losses losses;
    FigureFile file =
        source.format == gltf_format
            ? copy_original_file({files, read_model()}, source, {}, folders, diagnostics)
            : make_new_file(source, {}, folders, diagnostics);
    const bool converts = !is_vrm(file.glb.root);
    const Humanoid roles = converts ? exporting::vrm_roles(source, rig, diagnostics) : Humanoid();
    GltfJson meta;
    if (converts) {
      meta = exporting::vrm_meta(options.licence, source.licence, files.owner(), diagnostics);
    } else {
      keep_own_buffer(file);
    }
    warn_of_licence(converts, diagnostics);
    std::optional<VrmRig> springs =
        diagnostics.has_errors() ? std::nullopt : find_springs(progress, diagnostics);
    if (!springs) {
      return std::nullopt;
    }
    std::optional<FrozenPose> frozen;
    if (converts) {
      const Result<Blueprint> blueprint = compile(rig, source.model);
      frozen = exporting::make_vrm({source, roles, rig.humanoid, *blueprint, file, losses},
                                   std::move(meta));
    }
    const SpringCounts counts = write_springs(file, springs->rig, source.model, frozen);
    exporting::mark_as_exported(file.glb);
    std::ranges::move(losses.list, std::back_inserter(springs->losses));
    return ExportedVrm{
        std::move(*springs), file.glb.finish(), is_vrm_0(file.glb.root) ? "0.x" : "1.0", converts,
        counts.springs,      counts.colliders};
  }

  void warn_of_licence(bool converts, Diagnostics& diagnostics) const {
    const Licence& given = options.licence;
    warn_of_terms(source.licence, "an export", diagnostics);
    if (converts && !source.licence.terms.empty()) {
      diagnostics.warning("",
                          "it has terms of its own, which go into the VRM beside yours; `flounce "
                          "inspect` shows them");
    } else if (!converts &&
               !(given.title.empty() && given.authors.empty() && given.terms.empty())) {
      diagnostics.warning("", "it is a VRM already, and keeps its own title, authors and terms");
    }
  }

  [[nodiscard]] std::optional<VrmRig> find_springs(const Progress& progress,
                                                   Diagnostics& diagnostics) const {
    Result<VrmRig> springs =
        rig_for_vrm(source, rig, options.clips ? *options.clips : trial_clips(source, rig),
                    {.solver = options.solver,
                     .ground = options.ground,
                     .keeps_limits = true,
                     .parallel_for = options.parallel_for},
                    progress);
    diagnostics.append(springs.diagnostics);
    return std::move(springs.value);
  }

  /// `found` is what was found before.
  [[nodiscard]] Result<ExportedVrm> result(const Progress& progress, Diagnostics found) const {
    if (found.has_errors()) {
      return {std::nullopt, found};
    }
    auto made = reading<std::optional<ExportedVrm>>(
        files.owner(), [&](Diagnostics& diagnostics) { return run(progress, diagnostics); });
    found.append(made.diagnostics);
    return {std::move(made.value).value_or(std::nullopt), found};
  }
};

}  // namespace

Result<ExportedVrm> export_vrm(const Avatar& avatar, const ExportOptions& options,
                               const Progress& progress) {
  Diagnostics found;
  if (avatar.undressed) {
    found.error("", "outfits are not written into a VRM; export the character without them");
    return {std::nullopt, found};
  }
  check_allowed_folders(options.allowed_folders, found);
  check_side_files(avatar.model_path, avatar.model_file->side_files, options.allowed_folders,
                   found);
  return ExportJob{*avatar.model_file,
                   avatar.rig_file.rig,
                   SideFiles(avatar.model_path),
                   [&] { return read_bytes(avatar.model_path); },
                   AllowedFolders(avatar.model_path, options.allowed_folders),
                   options}
      .result(progress, found);
}

Result<ExportedVrm> export_vrm(const MemoryFile& model, const std::optional<Rig>& rig,
                               const ExportOptions& options, const Progress& progress) {
  Result<ModelFile> source =
      load_model_from_memory(model, {.model_scale = rig ? rig->model_scale : std::nullopt});
  if (!source) {
    return {std::nullopt, source.diagnostics};
  }
  if (!rig) {
    source.diagnostics.append(in_file(source->import_warnings, model.name));
  }
  return ExportJob{*source,
                   rig ? *rig : source->embedded_rig,
                   SideFiles(model),
                   [&] { return std::string(as_text(model.bytes)); },
                   AllowedFolders({}, {}),
                   options}
      .result(progress, source.diagnostics);
}

}  // namespace flounce
