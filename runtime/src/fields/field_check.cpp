#include "fields/field_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

/// Visits a FieldValue, and gives what is wrong with it or "".
class ValueCheck {
 public:
  explicit ValueCheck(const FieldInfo& info) : info_(info) {}

  std::string operator()(std::monostate) const { return info_.optional ? "" : wrong_form(); }

  std::string operator()(bool present) const {
    const bool fits =
        is(FieldKind::boolean) || (is(FieldKind::object) && (present || info_.optional));
    return fits ? "" : wrong_form();
  }

  std::string operator()(double number) const {
    const bool whole = is(FieldKind::integer) || is(FieldKind::count_or_points) || info_.whole;
    const bool fits = whole ? number == std::floor(number) : takes_one_number(info_.kind);
    return fits ? in_range({number}, info_.range) : wrong_form();
  }

  std::string operator()(const std::string& text) const {
    if (is(FieldKind::choice)) {
      return std::ranges::count(info_.choices, text) > 0
                 ? ""
                 : fmt::format("{}, not {}{}", wrong_form(), in_quotes(text),
                               did_you_mean(text, info_.choices));
    }
    if (is(FieldKind::json)) {
      const Result<Json> parsed = parse_json(text.empty() ? "0" : text, 1);
      return parsed ? "" : parsed.diagnostics[0].message;
    }
    if (!is(FieldKind::text)) {
      return wrong_form();
    }
    const auto is_control = [](char letter) { return letter >= 0 && letter < ' '; };
    if (info_.referent == Referent::file && std::ranges::any_of(text, is_control)) {
      return in_quotes(text) + R"( holds a control character; between folders write / or \\)";
    }
    return info_.required && text.empty() ? "is required, and must not be empty" : "";
  }

  std::string operator()(const Numbers& numbers) const {
    if (is(FieldKind::rotation) && numbers.size() == 4) {
      const double square =
          std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0);
      return square < 1e-12 ? "a quaternion of length 0 is no rotation; [0, 0, 0, 1] is no turn"
                            : in_range(numbers, info_.range);
    }
    const std::size_t size = is(FieldKind::rotation) ? 3 : arity(info_.kind);
    const bool fits = is(FieldKind::numbers) || is(FieldKind::profile)
                          ? !numbers.empty()
                          : size > 1 && numbers.size() == size;
    const auto is_fraction = [](double number) { return number != std::floor(number); };
    return fits && !(info_.whole && std::ranges::any_of(numbers, is_fraction))
               ? in_range(numbers, info_.range)
               : wrong_form();
  }

  std::string operator()(const Names&) const { return is(FieldKind::names) ? "" : wrong_form(); }

  std::string operator()(const std::vector<Names>&) const {
    return is(FieldKind::name_lists) ? "" : wrong_form();
  }

  std::string operator()(const std::vector<Numbers>& points) const {
    if (!is(FieldKind::points) && (!is(FieldKind::count_or_points) || points.empty())) {
      return wrong_form();
    }
    const Range range = is(FieldKind::points) ? info_.range : Range{-max_length, max_length};
    for (const Numbers& point : points) {
      if (std::string fault = point.size() == 3 ? in_range(point, range) : wrong_form();
          !fault.empty()) {
        return fault;
      }
    }
    return "";
  }

  std::string operator()(const std::map<std::string, Numbers>& named) const {
    if (!is(FieldKind::named_numbers) && !is(FieldKind::named_axes)) {
      return wrong_form();
    }
    for (const auto& [name, numbers] : named) {
      if (numbers.size() != 1 && (numbers.size() != 3 || !is(FieldKind::named_axes))) {
        return wrong_form();
      }
      if (const std::string fault = in_range(numbers, info_.range); !fault.empty()) {
        return fmt::format("{}: {}", in_quotes(name), fault);
      }
    }
    return "";
  }

  std::string operator()(const Along& along) const {
    if (!info_.may_vary || along.values.empty()) {
      return wrong_form();
    }
    for (const Numbers& value : along.values) {
      if (std::string fault = value.size() == 1 ? (*this)(value[0]) : (*this)(value);
          !fault.empty()) {
        return fault;
      }
    }
    return "";
  }

 private:
  [[nodiscard]] bool is(FieldKind kind) const { return info_.kind == kind; }
  [[nodiscard]] std::string wrong_form() const { return "expected " + describe_form(info_); }

  static std::string in_range(const Numbers& numbers, const Range& range) {
    for (const double number : numbers) {
      if (!std::isfinite(number)) {
        return "must be a finite number";
      }
      if (number < range.min || number > range.max || (range.excludes_min && number == range.min)) {
        return fmt::format("{} is out of range: {}", shortest_text(number), describe_range(range));
      }
    }
    return "";
  }

  const FieldInfo& info_;
};

