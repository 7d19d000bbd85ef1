// This process's own IP sockets.
#pragma once

#include <netinet/in.h>

#include <vector>

namespace yoke::test {

struct OwnSocket {
  int descriptor;
  sockaddr_in address;  // Of this end.

  int option(int level, int name) const;
};

struct OwnSockets {
  OwnSockets();

  std::vector<OwnSocket> listening;
  std::vector<OwnSocket> connected;
};

}  // namespace yoke::test
