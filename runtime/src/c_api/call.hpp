#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "flounce/diagnostics.hpp"
#include "flounce/flounce.h"

// The boundary that every C function goes through. Inside it a failure is an exception.
namespace flounce::c_api {

struct Refusal {
  FlounceStatus status = FLOUNCE_BAD_INPUT;
  Diagnostics diagnostics;
};

[[noreturn]] void refuse(FlounceStatus status, std::string cause);

/// Refuses if there is an error; else keeps the warnings for flounce_last_diagnostics.
void require_no_errors(const Diagnostics& diagnostics, FlounceStatus status = FLOUNCE_BAD_INPUT);

void forget_last_call() noexcept;

/// Calls the host, whose own calls meanwhile must not wipe out the warnings so far.
[[nodiscard]] bool report_progress(FlounceProgress progress, double fraction, void* user);

/// Notes the exception that is being handled as this thread's last error.
[[nodiscard]] FlounceStatus note_failure(const char* function) noexcept;

template <typename Body>
[[nodiscard]] FlounceStatus call(const char* function, const Body& body) noexcept {
  forget_last_call();
  try {
    body();
    return FLOUNCE_OK;
  } catch (...) {
    return note_failure(function);
  }
}

[[noreturn]] void refuse_null(const char* name);

template <typename Value>
Value& need(Value* pointer, const char* name) {
  if (pointer == nullptr) {
    refuse_null(name);
  }
  return *pointer;
}

/// An array, which may be null if it is empty.
template <typename Value>
std::span<Value> need(Value* items, std::size_t count, const char* name) {
  return count == 0 ? std::span<Value>() : std::span(&need(items, name), count);
}

/// The place for a new handle, which holds null until there is one.
template <typename Handle>
Handle*& new_handle(Handle** place, const char* name) {
  return need(place, name) = nullptr;
}

template <typename Value>
[[nodiscard]] Value take(Result<Value> result, FlounceStatus status = FLOUNCE_BAD_INPUT) {
  require_no_errors(result.diagnostics, status);
  return std::move(*result);
}

/// `what` is such as "bone".
void require_index(std::size_t index, std::size_t count, const char* what);

void require_finite(bool finite, const char* name);

/// For a constant, or a sum of flags.
void require_known(bool known, const char* name, std::int64_t value);

/// What an `if constexpr` on this discards need not be there to link.
inline constexpr bool has_assets = FLOUNCE_HAS_ASSETS != 0;

inline void require_assets() {
  if constexpr (!has_assets) {
    refuse(FLOUNCE_UNSUPPORTED, "this needs flounce::assets, which the library was built without");
  }
}

[[nodiscard]] inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

/// Null gives an empty path.
[[nodiscard]] std::filesystem::path path_of(const char* utf8);

/// What names a rig's text in diagnostics, and leads to its hulls.
[[nodiscard]] inline std::filesystem::path path_of_text(const char* rig_file) {
  return path_of(rig_file != nullptr ? rig_file : "rig");
}

inline void require_model_or_rig(const char* model_file, const char* rig_file) {
  if (*or_empty(model_file) == '\0' && *or_empty(rig_file) == '\0') {
    refuse(FLOUNCE_NULL_ARGUMENT, "model_file and rig_file are both null or empty");
  }
}

}  // namespace flounce::c_api
