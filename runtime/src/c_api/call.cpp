#include "c_api/call.hpp"

#include <fmt/core.h>

#include <new>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "c_api/structs.hpp"
#include "platform/per_thread.hpp"

namespace flounce::c_api {
namespace {

struct LastCall {
  Diagnostics diagnostics;
  std::vector<std::string> lines;  ///< One for each diagnostic.
  std::string errors;
  bool out_of_memory = false;  ///< There was no room even for the above.
};

LastCall& last_call() { return platform::per_thread<LastCall>(); }

void keep(const Diagnostic& diagnostic) {
  last_call().lines.push_back(to_string(diagnostic));
  last_call().diagnostics.add(diagnostic);
  if (diagnostic.severity == Severity::error) {
    last_call().errors += (last_call().errors.empty() ? "" : "\n") + last_call().lines.back();
  }
}

/// A mistake with no place of its own is placed in the function.
void keep_failure(Diagnostics diagnostics, const char* function) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.file.empty() && diagnostic.path.empty()) {
      diagnostic.path = function;
    }
    keep(diagnostic);
  }
}

FlounceStatus keep_exception(const char* function) {
  try {
    throw;
  } catch (const Refusal& refusal) {
    keep_failure(refusal.diagnostics, function);
    return refusal.status;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw;
  } catch (const std::exception& fault) {
    keep({.path = function, .message = fault.what()});
  } catch (...) {
    keep({.path = function, .message = "an unknown exception"});
  }
  return FLOUNCE_INTERNAL_ERROR;
}

FlounceDiagnostic last_diagnostic(std::size_t index) {
  const Diagnostic& found = last_call().diagnostics[index];
  const bool is_error = found.severity == Severity::error;
  return {.severity = is_error ? FLOUNCE_SEVERITY_ERROR : FLOUNCE_SEVERITY_WARNING,
          .line = found.line,
          .file = found.file.c_str(),
          .path = found.path.c_str(),
          .message = found.message.c_str(),
          .text = last_call().lines[index].c_str()};
}

}  // namespace

void refuse(FlounceStatus status, std::string cause) {
  Diagnostics diagnostics;
  diagnostics.error("", std::move(cause));
  throw Refusal{status, std::move(diagnostics)};
}

void refuse_null(const char* name) {
  refuse(FLOUNCE_NULL_ARGUMENT, fmt::format("{} is null", name));
}

void require_no_errors(const Diagnostics& diagnostics, FlounceStatus status) {
  if (diagnostics.has_errors()) {
    throw Refusal{status, diagnostics};
  }
  for (const Diagnostic& warning : diagnostics) {
    keep(warning);
  }
}

void require_index(std::size_t index, std::size_t count, const char* what) {
  if (index >= count) {
    refuse(FLOUNCE_BAD_INDEX, fmt::format("no {} {}; the count is {}", what, index, count));
  }
}

void require_finite(bool finite, const char* name) {
  if (!finite) {
    refuse(FLOUNCE_BAD_INPUT, fmt::format("{} is not finite", name));
  }
}

void require_known(bool known, const char* name, std::int64_t value) {
  if (!known) {
    refuse(FLOUNCE_UNSUPPORTED,
           fmt::format("{} is {}, which this version of Flounce does not know", name, value));
  }
}

std::filesystem::path path_of(const char* utf8) {
  const std::string_view text = or_empty(utf8);
  return from_utf8(text);
}

void forget_last_call() noexcept { last_call() = {}; }

bool report_progress(FlounceProgress progress, double fraction, void* user) {
  LastCall outer = std::exchange(last_call(), {});
  const bool goes_on = progress(fraction, user);
  last_call() = std::move(outer);
  return goes_on;
}

FlounceStatus note_failure(const char* function) noexcept {
  try {
    return keep_exception(function);
  } catch (...) {
    last_call() = {.out_of_memory = true};
    return FLOUNCE_OUT_OF_MEMORY;
  }
}

}  // namespace flounce::c_api

using namespace flounce::c_api;

const char* flounce_version() { return FLOUNCE_VERSION; }

uint32_t flounce_api_level() { return FLOUNCE_API_LEVEL; }

const char* flounce_last_error() {
  return last_call().out_of_memory ? "out of memory" : last_call().errors.c_str();
}

FlounceStatus flounce_last_diagnostics(FlounceDiagnostic* diagnostics, size_t capacity,
                                       size_t* count) {
  // Unlike call, this leaves the last call's record as it is.
  try {
    Output{diagnostics, capacity, count}.fill(last_call().diagnostics.size(), last_diagnostic);
    return FLOUNCE_OK;
  } catch (const Refusal& refusal) {
    return refusal.status;
  } catch (...) {
    return FLOUNCE_OUT_OF_MEMORY;
  }
}
