#include "cli_support/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace flounce::cli {
namespace {

struct Pool {
  explicit Pool(int threads)
      : allowance(tbb::global_control::max_allowed_parallelism, threads), arena(threads) {}

  tbb::global_control allowance;  ///< Without it, oneTBB gives no more threads than cores.
  tbb::task_arena arena;
};

}  // namespace

int thread_count(int wanted) {
  return wanted > 0 ? wanted : tbb::this_task_arena::max_concurrency();
}

ParallelFor make_parallel_for(int threads) {
  if (threads == 1) {
    return {};
  }
  return [pool = std::make_shared<Pool>(threads)](std::size_t count,
                                                  const std::function<void(std::size_t)>& task) {
    pool->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  };
}

}  // namespace flounce::cli
