// Keeps a library's sockets from this process's children. One that a child holds stays open when
// this process dies, and so hides that death from other hosts.
#pragma once

namespace yoke::detail {

// From now on, a child made by fork closes the sockets that the epoll descriptor `events` watches,
// itself or through others. -1 ends that.
void close_in_forks(int events);

// Sets close-on-exec on the sockets that it watches now, for children that skip fork's handlers.
void close_on_exec(int events);

}  // namespace yoke::detail
