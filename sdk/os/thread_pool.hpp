// Threads that are shared by jobs which may block for any time.
#pragma once

#include <sched.h>

#include <condition_variable>
#include <mutex>
#include <vector>

namespace yoke::detail {

// No job waits for another to return. While jobs are queued, some thread is free to take the next,
// and a thread that would leave none starts another before it runs its job. So a burst of short
// jobs needs few threads, and each job that blocks has its own. Threads that stay idle end, except
// for a few, and there are never more for long than there are jobs.
//
// Any thread may call any method, with any lock held. The pool must outlive its threads.
class ThreadPool {
 public:
  // Work that may be scheduled any number of times, but only once at a time.
  class Job {
   public:
    explicit Job(ThreadPool& pool) : pool_(pool) {}
    // Has a thread call `run`. If the system allows no more threads, the job waits for a free one.
    void schedule() noexcept { pool_.schedule(*this); }

   protected:
    ~Job() = default;

   private:
    friend class ThreadPool;
    // It must call the pool's `end_run` once, and not block after that.
    virtual void run() noexcept = 0;

    ThreadPool& pool_;
    Job* next_ = nullptr;
    cpu_set_t processors_{};
  };

  explicit ThreadPool(const char* name) : name_(name) {}

  // A job is added before its first `ensure_free_thread`, and that precedes its first `schedule`.
  // It runs on the processors that the calling thread has now, as a thread of its own would.
  void add_job(Job& job);
  void remove_job();
  // Starts a thread unless one is free. Throws `system` if the system allows no more.
  void ensure_free_thread();
  // Counts the calling thread as free. A job calls this before it shows that it has ended, so that
  // scheduling it again starts no thread.
  void end_run();

  // The pool keeps a thread for each reservation, so that as many jobs run without starting one. A
  // job may have one reservation.
  void reserve_thread();
  void unreserve_thread();

 private:
  // An idle thread. It lives on that thread's stack.
  struct Sleeper {
    std::condition_variable woken;
    bool is_woken = false;
  };

  void schedule(Job& job) noexcept;
  void serve();
  // The caller of these holds the mutex.
  bool has_free_thread() const { return searching_ != 0 || !sleepers_.empty(); }
  void start();
  void provide_for_queue() noexcept;
  void wake(std::vector<Sleeper*>::iterator sleeper);
  bool sleep(std::unique_lock<std::mutex>& lock);

  const char* const name_;
  std::mutex mutex_;
  Job* first_ = nullptr;
  Job* last_ = nullptr;
  std::size_t queued_ = 0;
  std::size_t jobs_ = 0;
  std::size_t reserved_ = 0;
  std::size_t threads_ = 0;
  std::size_t searching_ = 0;       // These threads are about to look at the queue.
  std::vector<Sleeper*> sleepers_;  // The last has been idle for the shortest time.
};

}  // namespace yoke::detail
