#pragma once

#include <atomic>
#include <exception>

#include "c_api/handles.hpp"

// The host's files and threads, as the C++ API takes them.
namespace flounce::c_api {

[[nodiscard]] inline MemoryFile to_memory_file(const FlounceMemoryFile* given,
                                               std::size_t index = 0) {
  const FlounceMemoryFile file = read_struct(given, "file", index);
  require_known(file.flags == 0, "flags", file.flags);
  const auto read = [file](const std::string& name) -> std::optional<std::vector<std::byte>> {
    std::size_t count = 0;
    const auto* bytes =
        static_cast<const std::byte*>(file.read_file(file.user, name.c_str(), &count));
    return bytes != nullptr ? std::optional(std::vector(bytes, bytes + count)) : std::nullopt;
  };
  return {or_empty(file.name),
          need(static_cast<const std::byte*>(file.bytes), file.byte_count, "the file's bytes"),
          file.read_file != nullptr ? ReadFile(read) : nullptr};
}

[[nodiscard]] inline ParallelFor through_host(FlounceParallelFor parallel_for, void* host_context) {
  using Task = std::function<void(std::size_t)>;
  if (parallel_for == nullptr) {
    return {};
  }
  // The host's frames may be of any language, so no exception may unwind them.
  struct Context {
    const Task& task;
    std::atomic_flag has_failed{};
    std::exception_ptr failure{};
  };
  return [=](std::size_t count, const Task& task) {
    const auto run = [](std::size_t index, void* given) noexcept {
      Context& context = *static_cast<Context*>(given);
      try {
        context.task(index);
      } catch (...) {
        if (!context.has_failed.test_and_set()) {
          context.failure = std::current_exception();
        }
      }
    };
    Context context{task};
    parallel_for(count, run, &context, host_context);
    if (context.failure) {
      std::rethrow_exception(context.failure);
    }
  };
}

}  // namespace flounce::c_api
