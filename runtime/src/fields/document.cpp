#include "fields/document.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "fields/field_json.hpp"
#include "fields/field_reader.hpp"
#include "flounce/files.hpp"
#include "flounce/limits.hpp"

namespace flounce {
namespace {

std::string too_large_message() {
  return "larger than the limit of " + std::to_string(limits::json_bytes >> 20U) + " MB of JSON";
}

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

Diagnostics in_file(Diagnostics diagnostics, const std::string& file_name) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = file_name;
  }
  return diagnostics;
}

Result<std::string> strict_text(std::string_view bytes, bool& had_comments) {
  Result<std::string> text;
  if (bytes.size() > limits::json_bytes) {
    text.diagnostics.error("", too_large_message());
  } else {
    text = decode_text(bytes);
  }
  if (text) {
    had_comments = blank_comments(*text);
  }
  return text;
}

/// The row that the steps' keys lead to, or null.
const FieldRow* row_at(const FieldTable& root, const std::vector<JsonStep>& steps) {
  const FieldTable* table = &root;
  const FieldRow* row = nullptr;
  for (const JsonStep& step : steps) {
    if (!step.in_list) {
      row = table != nullptr ? table->find(step.key) : nullptr;
      table = row != nullptr ? row->table.get() : nullptr;
    }
  }
  return row;
}

std::string path_of(const std::vector<JsonStep>& steps) {
  std::string path;
  for (const JsonStep& step : steps) {
    path = step.in_list ? indexed(path, step.index) : join_path(path, step.key);
  }
  return path;
}

/// Refuses a list that is far over its limit without first building its tree, which takes seconds.
Result<Json> parse_within_limits(const FieldTable& table, std::string_view text) {
  const JsonExtent extent = measure_json(text, limits::json_values);
  for (const LongJsonList& list : extent.long_lists) {
    const FieldRow* row = row_at(table, list.steps);
    if (row == nullptr || row->info.kind != FieldKind::list) {
      continue;
    }
    if (std::string cause = check_length(row->info, list.items); !cause.empty()) {
      Result<Json> refused;
      refused.diagnostics.add({.line = line_at(text, list.steps.back().key.data() - text.data()),
                               .path = path_of(list.steps),
                               .message = std::move(cause)});
      return refused;
    }
  }
  return parse_json(text);
}

}  // namespace

std::string newer_version_message(double version, int newest) {
  return "version " + to_text(version) + " needs a newer Flounce; this one reads version " +
         std::to_string(newest);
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
                                ? too_large_message()
                                : "cannot be read: " + std::generic_category().message(errno);
  Result<std::string> failed;
  failed.diagnostics.add({.file = to_utf8(file), .message = cause});
  return failed;
}

Result<Json> parse_loose_json(std::string_view bytes, bool& had_comments) {
  const Result<std::string> text = strict_text(bytes, had_comments);
  return text ? parse_json(*text) : Result<Json>{std::nullopt, text.diagnostics};
}

Result<Document> parse_document(const FieldTable& table, std::string_view bytes,
                                const std::string& file_name, void* owner) {
  Document document;
  const Result<std::string> text = strict_text(bytes, document.had_comments);
  Result<Json> json =
      text ? parse_within_limits(table, *text) : Result<Json>{std::nullopt, text.diagnostics};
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
