#include "flounce/export.hpp"

#include "c_api/job.hpp"
#include "flounce/autorig.hpp"
#include "flounce/fit.hpp"

namespace flounce::c_api {

/// Points at texts that must outlive it.
struct TextList {
  std::vector<const char*> pointers;

  explicit TextList(std::span<const std::string> texts) : pointers(texts.size()) {
    std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
  }
};

}  // namespace flounce::c_api

struct FlounceFittedRig {
  std::string text;
  std::vector<std::string> findings;
  flounce::c_api::TextList finding_list{findings};
};

struct FlounceVrm {
  flounce::ExportedVrm exported;
  std::vector<std::filesystem::path> inputs;
  std::vector<flounce::c_api::TextList> lost_parts;  ///< For each loss.
};

namespace flounce::c_api {
namespace {

// Those that are inline are not emitted in a build without assets, which never calls them.

inline FlounceFittedRig* new_fitted_rig(const Job& job, const ModelFile& model, AutoRig start,
                                        FlounceFitFlags flags, FitOptions options) {
  constexpr FlounceFitFlags all = FLOUNCE_FIT_FOR_VRM | FLOUNCE_FIT_NO_CLOTH | FLOUNCE_FIT_UNTRIED;
  require_known((flags & ~all) == 0, "flags", flags);
  options.ground = options.is_starter ? std::nullopt : ground_of(model);
  options.cloth = (flags & FLOUNCE_FIT_NO_CLOTH) == 0;
  options.for_vrm = (flags & FLOUNCE_FIT_FOR_VRM) != 0;
  options.searches = (flags & FLOUNCE_FIT_UNTRIED) == 0;
  options.parallel_for = job.parallel_for();
  const FittedRig fitted = take_finished(
      fit_rig(model, start.rig, job.clips(model, start.rig), options, job.progress()));
  std::ranges::move(describe(fitted), std::back_inserter(start.findings));
  return new FlounceFittedRig{to_json(fitted.rig), std::move(start.findings)};
}

ExportOptions to_export_options(const FlounceExportOptions& given) {
  require_known(given.flags == 0, "flags", given.flags);
  ExportOptions options{.licence = {.title = or_empty(given.title)}};
  for (const char* author : need(given.authors, given.author_count, "authors")) {
    options.licence.authors.emplace_back(&need(author, "an author"));
  }
  for (const FlounceTerm& term : need(given.terms, given.term_count, "terms")) {
    options.licence.terms.push_back(
        {&need(term.name, "a term's name"), &need(term.value, "a term's value")});
  }
  for (const char* folder :
       need(given.allowed_folders, given.allowed_folder_count, "allowed_folders")) {
    options.allowed_folders.push_back(path_of(&need(folder, "an allowed folder")));
  }
  return options;
}

inline FlounceVrm* new_vrm(const Job& job, ExportOptions options) {
  const Avatar avatar = job.avatar();
  const Rig& rig = avatar.rig_file.rig;
  options.clips = job.clips(*avatar.model_file, rig);
  options.ground = ground_of(*avatar.model_file);
  options.parallel_for = job.parallel_for();
  const std::optional<MemoryFile>& memory = job.memory();
  auto vrm = std::make_unique<FlounceVrm>(
      FlounceVrm{take_finished(memory ? export_vrm(*memory, rig, options, job.progress())
                                      : export_vrm(avatar, options, job.progress())),
                 {avatar.model_path, avatar.rig_path}});
  for (const VrmLoss& loss : vrm->exported.losses) {
    vrm->lost_parts.emplace_back(loss.parts);
  }
  return vrm.release();
}

FlounceDeviation to_c_deviation(const Deviation& of) { return {of.mean, of.worst, of.swing}; }

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_autorig(const FlounceJob* job, [[maybe_unused]] FlounceFitFlags flags,
                              FlounceFittedRig** rig) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceFittedRig*& made = new_handle(rig, "rig");
    const Job given(job);
    require_assets();
    if constexpr (has_assets) {
      const Rig start = given.given_rig().rig;
      const ModelFile model = given.load(start);
      const AutoRig starter = autorig(model, start);
      made = new_fitted_rig(
          given, starter.rig.model_scale == start.model_scale ? model : given.load(starter.rig),
          starter, flags, {.is_starter = true, .generations = starter_generations});
    }
  });
}

