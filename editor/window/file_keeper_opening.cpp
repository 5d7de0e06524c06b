// Whether a file that is chosen or dropped is opened, or played on what is open.
#include <array>

#include "session/file_use.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/file_keeper.hpp"
#include "window/motion_library.hpp"

namespace flounce::editor {

namespace fs = std::filesystem;

bool FileKeeper::open_or_play(const fs::path& file) {
  const FileUse use = workspace_.is_open() ? use_of(file) : FileUse::avatar;
  const std::optional<int> answer =
      use == FileUse::either ? ask(window_, text_of(file.filename()) + " has a model and a motion.",
                                   "Its motion can play on the avatar that is open.",
                                   {"Play the motion", "Open the model"})
                             : std::optional(use == FileUse::motion ? 0 : 1);
  return answer == 0 ? play_motion(window_, workspace_, choice_of_file(file))
                     : answer == 1 && open(file);
}

void FileKeeper::take_dropped(const std::vector<fs::path>& files) {
  if (files.size() == 1) {
    open_or_play(files[0]);
    return;
  }
  const std::array uses =
      files.size() == 2 ? std::array{use_of(files[0]), use_of(files[1])} : std::array<FileUse, 2>{};
  std::optional<int> avatar;
  if (uses[0] != uses[1]) {
    avatar = uses[0] < uses[1] ? 0 : 1;
  } else if (uses[0] == FileUse::either) {
    avatar =
        ask(window_, "Which is the avatar?", "The other's motion will play on it.",
            {menu_text(text_of(files[0].filename())), menu_text(text_of(files[1].filename()))});
  } else {
    show_news(window_, "Nothing was opened.", "Drop an avatar, a motion, or one of each.");
  }
  if (avatar && open(files[*avatar])) {
    play_motion(window_, workspace_, choice_of_file(files[1 - *avatar]));
  }
}

bool FileKeeper::play_by_dialog() {
  const Session& session = workspace_.session();
  const bool is_file = session.clip().origin == ClipOrigin::file;
  const fs::path file = ask_for_motion(
      window_, (is_file ? fs::path(session.clip().source) : session.input()).parent_path());
  return !file.empty() && play_motion(window_, workspace_, choice_of_file(file));
}

bool FileKeeper::open_by_dialog() {
  const fs::path file =
      ask_to_open(window_, workspace_.is_open() ? workspace_.session().input().parent_path() : "");
  return !file.empty() && open_or_play(file);
}

}  // namespace flounce::editor
