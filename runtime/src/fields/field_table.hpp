#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "fields/field_codec.hpp"

// Each field of a file format is one row of a table. Reading, writing, checking, the JSON Schema,
// the reference page and FieldView all walk these rows. An `owner` is the struct that a table
// describes, with its type erased.
namespace flounce {

/// The furthest that a rig places anything, and its largest size; m.
inline constexpr double max_length = 1e4;

struct FieldRow {
  FieldInfo info;

  /// The key that this one may be given in place of, or empty. If this value is refused, that key
  /// is not then reported as missing.
  std::string alternative;
  /// A blueprint is built on it, so it cannot change while a character runs.
  bool is_structural = false;

  /// For every kind but lists. `set` takes only values that check_value has passed.
  std::function<FieldValue(const void* owner)> get;
  std::function<void(void* owner, const FieldValue& value)> set;

  /// For objects and lists. An object is a list of one item, or of none while it is unset.
  std::shared_ptr<const FieldTable> table;
  std::function<std::size_t(const void* owner)> count;
  std::function<void(void* owner, std::size_t count)> resize;
  std::function<void*(void* owner, std::size_t index)> item;
  std::function<void(void* owner, std::size_t index)> erase;  ///< For lists.

  [[nodiscard]] const void* item_of(const void* owner, std::size_t index = 0) const;
  /// What an item's fields are when a file leaves them out, given the same for the owner.
  [[nodiscard]] const void* item_defaults(const void* owner_defaults) const;

  /// \name These fill in `info`, and chain.
  /// \{
  FieldRow& unit(const char* unit);
  FieldRow& range(double min, double max);
  FieldRow& within(double magnitude) { return range(-magnitude, magnitude); }
  FieldRow& positive(double max);
  FieldRow& kind(FieldKind kind);
  FieldRow& names(Referent referent);
  FieldRow& only(Names types);
  FieldRow& replaced_by(const char* key);
  FieldRow& when_unset(const char* words);
  FieldRow& required();
  /// \}

  FieldRow& in_place_of(const char* key) {
    alternative = key;
    return *this;
  }

  FieldRow& structural() {
    is_structural = true;
    return *this;
  }
};

struct FieldTable {
  std::string title;  ///< Of its section in the reference.
  std::vector<FieldRow> rows;
  std::shared_ptr<const void> defaults;  ///< A new owner.
  /// Checks the rules between fields, with paths from the owner.
  std::function<void(const void* owner, Diagnostics& diagnostics)> rules;
  /// As much of `rules` as JSON Schema can say: schemas that must all hold, with commas between.
  std::string schema_rules;
  /// The key that a bare number stands for, or empty.
  std::string shorthand;
  /// Words that each stand for a whole owner. An object in their place starts from `defaults`.
  Names words;
  /// Sets the owner to one of `words`, or to `defaults` for any other text.
  std::function<void(void* owner, std::string_view word)> set_word;
  /// The word that the owner equals, or empty.
  std::function<std::string(const void* owner)> word_of;

