#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace flounce::testing {

/// A parallel-for with a thread for each task.
inline void on_a_thread_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::vector<std::thread> threads(count);
  for (std::size_t i = 0; i < count; ++i) {
    threads[i] = std::thread(task, i);
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
}

}  // namespace flounce::testing