std::string plain_form(const FieldInfo& info) {
  switch (info.kind) {
    case FieldKind::boolean:
      return "true or false";
    case FieldKind::integer:
      return "a whole number";
    case FieldKind::number:
      return "a number";
    case FieldKind::text:
      return "text";
    case FieldKind::choice:
      return one_of(info.choices);
    case FieldKind::vector:
      return "[x, y, z]";
    case FieldKind::axes:
      return "a number or [x, y, z]";
    case FieldKind::pair:
      return info.whole ? "a whole number or a list of two" : "a number or a list of two";
    case FieldKind::rotation:
      return "[x, y, z] in degrees or a quaternion [x, y, z, w]";
    case FieldKind::numbers:
      return "a list of one or more numbers";
    case FieldKind::profile:
      return "a number, or a list of them from root to tip";
    case FieldKind::names:
      return "a list of names";
    case FieldKind::name_lists:
      return "a list of lists of names";
    case FieldKind::points:
      return "a list of [x, y, z]";
    case FieldKind::count_or_points:
      return "a whole number or a list of one or more [x, y, z]";
    case FieldKind::named_numbers:
      return "an object with a number for each name";
    case FieldKind::named_axes:
      return "an object with a number or [x, y, z] for each name";
    case FieldKind::json:
      return "any JSON";
    case FieldKind::object:
      return "an object";
    case FieldKind::list:
      return "a list of objects";
  }
  return "";
}

void check_row(const FieldRow& row, const void* owner, Diagnostics& diagnostics) {
  const FieldInfo& info = row.info;
  const bool is_list = info.kind == FieldKind::list;
  const std::string fault =
      is_list ? check_length(info, row.count(owner)) : check_value(info, row.get(owner));
  if (!fault.empty()) {
    diagnostics.error(info.key, fault);
    return;
  }
  for (std::size_t i = 0; row.table && i < row.count(owner); ++i) {
    append_under(is_list ? indexed(info.key, i) : info.key,
                 check_fields(*row.table, row.item_of(owner, i)), diagnostics);
  }
}

bool is_same_field(const FieldRow& row, const void* first, const void* second) {
  if (!row.table) {
    return row.get(first) == row.get(second);
  }
  bool is_same = row.count(first) == row.count(second);
  for (std::size_t i = 0; is_same && i < row.count(first); ++i) {
    is_same = std::ranges::all_of(row.table->rows, [&](const FieldRow& inner) {
      return is_same_field(inner, row.item_of(first, i), row.item_of(second, i));
    });
  }
  return is_same;
}

}  // namespace

std::string one_of(const Names& words, const char* before_last) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += (i == 0 ? "" : i + 1 < words.size() ? ", " : before_last) + in_quotes(words[i]);
  }
  return text;
}

std::size_t arity(FieldKind kind) {
  switch (kind) {
    case FieldKind::number:
      return 1;
    case FieldKind::pair:
      return 2;
    case FieldKind::vector:
    case FieldKind::axes:
      return 3;
    default:
      return 0;
  }
}

bool takes_one_number(FieldKind kind) {
  return (arity(kind) > 0 && kind != FieldKind::vector) || kind == FieldKind::profile;
}

std::string describe_form(const FieldInfo& info) {
  return plain_form(info) + (info.may_vary ? R"(, or {"along": [..]} with one or more such)" : "");
}

std::string describe_range(const Range& range) {
  return range.excludes_min
             ? fmt::format("above {}, up to {}", shortest_text(range.min), shortest_text(range.max))
             : fmt::format("{} to {}", shortest_text(range.min), shortest_text(range.max));
}

std::string check_value(const FieldInfo& info, const FieldValue& value) {
  return std::visit(ValueCheck(info), value);
}

std::string check_length(const FieldInfo& info, std::size_t length) {
  if (static_cast<double>(length) <= info.range.max) {
    return "";
  }
  return fmt::format("{} are too many; the limit is {}", length, shortest_text(info.range.max));
}

Diagnostics check_fields(const FieldTable& table, const void* owner) {
  Diagnostics diagnostics;
  for (const FieldRow& row : table.rows) {
    if (table.fits_type(row, owner)) {
      check_row(row, owner, diagnostics);
    }
  }
  if (table.rules) {
    table.rules(owner, diagnostics);
  }
  return diagnostics;
}

Names changes_of_structure(const FieldTable& table, const void* old, const void* next) {
  Names paths;
  for (const FieldRow& row : table.rows) {
    if (row.is_structural) {
      if (!is_same_field(row, old, next)) {
        paths.push_back(row.info.key);
      }
    } else if (row.info.kind == FieldKind::object && !row.info.optional) {
      for (const std::string& path :
           changes_of_structure(*row.table, row.item_of(old), row.item_of(next))) {
        paths.push_back(join_path(row.info.key, path));
      }
    }
  }
  return paths;
}

}  // namespace flounce
