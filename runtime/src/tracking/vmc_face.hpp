#pragma once

#include "tracking/vmc_stream.hpp"

namespace flounce {

/// The expressions that a tracker sends, by whatever names it uses.
class VmcFace {
 public:
  explicit VmcFace(const VmcOptions& options);

  /// It shows only after the next commit. False if the name is too long, or there is no room.
  bool set(std::string_view name, float weight);
  void commit(double time);

  void apply(double time, HumanoidPoser& poser);
  void add_counters_to(VmcStatus& status) const { stream_.add_counters_to(status); }

 private:
  static constexpr std::size_t most_names = 256;

  struct Slot {
    std::array<char, 96> letters{};
    std::size_t length = 0;
    bool is_committed = false;
    bool is_wanted = false;  ///< An avatar has it, so other names never push it out.

    [[nodiscard]] std::string_view name() const { return {letters.data(), length}; }
  };

  [[nodiscard]] std::optional<std::size_t> slot_for(std::string_view name);

  std::vector<Slot> slots_;
  std::size_t last_slot_ = 0;
  std::vector<glm::dvec4> weights_;
  VmcStream stream_;
};

}  // namespace flounce
