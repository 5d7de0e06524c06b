#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace flounce {

/// The text in double quotes, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The shortest of up to six digits, whatever the locale.
[[nodiscard]] std::string to_text(double number);

/// The number that the whole text spells, whatever the locale. One too large is infinite.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The double with the float's shortest digits: 0.05F gives 0.05. It narrows to the same float.
[[nodiscard]] double widen(float number);

/// `list[index]`, for a JSON path.
[[nodiscard]] std::string indexed(std::string_view list, std::size_t index);

/// These change only ASCII letters, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);

/// The text with U+FFFD in place of any bytes that are not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

}  // namespace flounce
