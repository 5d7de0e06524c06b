#include "assets/fbx/fbx_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// A property is its name, three words on its type, and its values.
std::span<const FbxValue> values_of(const FbxObject& object, std::string_view property) {
  for (const FbxRecord* holder : {&object.record, &object.defaults}) {
    for (const FbxRecord& entry : (*holder)["Properties70"].records) {
      if (entry.values.size() > 4 && entry.value().text == property) {
        return std::span(entry.values).subspan(4);
      }
    }
  }
  return {};
}

/// Text has `Model::name`, and binary `name\0\1Model`.
std::string name_of(const FbxRecord& object, bool is_binary) {
  std::string name(object.value(1).text);
  if (is_binary) {
    return valid_utf8(name.substr(0, name.find('\0')));
  }
  if (const std::size_t colons = name.find("::"); colons != std::string::npos) {
    name.erase(0, colons + 2);
  }
  for (std::size_t at = 0; (at = name.find("&quot;", at)) != std::string::npos;) {
    name.erase(at, 5)[at] = '"';
  }
  return valid_utf8(name);
}

}  // namespace

std::vector<const FbxObject*> FbxObject::sources(std::string_view type,
                                                 std::string_view kind) const {
  std::vector<const FbxObject*> found;
  for (const auto& [source, property] : links) {
    if (property.empty() && source->record.name == type &&
        (kind.empty() || source->record.value(2).text == kind)) {
      found.push_back(source);
    }
  }
  return found;
}

double FbxObject::number(std::string_view property, double fallback) const {
  const std::span values = values_of(*this, property);
  return !values.empty() && std::isfinite(values[0].number) ? values[0].number : fallback;
}

glm::dvec3 FbxObject::vector(std::string_view property, double fallback) const {
  const std::span values = values_of(*this, property);
  glm::dvec3 result(fallback);
  for (int axis = 0; axis < 3 && values.size() >= 3; ++axis) {
    result[axis] = std::isfinite(values[axis].number) ? values[axis].number : fallback;
  }
  return result;
}

std::string_view FbxObject::text(std::string_view property) const {
  const std::span values = values_of(*this, property);
  return values.empty() ? "" : values[0].text;
}

FbxDocument::FbxDocument(std::string_view bytes)
    : is_binary_(is_binary_fbx(bytes)),
      text_(is_binary_ ? "" : decode_text(bytes)),
      root_(read_fbx_records(is_binary_ ? bytes : text_)),
      left_(most_vectors / 10 + 8 * bytes.size()) {
  if (header().name.empty()) {
    throw BadFile("this is not FBX: it has no FBXHeaderExtension");
  }
  if (version() < 7000) {
    throw BadFile(
        fmt::format("this is FBX version {}, and 7000 is the oldest that is read; "
                    "export it as FBX 2011 or later",
                    version()));
  }
  std::map<std::string_view, const FbxRecord*> templates;
  for (const FbxRecord& type : root_["Definitions"].records) {
    templates.try_emplace(type.value().text, &type["PropertyTemplate"]);
  }
  static const FbxRecord none;
  objects_.emplace(0, FbxObject{root_["GlobalSettings"], none});
  for (const FbxRecord& record : root_["Objects"].records) {
    const FbxRecord& defaults = *templates.try_emplace(record.name, &none).first->second;
    const auto [entry, is_new] = objects_.emplace(
        record.value().whole, FbxObject{record, defaults, name_of(record, is_binary_)});
    if (is_new) {
      in_order_.push_back(&entry->second);
    }
  }
  // A connection is its kind, a source's id, a target's, and for "OP" the target's property.
  for (const FbxRecord& connection : root_["Connections"].records) {
    const auto source = objects_.find(connection.value(1).whole);
    const auto target = objects_.find(connection.value(2).whole);
    if (connection.value().text.starts_with('O') && source != objects_.end() &&
        target != objects_.end()) {
      target->second.links.push_back({&source->second, connection.value(3).text});
    }
  }
}

double FbxDocument::ticks_per_second() const {
  const FbxRecord& time_code = header()["OtherFlags"]["TCDefinition"];
  constexpr int legacy = 127;
  return time_code.values.empty() || time_code.value().whole == legacy ? 46'186'158'000.0
                                                                       : 141'120'000.0;
}

std::vector<const FbxObject*> FbxDocument::all(std::string_view type) const {
  std::vector<const FbxObject*> found;
  std::ranges::copy_if(in_order_, std::back_inserter(found),
                       [&](const FbxObject* object) { return object->record.name == type; });
  return found;
}

void FbxDocument::spend(std::size_t count) {
  if (count > left_) {
    throw BadFile("its meshes or curves repeat the same data too often");
  }
  left_ -= count;
}

}  // namespace flounce