FlounceStatus flounce_fit(const FlounceJob* job, [[maybe_unused]] FlounceFitFlags flags,
                          FlounceFittedRig** rig) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceFittedRig*& made = new_handle(rig, "rig");
    const Job given(job);
    require_assets();
    if constexpr (has_assets) {
      const Avatar avatar = given.avatar();
      made = new_fitted_rig(given, *avatar.model_file, {avatar.rig_file.rig}, flags, {});
    }
  });
}

void flounce_fitted_rig_destroy(FlounceFittedRig* rig) { delete rig; }

FlounceStatus flounce_fitted_rig_get_info(const FlounceFittedRig* rig, FlounceFittedRigInfo* info) {
  return call(__func__, [&] {
    const FlounceFittedRig& self = need(rig, "rig");
    write_struct({.finding_count = static_cast<std::uint32_t>(self.findings.size()),
                  .text = self.text.c_str(),
                  .length = self.text.size(),
                  .findings = self.finding_list.pointers.data()},
                 info, "info");
  });
}

FlounceStatus flounce_vrm_export(const FlounceJob* job, const FlounceExportOptions* options,
                                 FlounceVrm** vrm) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceVrm*& made = new_handle(vrm, "vrm");
    const ExportOptions wanted = to_export_options(read_struct(options, "options"));
    const Job given(job);
    require_assets();
    if constexpr (has_assets) {
      made = new_vrm(given, wanted);
    }
  });
}

void flounce_vrm_destroy(FlounceVrm* vrm) { delete vrm; }

FlounceStatus flounce_vrm_get_info(const FlounceVrm* vrm, FlounceVrmInfo* info) {
  return call(__func__, [&] {
    const ExportedVrm& self = need(vrm, "vrm").exported;
    write_struct({.version = self.version == "1.0" ? 1U : 0U,
                  .bytes = self.bytes.data(),
                  .byte_count = self.bytes.size(),
                  .spring_count = self.springs,
                  .collider_count = self.colliders,
                  .deviation = to_c_deviation(self.deviation)},
                 info, "info");
  });
}

FlounceStatus flounce_vrm_get_losses(const FlounceVrm* vrm, FlounceVrmLoss* losses, size_t capacity,
                                     size_t* count) {
  return call(__func__, [&] {
    const FlounceVrm& self = need(vrm, "vrm");
    Output{losses, capacity, count}.fill(self.lost_parts.size(), [&](std::size_t loss) {
      const std::vector<const char*>& parts = self.lost_parts[loss].pointers;
      return FlounceVrmLoss{.part_count = static_cast<std::uint32_t>(parts.size()),
                            .what = self.exported.losses[loss].what.c_str(),
                            .parts = parts.data()};
    });
  });
}

FlounceStatus flounce_vrm_get_parts(const FlounceVrm* vrm, FlouncePartDeviation* parts,
                                    size_t capacity, size_t* count) {
  return call(__func__, [&] {
    Output{parts, capacity, count}.convert(
        need(vrm, "vrm").exported.parts, [](const PartDeviation& own) {
          return FlouncePartDeviation{.kind = to_c_part(own.part).kind,
                                      .name = own.name.c_str(),
                                      .deviation = to_c_deviation(own.deviation)};
        });
  });
}

FlounceStatus flounce_vrm_write(const FlounceVrm* vrm, const char* file,
                                [[maybe_unused]] bool force) {
  return call(__func__, [&] {
    const FlounceVrm& self = need(vrm, "vrm");
    const std::filesystem::path path = path_of(&need(file, "file"));
    if constexpr (has_assets) {
      require_no_errors(check_export_path(path, self.inputs, force));
    }
    OutputFile output = take(OutputFile::open(path));
    output.write(self.exported.bytes);
    require_no_errors(output.commit());
  });
}
