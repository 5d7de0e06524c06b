#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bake/terms.hpp"
#include "export/new_vrm.hpp"

namespace flounce::exporting {
namespace {

struct MetaField {
  std::string name;
  /// What it may be, with the strictest first; or none, for any text.
  std::vector<GltfJson> choices;
};

std::vector<MetaField> meta_fields() {
  return {{"avatarPermission", {"onlyAuthor", "onlySeparatelyLicensedPerson", "everyone"}},
          {"commercialUsage", {"personalNonProfit", "personalProfit", "corporation"}},
          {"creditNotation", {"required", "unnecessary"}},
          {"modification", {"prohibited", "allowModification", "allowModificationRedistribution"}},
          {"allowRedistribution", {false, true}},
          {"allowAntisocialOrHateUsage", {false, true}},
          {"allowExcessivelySexualUsage", {false, true}},
          {"allowExcessivelyViolentUsage", {false, true}},
          {"allowPoliticalOrReligiousUsage", {false, true}},
          {"contactInformation"},
          {"copyrightInformation"},
          {"otherLicenseUrl"},
          {"references"},
          {"thirdPartyLicenses"},
          {"version"}};
}

void set_term(const Licence::Term& term, std::span<const MetaField> fields, GltfJson& meta,
              Diagnostics& diagnostics) {
  const auto field = std::ranges::find(fields, term.name, &MetaField::name);
  std::vector<std::string> words;
  if (field == fields.end()) {
    std::ranges::transform(fields, std::back_inserter(words), &MetaField::name);
    const std::string hint = did_you_mean(term.name, words);
    diagnostics.error(
        "terms",
        fmt::format("VRM has no term {}{}", in_quotes(term.name),
                    hint.empty() ? fmt::format("; it has {}", fmt::join(words, ", ")) : hint));
    return;
  }
  for (const GltfJson& choice : field->choices) {
    words.push_back(choice.is_string() ? choice.get<std::string>() : choice.dump());
  }
  if (const auto chosen = std::ranges::find(words, term.value); chosen != words.end()) {
    meta[term.name] = field->choices[chosen - words.begin()];
  } else if (!words.empty()) {
    diagnostics.error("terms", fmt::format("{} must be one of {}, not {}", term.name,
                                           fmt::join(words, ", "), in_quotes(term.value)));
  } else if (term.name == "references") {
    meta[term.name].push_back(valid_utf8(term.value));
  } else {
    meta[term.name] = valid_utf8(term.value);
  }
}

}  // namespace

GltfJson vrm_meta(const Licence& given, const Licence& own, const std::filesystem::path& model,
                  Diagnostics& diagnostics) {
  GltfJson meta = {{"name", "Avatar"}, {"licenseUrl", "https://vrm.dev/licenses/1.0/"}};
  for (const std::string& title : {to_utf8(model.stem()), own.title, given.title}) {
    if (!title.empty()) {
      meta["name"] = valid_utf8(title);
    }
  }
  for (const std::string& author : given.authors) {
    if (author.find_first_not_of(" \t") != std::string::npos) {
      meta["authors"].push_back(valid_utf8(author));
    }
  }
  if (!meta.contains("authors")) {
    diagnostics.error("authors", "the model is not yet a VRM, and one must name its author");
  }
  const std::vector<MetaField> fields = meta_fields();
  for (const MetaField& field : fields) {
    if (!field.choices.empty()) {
      meta[field.name] = field.choices.front();
    }
  }
  for (const Licence::Term& term : given.terms) {
    set_term(term, fields, meta, diagnostics);
  }
  // The model's own terms still bind whoever gets the VRM.
  if (const std::string notice = copyright_of(own); !notice.empty()) {
    const std::string others = meta.value("thirdPartyLicenses", "");
    meta["thirdPartyLicenses"] = others.empty() ? notice : others + "\n\n" + notice;
  }
  return meta;
}

}  // namespace flounce::exporting
