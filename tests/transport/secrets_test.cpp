// Whoever reads the launcher's store learns nothing that lets it talk to a rank.
#include <arpa/inet.h>
#include <linux/if_ether.h>

#include <filesystem>
#include <fstream>

#include "support/collectives.hpp"
#include "support/hosts.hpp"
#include "transport/identity/peer_info.hpp"
#include "transport/ipc/ipc_server.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

std::string all_that_is_stored() {
  std::ostringstream all;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(std::getenv("HOSTS_STORE"))) {
    if (file.is_regular_file() && file.file_size() != 0) all << std::ifstream(file.path()).rdbuf();
  }
  return all.str();
}

std::string incarnation_bytes(const Communicator& world, int rank) {
  const std::uint64_t incarnation = peer_of(world, rank).incarnation;
  return {reinterpret_cast<const char*>(&incarnation), sizeof incarnation};
}

detail::PublicKey stored_key_of(const Communicator& world, int rank, const std::string& stored) {
  const std::size_t at = stored.find(incarnation_bytes(world, rank));
  REQUIRE(at != std::string::npos);
  detail::PeerInfo info{};
  stored.copy(reinterpret_cast<char*>(&info), sizeof info,
              at - offsetof(detail::PeerInfo, incarnation));
  return info.public_key;
}

}  // namespace

TEST_CASE("the secret that packets carry is not in the store") {
  on_each_rank({.ranks = 2, .hosts = {0, 1}}, [](Communicator& world) {
    // This host's own network namespace carries nothing but the job.
    const detail::Descriptor tap(socket(AF_PACKET, SOCK_RAW | SOCK_NONBLOCK, htons(ETH_P_ALL)));
    if (!tap) skip("this kernel has no packet sockets");
    world.barrier();
    world.barrier();
    const std::string stored = all_that_is_stored();
    const std::string sender = incarnation_bytes(world, world.rank());
    int headers = 0;
    std::array<char, 2048> frame{};
    for (ssize_t bytes = 0; (bytes = recv(tap.get(), frame.data(), frame.size(), 0)) > 0;) {
      const std::string_view text(frame.data(), static_cast<std::size_t>(bytes));
      const std::size_t at = text.find(sender);
      if (at == std::string::npos) continue;
      ++headers;
      // In a packet's header, the secret comes just before the sender.
      REQUIRE(stored.find(text.substr(at - sizeof(detail::Secret), 8)) == std::string::npos);
    }
    REQUIRE(headers > 0);
    REQUIRE(stored.find(sender) != std::string::npos);
  });
}

TEST_CASE("nothing in the store opens a rank's socket on its host") {
  on_each_rank({.ranks = 2, .hosts = {0, 0}}, [](Communicator& world) {
    const std::string stored = all_that_is_stored();
    const int peer = 1 - world.rank();
    const auto name = detail::ipc_server_name(stored_key_of(world, peer, stored));
    detail::IpcRequest request{};
    request.caller = stored_key_of(world, world.rank(), stored);
    request.service = detail::Service::ping;
    for (std::size_t at = 0; at + sizeof request.secret <= stored.size(); ++at) {
      std::memcpy(&request.secret, &stored[at], sizeof request.secret);
      detail::Deadline deadline(detail::Seconds(60));
      const detail::Socket socket = detail::Socket::connect(name, deadline);
      ENSURE(socket && socket.send(detail::bytes_of(request)));
      ENSURE(socket.receive(deadline).status == detail::Message::Status::closed);
    }
    check_peer_health(world, peer, 60);
    world.barrier();
  });
}
