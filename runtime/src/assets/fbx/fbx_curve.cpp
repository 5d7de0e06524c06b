#include "assets/fbx/fbx_curve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace flounce {
namespace {

enum KeyFlag : std::uint32_t {
  constant_key = 0x2,
  cubic_key = 0x8,
  takes_next_value = 0x100,  // Of a constant key.
  user_tangent = 0x400,
  flat_beside_equal_key = 0x1000,
  time_independent = 0x2000,
  never_overshoots = 0x4000,
  weighted_out = 0x1000000,
  weighted_next_in = 0x2000000,
};

std::uint32_t to_bits(double whole) {
  return std::abs(whole) <= UINT32_MAX
             ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole))
             : 0;
}

char extrapolation_of(const FbxRecord& record) {
  const FbxValue type = record["Type"].value();
  return type.text.empty() ? static_cast<char>(type.whole) : type.text[0];
}

double bezier(double start, double first, double second, double end, double t) {
  const double s = 1.0 - t;
  return s * s * (s * start + 3.0 * t * first) + t * t * (3.0 * s * second + t * end);
}

}  // namespace

// Keys come in runs that share flags and four floats: the slope out, the next key's slope in, and
// both weights in ten-thousandths, packed into the third's bits.
FbxCurve::FbxCurve(const FbxDocument& document, const FbxRecord& record, double start)
    : before_(extrapolation_of(record["Pre-Extrapolation"])),
      after_(extrapolation_of(record["Post-Extrapolation"])) {
  const std::vector<double>& times = record["KeyTime"].numbers;
  const std::vector<double>& values = record["KeyValueFloat"].numbers;
  const std::vector<double>& flags = record["KeyAttrFlags"].numbers;
  const std::vector<double>& data = record["KeyAttrDataFloat"].numbers;
  const std::vector<double>& lengths = record["KeyAttrRefCount"].numbers;
  const std::size_t runs = std::min({flags.size(), data.size() / 4, lengths.size()});
  const bool spells_bits = !document.is_binary() && document.version() >= 7200;
  const auto bits_at = [&](std::size_t index) {
    return spells_bits ? to_bits(data[index])
                       : std::bit_cast<std::uint32_t>(static_cast<float>(data[index]));
  };
  const double rate = document.ticks_per_second();
  Tangent next_in;
  std::size_t run = 0;
  for (std::size_t index = 0, in_run = 0; index < std::min(times.size(), values.size()); ++index) {
    Key key{.time = static_cast<float>((times[index] - start) / rate),
            .value = values[index],
            .in = next_in};
    if (run < runs) {
      key.flags = to_bits(flags[run]);
      const std::uint32_t weights = bits_at(4 * run + 2);
      const auto tangent = [&](std::size_t slot, KeyFlag weighted, std::uint32_t weight) {
        return Tangent{std::bit_cast<float>(bits_at(4 * run + slot)),
                       (key.flags & weighted) != 0 ? weight * 1e-4 : Tangent().weight};
      };
      key.out = tangent(0, weighted_out, weights & 0xFFFFU);
      next_in = tangent(1, weighted_next_in, weights >> 16U);
      if (static_cast<double>(++in_run) >= lengths[run]) {
        in_run = 0;
        ++run;
      }
    }
    if (std::isfinite(key.time) && (keys_.empty() || key.time > keys_.back().time)) {
      keys_.push_back(key);
    }
  }
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    if ((keys_[index].flags & (cubic_key | user_tangent)) == cubic_key) {
      set_automatic_slope(index);
    }
  }
}

// Catmull-Rom, with the clamps that the key asks for.
void FbxCurve::set_automatic_slope(std::size_t index) {
  Key& key = keys_[index];
  const Key& last = keys_[index > 0 ? index - 1 : index];
  const Key& next = keys_[std::min(index + 1, keys_.size() - 1)];
  const auto slope_of = [](const Key& from, const Key& to) {
    return &from == &to ? 0.0 : (to.value - from.value) / (to.time - from.time);
  };
  const double arriving = slope_of(last, key);
  const double leaving = slope_of(key, next);
  double slope = slope_of(last, next);
  if (&last != &key && &next != &key) {
    if ((key.flags & time_independent) == 0) {
      const double fraction = (key.time - last.time) / (next.time - last.time);
      slope = 0.5 * (slope + std::lerp(arriving, leaving, fraction));
    }
    if ((key.flags & flat_beside_equal_key) != 0 && arriving * leaving == 0.0) {
      slope = 0.0;
    }
  }
  if ((key.flags & never_overshoots) != 0) {
    const double steepest =
        std::min(std::abs(arriving) / key.in.weight, std::abs(leaving) / key.out.weight);
    slope =
        arriving * leaving > 0.0 ? std::copysign(std::min(std::abs(slope), steepest), slope) : 0.0;
  }
  key.in.slope = key.out.slope = slope;
}

double FbxCurve::within(float time) const {
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  const Key& key = next == keys_.begin() ? *next : *std::prev(next);
  if (next == keys_.end() || time <= key.time) {
    return key.value;
  }
  if ((key.flags & constant_key) != 0) {
    return (key.flags & takes_next_value) != 0 ? next->value : key.value;
  }
  const double span = static_cast<double>(next->time) - key.time;
  const double fraction = (static_cast<double>(time) - key.time) / span;
  if ((key.flags & cubic_key) == 0) {
    return std::lerp(key.value, next->value, fraction);
  }
  double t = 0.5;  // Time never turns back along the curve, so bisection finds it.
  for (int halving = 2; halving <= 26; ++halving) {
    const bool is_early = bezier(0.0, key.out.weight, 1.0 - next->in.weight, 1.0, t) < fraction;
    t += std::ldexp(is_early ? 1.0 : -1.0, -halving);
  }
  return bezier(key.value, key.value + key.out.slope * key.out.weight * span,
                next->value - next->in.slope * next->in.weight * span, next->value, t);
}

double FbxCurve::beyond(float time) const {
  const Key& first = keys_.front();
  const Key& last = keys_.back();
  const bool is_before = time < first.time;
  const Key& edge = is_before ? first : last;
  const double period = static_cast<double>(last.time) - first.time;
  const double cycles = std::floor((time - first.time) / period);
  const auto phase = static_cast<float>(time - first.time - cycles * period);
  switch (is_before ? before_ : after_) {
    case 'R':  // Repeats.
      return within(first.time + phase);
    case 'A':  // Repeats, from where it ended.
      return within(first.time + phase) + cycles * (last.value - first.value);
    case 'M':  // Goes to and fro.
      return within(std::fmod(cycles, 2.0) == 0.0 ? first.time + phase : last.time - phase);
    case 'K':  // Keeps its slope.
      return edge.value + (time - edge.time) * (is_before ? first.out : last.in).slope;
    default:
      return edge.value;
  }
}

double FbxCurve::at(float time) const {
  const bool is_beyond =
      keys_.size() > 1 && (time < keys_.front().time || time > keys_.back().time);
  return is_beyond ? beyond(time) : within(time);
}

void FbxCurve::add_times(std::vector<float>& times) const {
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const Key& key = keys_[index];
    times.push_back(key.time);
    if ((key.flags & constant_key) != 0 && index + 1 < keys_.size() &&
        keys_[index + 1].value != key.value) {
      const float next = keys_[index + 1].time;
      times.push_back((key.flags & takes_next_value) != 0 ? std::nextafter(key.time, next)
                                                          : std::nextafter(next, key.time));
    }
  }
}

}  // namespace flounce
