#include "fields/field_reader.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "fields/field_json.hpp"

namespace flounce {
namespace {

/// More than anyone reads. It bounds the work on a file that is not what it was taken for.
constexpr std::size_t most_mistakes = 1000;

std::string listed(const Names& words) { return fmt::format("{}", fmt::join(words, ", ")); }

/// Such as `, not the text "1,5"`, where that helps to see the mistake.
std::string instead(const Json& json) {
  constexpr std::size_t longest = 40;
  if (json.type == Json::Type::string && json.text.size() <= longest) {
    return ", not the text " + in_quotes(json.text);
  }
  return json.type == Json::Type::null ? ", not null; leave the key out for its default" : "";
}

class FieldReader {
 public:
  explicit FieldReader(std::set<std::string, std::less<>>& unread) : unread_(unread) {}

  void read_object(const FieldTable& table, const Json& json, void* owner,
                   const std::string& path) {
    if (json.type == Json::Type::number && !table.shorthand.empty()) {
      read_value(*table.find(table.shorthand), json, owner, path);
      return;
    }
    if (!table.words.empty()) {
      table.set_word(owner, json.text);
      if (json.type != Json::Type::object) {
        check_word(table, json, path);
        return;
      }
    }
    if (json.type != Json::Type::object) {
      const char* expected = table.shorthand.empty() ? "an object" : "a number or an object";
      refuse(json, path, std::string("expected ") + expected + instead(json));
      return;
    }
    for (const Json* member : first_of_each_key(json, path)) {
      if (const FieldRow* row = table.find(member->key)) {
        read_row(*row, *member, owner, join_path(path, member->key));
      } else if (!full()) {
        read_unknown_key(table, json, *member, owner, path);
      }
    }
    for (const FieldRow& row : table.rows) {
      check_presence(table, row, json, owner, path);
    }
  }

  Diagnostics take_diagnostics() {
    if (full()) {
      diagnostics_.error("", fmt::format("stopped after {} mistakes", most_mistakes));
    }
    return std::move(diagnostics_);
  }

 private:
  [[nodiscard]] bool full() const { return mistakes_ >= most_mistakes; }

  void note(Severity severity, const Json& json, const std::string& path, std::string message) {
    if (!full()) {
      diagnostics_.add({severity, "", json.line, path, std::move(message)});
      mistakes_ += severity == Severity::error ? 1 : 0;
    }
  }

  void refuse(const Json& json, const std::string& path, std::string message) {
    note(Severity::error, json, path, std::move(message));
    unread_.insert(path);
  }

  void check_word(const FieldTable& table, const Json& json, const std::string& path) {
    if (json.type != Json::Type::string || std::ranges::count(table.words, json.text) == 0) {
      refuse(
          json, path,
          fmt::format("expected an object, {}{}{}", one_of(table.words), instead(json),
                      json.type == Json::Type::string ? did_you_mean(json.text, table.words) : ""));
    }
  }

  std::vector<const Json*> first_of_each_key(const Json& object, const std::string& path) {
    std::vector<const Json*> members;
    std::unordered_map<std::string_view, int> lines;
    for (const Json& member : object.items) {
      if (const auto [first, is_new] = lines.emplace(member.key, member.line); is_new) {
        members.push_back(&member);
      } else {
        note(Severity::error, member, join_path(path, member.key),
             fmt::format("repeated key {}; it is also on line {}", in_quotes(member.key),
                         first->second));
      }
    }
    return members;
  }

  void read_row(const FieldRow& row, const Json& json, void* owner, const std::string& path) {
    if (row.info.kind == FieldKind::list) {
      read_list(row, json, owner, path);
    } else if (row.table) {
      row.resize(owner, 1);
      read_object(*row.table, json, row.item(owner, 0), path);
    } else {
      read_value(row, json, owner, path);
    }
  }

  void read_list(const FieldRow& row, const Json& json, void* owner, const std::string& path) {
    const std::string fault =
        json.type == Json::Type::array
            ? check_length(row.info, json.items.size())
            : fmt::format("expected {}{}", describe_form(row.info), instead(json));
    if (!fault.empty()) {
      refuse(json, path, fault);
      return;
    }
    row.resize(owner, json.items.size());
    for (std::size_t i = 0; i < json.items.size(); ++i) {
      if (full()) {
        row.resize(owner, i);
        break;
      }
      read_object(*row.table, json.items[i], row.item(owner, i), indexed(path, i));
    }
  }

  void read_value(const FieldRow& row, const Json& json, void* owner, const std::string& path) {
    const FieldInfo& info = row.info;
    if (json.type == Json::Type::object && info.kind != FieldKind::json) {
      first_of_each_key(json, path);
    }
    const std::optional<FieldValue> value = value_from_json(info, json);
    const std::string wrong_form = "expected " + describe_form(info);
    const std::string fault = value ? check_value(info, *value) : wrong_form;
    if (value && fault.empty()) {
      row.set(owner, *value);
    } else {
      refuse(json, path, fault + (fault == wrong_form ? instead(json) : ""));
    }
  }

  void read_unknown_key(const FieldTable& table, const Json& object, const Json& member,
                        void* owner, const std::string& path) {
    const std::string member_path = join_path(path, member.key);
    const Names keys = table.keys();
    const std::string hint = did_you_mean(member.key, keys);
    refuse(member, member_path,
           fmt::format("unknown key {}{}", in_quotes(member.key),
                       hint.empty() ? "; the keys here are " + listed(keys) : hint));

    // Reading it as the key that was meant spares the errors that only follow from this one.
    for (const FieldRow& row : table.rows) {
      if (hint.ends_with(in_quotes(row.info.key) + '?') && object.find(row.info.key) == nullptr) {
        const std::string meant_path = join_path(path, row.info.key);
        FieldReader(unread_).read_row(row, member, owner, meant_path);
        unread_.insert(meant_path);
      }
    }
  }

  /// Reports a required key that is missing, and a key that is given but would have no effect.
  void check_presence(const FieldTable& table, const FieldRow& row, const Json& object,
                      const void* owner, const std::string& path) {
    const FieldInfo& info = row.info;
    const Json* member = object.find(info.key);
    if (!row.alternative.empty() && object.find(row.alternative) == nullptr &&
        unread_.contains(join_path(path, info.key))) {
      unread_.insert(join_path(path, row.alternative));
    }
    if (member == nullptr) {
      if (info.required && !unread_.contains(join_path(path, info.key))) {
        refuse(object, join_path(path, info.key),
               fmt::format("the key {} is required", in_quotes(info.key)));
      }
    } else if (!table.fits_type(row, owner) && !unread_.contains(join_path(path, "type"))) {
      const auto type = std::get<std::string>(table.find("type")->get(owner));
      refuse(*member, join_path(path, info.key),
             fmt::format("is not a key of the type {}; it belongs to {}", in_quotes(type),
                         listed(info.types)));
    } else if (table.is_replaced(row, owner)) {
      note(Severity::warning, *member, join_path(path, info.key),
           fmt::format("is not used, because {} is given", in_quotes(info.replaced_by)));
    }
  }

  std::set<std::string, std::less<>>& unread_;
  Diagnostics diagnostics_;
  std::size_t mistakes_ = 0;
};

}  // namespace

Diagnostics read_fields(const FieldTable& table, SourceMapData& source, void* owner) {
  FieldReader reader(source.unread);
  reader.read_object(table, source.root, owner, "");
  return reader.take_diagnostics();
}

}  // namespace flounce
