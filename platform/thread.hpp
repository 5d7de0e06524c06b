#pragma once

#include <atomic>
#include <thread>
#include <utility>

namespace flounce::platform {

/// As std::jthread, which libc++ lacks before version 20. `work(stop)` should return once `stop` is
/// true, and the destructor waits for it.
class JoiningThread {
 public:
  template <typename Work>
  explicit JoiningThread(Work work) : thread_(std::move(work), std::cref(stop_)) {}
  JoiningThread(const JoiningThread&) = delete;
  JoiningThread& operator=(const JoiningThread&) = delete;

  ~JoiningThread() {
    stop_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> stop_ = false;
  std::thread thread_;
};

}  // namespace flounce::platform