  [[nodiscard]] const FieldRow* find(std::string_view key) const;
  [[nodiscard]] Names keys() const;
  /// Whether the owner's `type` uses the row.
  [[nodiscard]] bool fits_type(const FieldRow& row, const void* owner) const;
  /// Whether another of the owner's fields is set in its place.
  [[nodiscard]] bool is_replaced(const FieldRow& row, const void* owner) const;
};

/// `path.key`, or whichever of them is not empty.
[[nodiscard]] std::string join_path(std::string_view path, std::string_view key);

/// Appends `found` with `path` before each of its paths.
void append_under(std::string_view path, const Diagnostics& found, Diagnostics& diagnostics);

template <typename Owner>
[[nodiscard]] FieldTable table_of(const char* title, std::vector<FieldRow> rows,
                                  void (*rules)(const Owner&, Diagnostics&) = nullptr,
                                  const std::string& schema_rules = "") {
  FieldTable table{title, std::move(rows), std::make_shared<const Owner>()};
  table.schema_rules = schema_rules;
  if (rules != nullptr) {
    table.rules = [rules](const void* owner, Diagnostics& diagnostics) {
      rules(*static_cast<const Owner*>(owner), diagnostics);
    };
  }
  return table;
}

/// Lets a file give one of these words in place of the table's object.
template <typename Owner>
void add_words(FieldTable& table, const std::vector<std::pair<std::string, Owner>>& words) {
  using Word = std::pair<std::string, Owner>;
  for (const Word& word : words) {
    table.words.push_back(word.first);
  }
  table.set_word = [words](void* owner, std::string_view word) {
    const auto found = std::ranges::find(words, word, &Word::first);
    *static_cast<Owner*>(owner) = found != words.end() ? found->second : Owner{};
  };
  table.word_of = [words](const void* owner) {
    const auto found = std::ranges::find(words, *static_cast<const Owner*>(owner), &Word::second);
    return found != words.end() ? found->first : std::string();
  };
}

template <typename Member>
inline constexpr bool is_optional = false;
template <typename Member>
inline constexpr bool is_optional<std::optional<Member>> = true;

/// A row with its words filled in and no way yet to reach a member.
[[nodiscard]] FieldRow bare_row(const char* key, FieldKind kind, bool optional, const char* help);

/// An object that is always there, whose table describes the same owner as the row's own.
[[nodiscard]] FieldRow section(const char* key, FieldTable table, const char* help);

/// Turns an enum's row from numbers to words, given in the enum's order.
[[nodiscard]] FieldRow choice(FieldRow row, Names words);

template <typename Owner, typename Member>
[[nodiscard]] FieldRow field(const char* key, Member Owner::* member, const char* help) {
  FieldRow row = bare_row(key, Codec<Member>::kind, is_optional<Member>, help);
  row.get = [member](const void* owner) -> FieldValue {
    return Codec<Member>::encode(static_cast<const Owner*>(owner)->*member);
  };
  row.set = [member](void* owner, const FieldValue& value) {
    static_cast<Owner*>(owner)->*member = Codec<Member>::decode(value);
  };
  return row;
}

template <typename Owner, typename Member>
[[nodiscard]] FieldRow object(const char* key, Member Owner::* member, FieldTable table,
                              const char* help) {
  FieldRow row = section(key, std::move(table), help);
  if constexpr (is_optional<Member>) {
    row.info.optional = true;
    row.count = [member](const void* owner) -> std::size_t {
      return (static_cast<const Owner*>(owner)->*member).has_value();
    };
    row.resize = [member](void* owner, std::size_t count) {
      Member& value = static_cast<Owner*>(owner)->*member;
      value = count > 0 ? value.value_or(typename Member::value_type{}) : Member{};
    };
    row.item = [member](void* owner, std::size_t) -> void* {
      Member& value = static_cast<Owner*>(owner)->*member;
      return value ? &*value : nullptr;
    };
    row.get = [count = row.count](const void* owner) { return FieldValue(count(owner) > 0); };
    row.set = [resize = row.resize](void* owner, const FieldValue& value) {
      resize(owner, value == FieldValue(true) ? 1 : 0);
    };
  } else {
    row.item = [member](void* owner, std::size_t) -> void* {
      return &(static_cast<Owner*>(owner)->*member);
    };
  }
  return row;
}

/// A list of objects, no longer than `limit`.
template <typename Owner, typename Item>
[[nodiscard]] FieldRow list(const char* key, std::vector<Item> Owner::* member, FieldTable table,
                            std::size_t limit, const char* help) {
  FieldRow row = bare_row(key, FieldKind::list, false, help).range(0, static_cast<double>(limit));
  row.table = std::make_shared<const FieldTable>(std::move(table));
  row.count = [member](const void* owner) {
    return (static_cast<const Owner*>(owner)->*member).size();
  };
  row.resize = [member](void* owner, std::size_t count) {
    (static_cast<Owner*>(owner)->*member).resize(count);
  };
  row.item = [member](void* owner, std::size_t index) -> void* {
    return &(static_cast<Owner*>(owner)->*member)[index];
  };
  row.erase = [member](void* owner, std::size_t index) {
    std::vector<Item>& items = static_cast<Owner*>(owner)->*member;
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  };
  return row;
}

}  // namespace flounce
