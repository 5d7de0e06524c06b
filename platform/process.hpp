#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <vector>

// What a program needs of the system. The libraries use none of it.
namespace flounce::platform {

/// Call this first in main. It gives the arguments in UTF-8, the program's name among them. From
/// then on the standard streams take UTF-8 and pass other bytes unchanged, and a limit on the size
/// of files shows as a failed write.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

[[nodiscard]] std::filesystem::path program_path();

[[nodiscard]] bool is_standard_error_a_terminal();

/// From then on `handler`, or SIG_DFL, takes each signal by which a user or the system asks a
/// program to end. One that is ignored, as under nohup, stays so.
void handle_stop_signals(void (*handler)(int));

/// Whether it is the signal of a write that no one reads, which is one of those.
[[nodiscard]] bool is_broken_pipe(int signal);

/// From then on such a write only fails.
void ignore_broken_pipes();

/// Runs another program in place of this one. It returns only if that cannot start, with the cause.
[[nodiscard]] std::error_code become(const std::filesystem::path& program,
                                     std::span<const std::string> arguments);

}  // namespace flounce::platform
