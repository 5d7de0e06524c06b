#include "fields/document.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "fields/field_check.hpp"
#include "fields/field_json.hpp"
#include "fields/field_reader.hpp"
#include "flounce/files.hpp"
#include "flounce/limits.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// What stops the whole file being read. A newer file's keys would each be reported for nothing.
Diagnostics check_root(const FieldTable& table, const Json& root) {
  Diagnostics diagnostics;
  const auto newest = std::get<double>(table.find("version")->get(table.defaults.get()));
  const Json* version = root.find("version");
  if (root.type != Json::Type::object) {
    diagnostics.add(
        {.line = root.line, .message = R"(expected an object, such as {"version": 1})"});
  } else if (version != nullptr && version->type == Json::Type::number &&
             version->as_number() >= newest + 1) {
    diagnostics.add(
        {.line = version->line,
         .path = "version",
         .message = newer_version_message(version->as_number(), static_cast<int>(newest))});
  }
  return diagnostics;
}

/// The limit of the list that the keys lead to, if the table knows it.
std::size_t most_items(const FieldTable& root, std::span<const std::string_view> keys) {
  const FieldTable* table = &root;
  const FieldRow* row = nullptr;
  for (const std::string_view key : keys) {
    row = table != nullptr ? table->find(key) : nullptr;
    table = row != nullptr ? row->table.get() : nullptr;
  }
  const bool is_limited = row != nullptr && row->info.kind == FieldKind::list &&
                          row->info.range.max < static_cast<double>(limits::json_values);
  return is_limited ? static_cast<std::size_t>(row->info.range.max) : SIZE_MAX;
}

}  // namespace

std::string newer_version_message(double version, int newest) {
  return fmt::format("version {} needs a newer Flounce; this one reads version {}",
                     to_text(version), newest);
}

Result<std::string> read_json_bytes(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  std::array<char, 16'384> block{};
  while (stream && bytes.size() <= limits::json_bytes) {
    stream.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.eof() && bytes.size() <= limits::json_bytes) {
    return {std::move(bytes)};
  }
  const std::string cause = bytes.size() > limits::json_bytes
                                ? json_too_large_message()
                                : "cannot be read: " + std::generic_category().message(errno);
  Result<std::string> failed;
  failed.diagnostics.add({.file = to_utf8(file), .message = cause});
  return failed;
}

Result<Document> parse_document(const FieldTable& table, std::string_view bytes,
                                const std::string& file_name, void* owner) {
  Document document;
  Result<Json> json =
      parse_loose_json(bytes, {.list_items = [&](auto keys) { return most_items(table, keys); }},
                       &document.had_comments);
  if (const Diagnostics fatal = json ? check_root(table, *json) : json.diagnostics;
      !fatal.empty()) {
    return {std::nullopt, in_file(fatal, file_name)};
  }
  const auto source = std::make_shared<SourceMapData>(SourceMapData{file_name, std::move(*json)});
  Diagnostics diagnostics = in_file(read_fields(table, *source, owner), file_name);
  // The user's own data may be large, and no diagnostic points into it.
  std::erase_if(source->root.items, [](const Json& member) { return member.key == "extras"; });
  document.source = SourceMap(source);
  document.source.report(check_fields(table, owner), diagnostics);
  return {std::move(document), std::move(diagnostics)};
}

std::string document_text(const FieldTable& table, const void* owner) {
  return format_json(fields_to_json(table, owner, table.defaults.get())) + '\n';
}

Diagnostics write_document(const FieldTable& table, const void* owner,
                           const std::filesystem::path& file) {
  if (const Diagnostics found = check_fields(table, owner); found.has_errors()) {
    return in_file(found, to_utf8(file));
  }
  Result<OutputFile> output = OutputFile::open(file);
  if (!output) {
    return output.diagnostics;
  }
  output->write(document_text(table, owner));
  return output->commit();
}

}  // namespace flounce
