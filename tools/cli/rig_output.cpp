#include "rig_output.hpp"

#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/outputs.hpp"

namespace flounce::cli {
namespace {

namespace fs = std::filesystem;

/// A rig is UTF-8 and reads a backslash as a slash, so some paths cannot be written in one.
bool leads_to_model(const std::string& text, const fs::path& rig_file, const fs::path& model) {
  const Result<RigFile> read = parse_rig(text);
  return read && is_same_file(resolve_path(settled(rig_file), read->rig.model), model);
}

Result<Output> open_output(const ModelFile& model, const RigOptions& options,
                           std::function<bool(const fs::path&)> is_the_same) {
  std::vector<fs::path> inputs = options.inputs;
  std::erase_if(inputs,
                [&](const fs::path& file) { return is_same_file(file, options.source_rig); });
  inputs.push_back(options.model);
  for (const Texture& texture : model.model->textures) {
    inputs.push_back(texture.file);
  }
  return Output::open(options.output, inputs,
                      {"the same rig", std::move(is_the_same), options.force});
}

Diagnostics write_text(const std::string& text, const ModelFile& model, const RigOptions& options) {
  const InterruptGuard guard;  // Outlives the unfinished file.
  const auto holds_it_already = [&](const fs::path& file) {
    std::error_code absent;
    return fs::file_size(file, absent) == text.size() && file_starts_with(file, text);
  };
  Result<Output> output = open_output(model, options, holds_it_already);
  if (!output) {
    return output.diagnostics;
  }
  output->write(text);
  return output->commit();
}

}  // namespace

std::string contents_of(const Rig& rig) {
  std::string text;
  const auto add = [&](std::size_t count, const char* one, const char* many = "") {
    if (count > 0) {
      text += (text.empty() ? "" : ", ") + counted(count, one, many);
    }
  };
  add(rig.bodies.size(), "body", "bodies");
  add(rig.constraints.size(), "constraint");
  add(rig.body_chains.size(), "body chain");
  add(rig.strands.size(), "strand");
  add(rig.tissues.size(), "tissue");
  add(rig.cloths.size(), "cloth");
  return text.empty() ? "no parts" : text;
}

std::ostream& print_findings(std::span<const std::string> findings, const RigOptions& options) {
  std::ostream& out = is_standard_output(options.output) ? std::cerr : std::cout;
  for (const std::string& finding : findings) {
    out << printable(finding) << '\n';
  }
  return out << std::flush;
}

Diagnostics about(const fs::path& file, Diagnostics found) {
  for (Diagnostic& diagnostic : found) {
    diagnostic.file = file.string();
  }
  return found;
}

Diagnostics check_rig_output(const ModelFile& model, const RigOptions& options) {
  const auto may_be_the_same = [&](const fs::path& file) {
    return !is_same_file(file, options.source_rig) && read_rig(file);
  };
  const InterruptGuard guard;
  return open_output(model, options, may_be_the_same).diagnostics;
}

ExitStatus save_rig(Rig rig, const ModelFile& model, const RigOptions& options) {
  const bool piped = is_standard_output(options.output);
  const fs::path rig_file = piped ? "-" : options.output;  // Piped, it is of the working folder.
  rig.model = path_from(rig_file, options.model);
  const std::string text = to_json(rig);

  Diagnostics found = compile(rig, model.model).diagnostics;
  if (!found.has_errors() && !leads_to_model(text, rig_file, options.model)) {
    found.error("", "a rig cannot name this path; rename it in UTF-8, with no backslash");
  }
  if (!print_diagnostics(about(options.model, found)) ||
      !print_diagnostics(write_text(text, model, options))) {
    return ExitStatus::failed;
  }
  if (!piped) {
    std::cout << printable(options.output.string()) << ": " << contents_of(rig) << '\n';
  }
  return ExitStatus::done;
}

}  // namespace flounce::cli
