// How the processes of a job find each other: they swap their PeerInfos through the launcher, those
// of one host fetch one arena, and the hosts connect.
#include "base/immortal.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "transport/interfaces.hpp"
#include "transport/ipc/ipc_server.hpp"
#include "transport/job.hpp"

namespace yoke::detail {
namespace {

// The files that other processes may fetch as their arena, by the ids in this one's PeerInfos.
struct ArenaOffers {
  ArenaOffers() {
    IpcServer::instance().provide(Service::fetch_arena, [this](const IpcRequest& request) {
      const std::lock_guard lock(mutex);
      const auto file = files[request.id].lock();
      return file ? IpcReply{Bytes(1), Descriptor::duplicate(file->get())} : IpcReply{};
    });
  }
  std::uint64_t add(const std::shared_ptr<Descriptor>& file) {
    const std::lock_guard lock(mutex);
    std::erase_if(files, [](const auto& entry) { return entry.second.expired(); });
    files[++last_id] = file;
    return last_id;
  }

  std::mutex mutex;
  std::map<std::uint64_t, std::weak_ptr<Descriptor>> files;
  std::uint64_t last_id = 0;
};

std::vector<PeerInfo> read_peers(const std::vector<Bytes>& gathered) {
  std::vector<PeerInfo> peers;
  Ranks others;
  std::uint32_t theirs = 0;
  for (const Bytes& bytes : gathered) {
    const auto peer = record_from<PeerInfo>(bytes);
    if (!peer || peer->version != kWireVersion || peer->ranks < 1 || peer->ranks > kLargestWorld) {
      others.push_back(static_cast<int>(peers.size()));
      theirs = record_from<std::uint32_t>(bytes).value_or(theirs);
    }
    peers.push_back(peer.value_or(PeerInfo{}));
  }
  if (others.empty()) return peers;
  throw Error(ErrorCode::mismatch,
              fmt::format("joining \"world\": the Yoke of {} doesn't speak wire version {}, but {}",
                          format_ranks(others), kWireVersion, theirs),
              others);
}

// Ranks that chose different algorithms for one call would misread each other's data.
void check_tunings(const ProcessTable& table) {
  for (int process = 0; process < std::ssize(table.peers); ++process) {
    const auto compare = [&](const char* name, std::uint32_t PeerInfo::*setting, int other) {
      if (table.peer(process).*setting == table.peer(other).*setting) return;
      throw Error(ErrorCode::mismatch,
                  fmt::format("joining \"world\": {} differs between ranks {} and {}", name, other,
                              process),
                  {other, process});
    };
    compare("YOKE_ALGORITHM", &PeerInfo::algorithm, 0);
    compare("YOKE_BACKEND", &PeerInfo::backend, 0);
    compare("YOKE_TUNING", &PeerInfo::tuning, table.host_of(process));
  }
}

// Returns nothing if that process is out of reach, or no longer offers its arena.
Descriptor fetch_arena(const PeerInfo& peer, int process, Seconds timeout) {
  // The limit ends well before the others would give up on this process.
  auto [status, reply] =
      IpcServer::instance().call(peer.public_key, Service::fetch_arena, peer.arena, timeout / 2);
  if (status == IpcStatus::silent) {
    throw Error(
        ErrorCode::timeout,
        fmt::format("joining \"world\": rank {} did not answer within half of {} s (YOKE_TIMEOUT)",
                    process, timeout.count()),
        {process});
  }
  if (status != IpcStatus::answered || reply.descriptor) return std::move(reply.descriptor);
  fail(ErrorCode::system, "it has too many open files");
}

// Fills in `table`, which has this process's PeerInfo alone, and returns this host's arena. A host
// is the processes that share an arena, so that no host name can mislead.
Descriptor find_hosts(Launcher& launcher, ProcessTable& table, Seconds timeout) {
  const auto begun = Connection::Clock::now();
  PeerInfo own = table.peers[0];
  IpcServer::instance();
  own.public_key = own_public_key();

  const auto own_file =
      std::make_shared<Descriptor>(create_shared_memory("yoke-arena", ShmArena::kFirstSegment));
  if (!is_network_forced()) own.arena = immortal<ArenaOffers>().add(own_file);
  table = {launcher.rank(), read_peers(launcher.all_gather(bytes_of(own)))};
  for (const PeerInfo& peer : table.peers) trust(peer.public_key);

  Descriptor file;
  std::int32_t host = 0;
  for (; host < table.own; ++host) {
    const PeerInfo& peer = table.peer(host);
    if (own.arena == 0 || peer.arena == 0 || peer.machine != own.machine) continue;
    if ((file = fetch_arena(peer, host, timeout))) break;
  }
  for (const Bytes& bytes : launcher.all_gather(bytes_of(host))) {
    const auto process = static_cast<int>(table.hosts.size());
    table.hosts.push_back(std::clamp(record_from<int>(bytes).value_or(process), 0, process));
  }
  check_tunings(table);
  table.connections.resize(table.peers.size());
  if (std::ranges::count(table.hosts, host) < std::ssize(table.hosts)) {
    table.connections = connect_hosts(launcher, table.peers, table.hosts, timeout, begun);
  }
  return file ? std::move(file) : Descriptor::duplicate(own_file->get());
}

// Tells the other processes of the exception that is being handled, and returns the job's first.
Error abandon_join(Launcher& launcher) {
  Error error = current_error();
  if (error.ranks().empty() && error.code() != ErrorCode::failed_precondition) {
    error = {error.code(),
             fmt::format("rank {} cannot join \"world\": {}", launcher.rank(), error.what()),
             {launcher.rank()}};
  }
  // A rank that was found missing may only have left over an earlier failure.
  const std::optional<Error> first = launcher.abandon(error);
  if (first && error.code() == ErrorCode::peer_failed) error = *first;
  if (error.code() == ErrorCode::peer_failed) launcher.blame(error.ranks().front());
  return error;
}

}  // namespace

std::shared_ptr<Job> Job::join(const std::shared_ptr<Launcher>& launcher, int own_ranks,
                               Seconds timeout, ShmArena::SegmentBytes segment_bytes,
                               DeviceUse device_use) {
  std::shared_ptr<Job> job;
  try {
    const Tuning tuning = Tuning::from_environment();
    ProcessTable table{0, {own_peer_info(own_ranks)}, {0}, {nullptr}};
    table.peers[0].tuning = tuning.is_amd ? 1 : 0;
    table.peers[0].algorithm = static_cast<std::uint32_t>(tuning.forced);
    table.peers[0].backend = static_cast<std::uint32_t>(backend_setting());
    table.peers[0].device_use = device_use;
    Descriptor file = launcher ? find_hosts(*launcher, table, timeout)
                               : create_shared_memory("yoke-arena", ShmArena::kFirstSegment);
    job = std::make_shared<Job>(std::move(table), std::move(file), segment_bytes, tuning,
                                launcher != nullptr);
    if (!launcher) return job;
    launcher->all_gather({});
  } catch (...) {
    if (!launcher) throw;
    throw abandon_join(*launcher);
  }
  launcher->finish();
  log(Level::info, "joined as process {} of {}{}{}", job->processes.own,
      job->processes.peers.size(),
      job->is_oversubscribed() ? ", with more ranks than processors" : "",
      is_short_of_quota ? ", with more ranks than the CPU quota allows to run" : "");
  return job;
}

}  // namespace yoke::detail
