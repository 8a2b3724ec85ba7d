#include "thread_pool.hpp"

#include <algorithm>

namespace sandbox {
namespace {

/// Slices are this many times smaller than the engine suggests, so that a test's few contacts still meet on several
/// threads.
constexpr int sliceDivisor = 16;

} // namespace

ThreadPool::ThreadPool(int workers) {
    for (int worker = 1; worker < workers; ++worker) {
        threads_.emplace_back(&ThreadPool::work, this, static_cast<std::uint32_t>(worker));
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    taskStarted_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

ThreadPool::Task* ThreadPool::start(Function* function, int items, int smallestSlice, void* context) {
    std::unique_lock lock{mutex_};
    if (started_ == mostTasks) {
        lock.unlock();
        function(0, items, 0, context);
        return nullptr;
    }
    const int workers = static_cast<int>(threads_.size()) + 1;
    const int slices = std::clamp(items / std::max(1, smallestSlice / sliceDivisor), 1, workers);
    Task& task = tasks_[started_++];
    task = {.function = function, .context = context, .items = items, .slices = slices};
    lock.unlock();
    // A lone slice is left to finish(), or to a worker that is awake anyway. That includes the solver's tasks, whose
    // helpers would only spin, and which never call the game.
    if (slices > 1) {
        taskStarted_.notify_all();
    }
    return &task;
}

void ThreadPool::finish(Task& task) {
    std::unique_lock lock{mutex_};
    // Where there are several slices, the last is kept for another thread, so that workers are sure to be used.
    const int ownShare = std::max(1, task.slices - 1);
    while (task.slicesTaken < ownShare) {
        runSlice(task, 0, lock);
    }
    taskDone_.wait(lock, [&task] { return task.slicesDone == task.slices; });
    if (++finished_ == started_) {
        finished_ = started_ = 0;
    }
}

void ThreadPool::work(std::uint32_t worker) {
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        const auto end = tasks_.begin() + started_;
        const auto open =
            std::find_if(tasks_.begin(), end, [](const Task& task) { return task.slicesTaken < task.slices; });
        if (open == end) {
            taskStarted_.wait(lock);
        } else {
            runSlice(*open, worker, lock);
        }
    }
}

void ThreadPool::runSlice(Task& task, std::uint32_t worker, std::unique_lock<std::mutex>& lock) {
    const int slice = task.slicesTaken++;
    lock.unlock();
    task.function(task.items * slice / task.slices, task.items * (slice + 1) / task.slices, worker, task.context);
    lock.lock();
    if (++task.slicesDone == task.slices) {
        taskDone_.notify_one();
    }
}

} // namespace sandbox
