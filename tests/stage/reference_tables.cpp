#include "stage/reference_tables.hpp"

#include <cctype>
#include <set>

#include "fields/field_check.hpp"
#include "fields/field_json.hpp"

namespace flounce::testing {
namespace {

std::string code(const std::string& text) { return '`' + text + '`'; }

/// On one line. No default has a space in its text.
std::string code(const Json& json) {
  std::string text;
  for (const char letter : format_json(json)) {
    if (letter != ' ' && letter != '\n') {
      text += letter;
      text += letter == ',' || letter == ':' ? " " : "";
    }
  }
  return code(text);
}

std::string link_to(const FieldTable& table) {
  std::string anchor;
  for (const char letter : table.title) {
    anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
  }
  return '[' + table.title + "](#" + anchor + ')';
}

std::string with_range(const std::string& form, const FieldInfo& info) {
  if (info.range.max == 0.0 || info.key == "version") {
    return form;
  }
  return form + "; " + describe_range(info.range) + (info.unit.empty() ? "" : ' ' + info.unit);
}

std::string value_cell(const FieldRow& row) {
  if (!row.table) {
    return with_range(describe_form(row.info), row.info);
  }
  const Names& words = row.table->words;
  const std::string item = link_to(*row.table) + (words.empty() ? "" : ", " + one_of(words));
  if (row.info.kind == FieldKind::list) {
    return "up to " + shortest_text(row.info.range.max) + " of " + item;
  }
  const FieldRow* shorthand = row.table->find(row.table->shorthand);
  return shorthand != nullptr ? with_range(link_to(*row.table) + " or a number", shorthand->info)
                              : item;
}

std::string default_cell(const FieldRow& row, const void* defaults) {
  if (row.info.required) {
    return "required";
  }
  if (row.table) {
    if (row.info.kind == FieldKind::list || row.count(defaults) == 0) {
      return row.info.when_unset;
    }
    const Json own =
        fields_to_json(*row.table, row.item_defaults(defaults), row.table->defaults.get());
    return own.items.empty() ? row.info.when_unset : code(own);
  }
  const FieldValue value = row.get(defaults);
  const Json json = value_to_json(row.info, value);
  return json.text.empty() && json.items.empty() ? row.info.when_unset : code(json);
}

std::string meaning_cell(const FieldInfo& info) {
  std::string types;
  for (const std::string& type : info.types) {
    types += (types.empty() ? "" : ", ") + code(type);
  }
  return (types.empty() ? "" : types + ": ") + info.help;
}

class Page {
 public:
  std::string text;

  void add_section(const FieldTable& table) {
    if (!titles_.insert(table.title).second) {
      return;
    }
    text += "\n## " + table.title + "\n\n";
    std::string rows;
    std::string as_above;
    for (const FieldRow& row : table.rows) {
      // A chain's templates repeat the keys of a body and a constraint.
      const bool is_new = meanings_.insert(row.info.key + row.info.help).second;
      if (!is_new && table.title.ends_with("template")) {
        as_above += (as_above.empty() ? "" : ", ") + code(row.info.key);
      } else {
        rows += row_text(table, row);
      }
    }
    text += rows.empty() ? "" : "| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + rows;
    if (!as_above.empty()) {
      text += std::string(rows.empty() ? "" : "\n") +
              "As above, with each number free to vary along the chain: " + as_above + ".\n";
    }
    for (const FieldRow& row : table.rows) {
      if (row.table) {
        add_section(*row.table);
      }
    }
  }

 private:
  static std::string row_text(const FieldTable& table, const FieldRow& row) {
    // A shorthand's unit, range and default are those of the key that holds it.
    const bool inherits = row.info.key == table.shorthand;
    return "| " + code(row.info.key) + " | " + (inherits ? "a number" : value_cell(row)) + " | " +
           (inherits ? "the parameter's" : default_cell(row, table.defaults.get())) + " | " +
           meaning_cell(row.info) + " |\n";
  }

  std::set<std::string> titles_;
  std::set<std::string> meanings_;
};

}  // namespace

std::string reference_tables(const FieldTable& table) {
  Page page;
  page.add_section(table);
  return page.text;
}

}  // namespace flounce::testing
