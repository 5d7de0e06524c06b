#include "stage/trace_difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "fields/field_json.hpp"

namespace flounce {
namespace {

// These turn every difference into a distance, so that one tolerance serves.
constexpr double lever = 0.1;        ///< m.
constexpr double moment = 1.0 / 60;  ///< s.

double metres_per_unit(std::string_view key) {
  return key == "linearVelocity" ? moment : key == "angularVelocity" ? moment * lever : 1.0;
}

glm::dquat to_turn(const Numbers& numbers) {
  const glm::dvec3 xyz(numbers[0], numbers[1], numbers[2]);
  return numbers.size() == 4 ? glm::normalize(glm::dquat(numbers[3], xyz))
                             : glm::dquat(glm::radians(xyz));
}

/// The furthest apart that two rotations put a point on the lever: 2·lever·sin(angle / 2).
double turn_distance(const Numbers& a, const Numbers& b) {
  // For unit quaternions |p − q|·|p + q| is 2·sin(angle / 2), and is exactly 0 for equal ones.
  const glm::dquat p = to_turn(a);
  const glm::dquat q = to_turn(b);
  return lever * glm::length(p + -q) * glm::length(p + q);
}

class Comparison {
 public:
  FrameDifference difference;

  /// `key` is the nearest key above the values, which says what they are.
  void compare(const Json& expected, const Json& actual, std::string_view key,
               const std::string& path) {
    if (actual.type == Json::Type::object) {
      compare_objects(expected, actual, path);
    } else if (actual.type != Json::Type::array) {
      return;  // Frame, time and a soft joint's live values are not distances.
    } else if (!actual.items.empty() && actual.items[0].items.empty() &&
               actual.items[0].type != Json::Type::object) {
      compare_vectors(expected, actual, key, path);
    } else {
      compare_lists(expected, actual, key, path);
    }
  }

 private:
  void compare_objects(const Json& expected, const Json& actual, const std::string& path) {
    if (expected.type != Json::Type::object) {
      mismatch(path, "expected an object");
      return;
    }
    for (std::size_t i = 0; i < expected.items.size() && !full(); ++i) {
      const Json& wanted = expected.items[i];
      const bool same_place = i < actual.items.size() && actual.items[i].key == wanted.key;
      if (const Json* found = same_place ? &actual.items[i] : actual.find(wanted.key)) {
        // Particles lie straight under a name of the user's, which could be "rotation".
        compare(wanted, *found, path == "particles" ? "position" : wanted.key,
                join_path(path, wanted.key));
      } else {
        Names keys;
        std::ranges::transform(actual.items, std::back_inserter(keys), &Json::key);
        mismatch(join_path(path, wanted.key),
                 fmt::format("the run has no {}{}", in_quotes(wanted.key),
                             did_you_mean(wanted.key, keys)));
      }
    }
  }

  void compare_lists(const Json& expected, const Json& actual, std::string_view key,
                     const std::string& path) {
    const std::size_t count = expected.items.size();
    if (expected.type != Json::Type::array) {
      mismatch(path, "expected a list");
    } else if (count > actual.items.size() ||
               (count < actual.items.size() && path != "characters")) {
      mismatch(path, fmt::format("has {} entries, but the run has {}", count, actual.items.size()));
    } else {
      for (std::size_t i = 0; i < count && !full(); ++i) {
        compare(expected.items[i], actual.items[i], key, indexed(path, i));
      }
    }
  }

  void compare_vectors(const Json& expected, const Json& actual, std::string_view key,
                       const std::string& path) {
    constexpr double any = std::numeric_limits<double>::max();
    const bool is_turn = key == "rotation";
    const FieldInfo info{.kind = is_turn ? FieldKind::rotation : FieldKind::vector,
                         .range = {-any, any}};
    const FieldValue wanted = value_from_json(info, expected).value_or(FieldValue());
    const FieldValue found = value_from_json(info, actual).value_or(FieldValue());
    if (std::string fault = check_value(info, wanted); !fault.empty()) {
      mismatch(path, std::move(fault));
    } else if (!check_value(info, found).empty()) {
      mismatch(path, "the run's value is not finite");
    } else if (key != "triangles") {
      const auto& a = std::get<Numbers>(wanted);
      const auto& b = std::get<Numbers>(found);
      note(path, is_turn ? turn_distance(a, b)
                         : metres_per_unit(key) *
                               std::hypot(std::hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]));
    } else if (wanted != found) {
      mismatch(path, "the run's triangle has other vertices");
    }
  }

  void note(const std::string& path, double distance) {
    // Against overflow: a distance that is not a number must not pass for a small one.
    distance = std::isnan(distance) ? std::numeric_limits<double>::infinity() : distance;
    if (difference.values++ == 0 || distance > difference.worst) {
      difference.worst = distance;
      difference.worst_path = path;
    }
  }

  void mismatch(const std::string& path, std::string message) {
    difference.mismatches.error(path, std::move(message));
  }

  [[nodiscard]] bool full() const {
    constexpr std::size_t most_mismatches = 20;
    return difference.mismatches.size() >= most_mismatches;
  }
};

}  // namespace

FrameDifference frame_difference(const Json& expected, const Json& actual) {
  Comparison comparison;
  comparison.compare(expected, actual, "", "");
  return std::move(comparison.difference);
}

}  // namespace flounce
