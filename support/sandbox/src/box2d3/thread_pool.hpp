#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace sandbox {

/// Runs Box2D 3's parallel loops. One thread starts and finishes tasks, and works as worker 0 while it waits. The
/// others sleep when there is nothing to do. Nothing is allocated after construction.
class ThreadPool {
public:
    using Function = void(int begin, int end, std::uint32_t worker, void* context);

    struct Task {
        Function* function = nullptr;
        void* context = nullptr;
        int items = 0;
        int slices = 0;
        int slicesTaken = 0;
        int slicesDone = 0;
    };

    explicit ThreadPool(int workers);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Returns null if the task has been run already, in which case it needs no finish().
    Task* start(Function* function, int items, int smallestSlice, void* context);
    void finish(Task& task);

private:
    /// A step has a task for each worker, and about ten more.
    static constexpr int mostTasks = 128;

    void work(std::uint32_t worker);
    void runSlice(Task& task, std::uint32_t worker, std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable taskStarted_;
    std::condition_variable taskDone_;
    std::array<Task, mostTasks> tasks_{};
    int started_ = 0;
    int finished_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace sandbox
