#include <algorithm>

#include "assets/vrm/vrm_entry.hpp"

namespace flounce {
namespace {

/// Whatever else the meta says is a term, so that none is lost to a later version of VRM.
void add_terms(const GltfJson& meta, std::initializer_list<std::string_view> others,
               Licence& licence) {
  const auto text_of = [](const GltfJson& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  for (const auto& [name, value] : meta.items()) {
    if (std::ranges::count(others, name) == 0 && !value.empty() && !text_of(value).empty()) {
      licence.terms.push_back({name, text_of(value)});
    }
  }
}

Licence licence_of_version_1(const GltfJson& meta) {
  const std::string modification = lenient(meta, "modification", std::string("prohibited"));
  Licence licence{.title = lenient(meta, "name", std::string()),
                  .authors = lenient(meta, "authors", std::vector<std::string>()),
                  .forbids_changes = !modification.starts_with("allowModification"),
                  .forbids_sharing_changes = modification != "allowModificationRedistribution"};
  // What a file leaves out, it forbids.
  GltfJson terms = {{"avatarPermission", "onlyAuthor"},
                    {"allowAntisocialOrHateUsage", false},
                    {"allowExcessivelySexualUsage", false},
                    {"allowExcessivelyViolentUsage", false},
                    {"allowPoliticalOrReligiousUsage", false},
                    {"allowRedistribution", false},
                    {"commercialUsage", "personalNonProfit"},
                    {"creditNotation", "required"},
                    {"modification", "prohibited"}};
  terms.update(meta);
  add_terms(terms, {"name", "authors", "thumbnailImage"}, licence);
  return licence;
}

/// VRoid Hub puts its terms in the address of a licence.
Licence licence_of_version_0(const GltfJson& meta) {
  const auto text = [&](const char* key) { return lenient(meta, key, std::string()); };
  const std::string addresses = text("otherLicenseUrl") + text("otherPermissionUrl");
  const auto says = [&](std::string_view term) {
    return addresses.find(term) != std::string::npos;
  };
  Licence licence{.title = text("title"), .forbids_changes = says("modification=disallow")};
  licence.forbids_sharing_changes = licence.forbids_changes || says("redistribution=disallow") ||
                                    text("licenseName").ends_with("_ND") ||
                                    text("licenseName") == "Redistribution_Prohibited";
  if (!text("author").empty()) {
    licence.authors.push_back(text("author"));
  }
  add_terms(meta, {"title", "author", "texture"}, licence);
  return licence;
}

}  // namespace

Licence read_licence(const GltfJson& root) {
  Licence licence;
  if (const GltfJson& current = object_in(extension_in(root, "VRMC_vrm"), "meta");
      !current.empty()) {
    licence = licence_of_version_1(current);
  } else {
    licence = licence_of_version_0(object_in(extension_in(root, "VRM"), "meta"));
  }
  if (std::string copyright = lenient(object_in(root, "asset"), "copyright", std::string());
      !copyright.empty()) {
    licence.terms.push_back({"copyright", std::move(copyright)});
  }
  return licence;
}

}  // namespace flounce
