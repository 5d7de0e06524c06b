#pragma once

#include <filesystem>

#include "fields/field_table.hpp"
#include "flounce/source_map.hpp"
#include "io/json.hpp"

// What rig files and scene files have in common: a versioned JSON object that a table describes.
namespace flounce {

struct Document {
  bool had_comments = false;
  SourceMap source;
};

/// A file's bytes, if there are no more than the limit for JSON.
[[nodiscard]] Result<std::string> read_json_bytes(const std::filesystem::path& file);

/// Reads into a new `owner`, whose `version` is the newest that can be read, and checks it.
[[nodiscard]] Result<Document> parse_document(const FieldTable& table, std::string_view bytes,
                                              const std::string& file_name, void* owner);

[[nodiscard]] std::string document_text(const FieldTable& table, const void* owner);

[[nodiscard]] Diagnostics write_document(const FieldTable& table, const void* owner,
                                         const std::filesystem::path& file);

/// The error for a `version` above the newest that this library reads.
[[nodiscard]] std::string newer_version_message(double version, int newest);

/// Parses a RigFile or a SceneFile, whose first member is the value that the table describes.
template <typename File, typename Value>
[[nodiscard]] Result<File> parse_file(const FieldTable& table, std::string_view bytes,
                                      const std::string& file_name) {
  Value value;
  Result<Document> document = parse_document(table, bytes, file_name, &value);
  if (!document.value) {
    return {std::nullopt, std::move(document.diagnostics)};
  }
  return {File{std::move(value), document->had_comments, document->source},
          std::move(document.diagnostics)};
}

}  // namespace flounce
