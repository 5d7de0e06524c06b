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

[[nodiscard]] inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

/// Null gives an empty path.
[[nodiscard]] std::filesystem::path path_of(const char* utf8);

}  // namespace flounce::c_api
