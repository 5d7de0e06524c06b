// Gathers from arrays of structs into lanes, and scatters back. An SoA view is a struct of wide
// numbers that lists the same floats, in the same order, as some run of a record's members.
#if defined(FLOUNCE_SIMD_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_RECORDS_INL
#undef FLOUNCE_SIMD_RECORDS_INL
#else
#define FLOUNCE_SIMD_RECORDS_INL
#endif

#include <bit>

#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A record for each lane.
template <typename Record>
using Lanes = std::array<Record*, width>;

/// The records at a lane's worth of indices, and `fallback` for each that is out of range.
template <typename Records, typename Record>
HWY_INLINE Lanes<Record> pick(Records& records, const std::uint32_t* indices, Record& fallback) {
  Lanes<Record> lanes;
  for (std::size_t lane = 0; lane < width; ++lane) {
    lanes[lane] = indices[lane] < records.size() ? &records[indices[lane]] : &fallback;
  }
  return lanes;
}

inline constexpr std::array<std::uint32_t, simd::block_size> lane_numbers{
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

template <typename View>
// NOLINTNEXTLINE(bugprone-sizeof-expression): a lone number is a view too.
inline constexpr std::size_t floats_in = sizeof(View) / sizeof(Real);

/// Reads from `skip` floats past a member onward, four at a time.
template <typename View, typename Record, typename Member>
HWY_INLINE View gather(const Lanes<Record>& records, Member member, std::size_t skip = 0) {
  static_assert(floats_in<View> >= 4);
  View view{};
  Real* const parts = reinterpret_cast<Real*>(&view);
#pragma GCC unroll 8
  for (std::size_t done = 0; done < floats_in<View>; done += 4) {
    const std::size_t first = std::min(done, floats_in<View> - 4);
    const Fours four = gather_fours(lane_numbers.data(), [&](std::size_t lane) {
      return reinterpret_cast<const float*>(&(records[lane]->*member)) + skip + first;
    });
    parts[first] = four.first.x;
    parts[first + 1] = four.first.y;
    parts[first + 2] = four.first.z;
    parts[first + 3] = four.fourth;
  }
  return view;
}

template <typename View, typename Record, typename Member>
HWY_INLINE void scatter(const View& view, const Lanes<Record>& records, Member member) {
  static_assert(floats_in<View> >= 4);
  const Real* const parts = reinterpret_cast<const Real*>(&view);
#pragma GCC unroll 8
  for (std::size_t done = 0; done < floats_in<View>; done += 4) {
    const std::size_t first = std::min(done, floats_in<View> - 4);
    scatter_fours({{parts[first], parts[first + 1], parts[first + 2]}, parts[first + 3]},
                  lane_numbers.data(), [&](std::size_t lane) {
                    return reinterpret_cast<float*>(&(records[lane]->*member)) + first;
                  });
  }
}

/// `value(lane)` in each lane.
template <typename Value>
HWY_INLINE Real each_lane(const Value& value) {
  simd::Floats values;
  for (std::size_t lane = 0; lane < width; ++lane) {
    values[lane] = static_cast<float>(value(lane));
  }
  return load(values, 0);
}

/// The lanes for which `holds(lane)`.
template <typename Holds>
HWY_INLINE Mask lanes_where(const Holds& holds) {
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < width; ++lane) {
    bits |= std::uint32_t{holds(lane)} << lane;
  }
  return lanes_of(bits, 0);
}

/// Calls `visit(lane)` for each lane that is set.
template <typename Visit>
HWY_INLINE void for_each_lane(Mask mask, const Visit& visit) {
  for (std::uint32_t bits = any(mask) ? bits_of(mask, 0) : 0; bits != 0; bits &= bits - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(bits)));
  }
}

/// One lane of one of a view's numbers.
template <typename View>
HWY_INLINE float lane_of(const View& view, std::size_t lane, std::size_t part = 0) {
  return reinterpret_cast<const float*>(&view)[part * width + lane];
}

/// Adds one lane of a view to any lane of another.
template <typename View>
HWY_INLINE void add_lane(View& to, std::size_t lane, const View& from, std::size_t from_lane) {
  for (std::size_t part = 0; part < floats_in<View>; ++part) {
    reinterpret_cast<float*>(&to)[part * width + lane] += lane_of(from, from_lane, part);
  }
}

template <typename View>
HWY_INLINE void copy_lane(View& to, std::size_t lane, const View& from, std::size_t from_lane) {
  for (std::size_t part = 0; part < floats_in<View>; ++part) {
    reinterpret_cast<float*>(&to)[part * width + lane] = lane_of(from, from_lane, part);
  }
}

/// Adds one view to another, in the given lanes.
template <typename View>
HWY_INLINE void add_where(Mask mask, View& to, const View& from) {
#pragma GCC unroll 24
  for (std::size_t part = 0; part < floats_in<View>; ++part) {
    reinterpret_cast<Real*>(&to)[part] +=
        hn::IfThenElseZero(mask.raw, reinterpret_cast<const Real*>(&from)[part].raw);
  }
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
