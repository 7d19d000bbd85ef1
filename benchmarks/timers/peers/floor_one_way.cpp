// What two cores can do for float32 data that goes one way, in a collective with a root or in each
// half of a round trip. Each rank waits for the other, as it must to learn of a mismatch, and
// writes only to its own output. Usage: floor_one_way broadcast|reduce|gather|scatter|ping_pong
// BYTES... Prints "bytes pull_us staged_us".
//   pull:   the receiver reads the sender's buffer. A long output also tries to bypass the cache.
//   staged: the data crosses through a shared ring.
#include <sys/wait.h>

#include <cstdint>
#include <cstdio>
#include <string>

#ifdef __AVX__
#include <immintrin.h>
#endif

#include "floor.hpp"

constexpr long kShortestStreamed = 8L << 20;

// Writes `first`, plus `second` unless that is null, with stores that bypass the cache.
void stream(float* out, const float* first, const float* second, long count) {
  long i = 0;
#ifdef __AVX__
  constexpr long kAhead = 1024;
  for (; reinterpret_cast<std::uintptr_t>(out) % 32 == 0 && i + 8 <= count; i += 8) {
    __m256 value = _mm256_loadu_ps(first + i);
    __builtin_prefetch(first + i + kAhead, 0, 2);
    if (second != nullptr) {
      value += _mm256_loadu_ps(second + i);
      __builtin_prefetch(second + i + kAhead, 0, 2);
    }
    _mm256_stream_ps(out + i, value);
  }
  _mm_sfence();
#endif
  for (; i < count; ++i) out[i] = first[i] + (second != nullptr ? second[i] : 0);
}

struct Call {
  bool sends;
  bool adds;           // Whether the receiver adds its own input to the sender's.
  bool has_own_block;  // Whether this rank also copies a block of its own input to its output.
  long count;          // The floats that cross, which are the first of the input and of the output.
  const float* input;
  float* output;

  void receive(const float* __restrict theirs, long at, long length) const {
    float* __restrict out = output + at;
    const float* __restrict own = input + at;
    if (!adds) std::memcpy(out, theirs, 4 * length);
    for (long i = 0; adds && i < length; ++i) out[i] = own[i] + theirs[i];
  }
  void copy_own_block() const {
    if (has_own_block) std::memcpy(output + count, input + (sends ? count : 0), 4 * count);
  }
};

void pull(const Call& call) {
  meet();
  if (!call.sends) call.receive(mapped[!me], 0, call.count);
  call.copy_own_block();
  meet();
}

void pull_streamed(const Call& call) {
  meet();
  if (!call.sends) stream(call.output, mapped[!me], call.adds ? call.input : nullptr, call.count);
  if (call.has_own_block) {
    stream(call.output + call.count, call.input + (call.sends ? call.count : 0), nullptr,
           call.count);
  }
  meet();
}

void staged(const Call& call) {
  const long piece = std::clamp(call.count / 4, 4096L, kChunk);
  for (long at = 0; at < call.count; at += piece) {
    const long length = std::min(piece, call.count - at);
    // A few floats go in the flag's cache line.
    float* slot = call.count <= 14 ? shared->line[call.sends ? me : !me][(step + 1) & 1].payload
                                   : shared->ring[0][step % kSlots];
    if (call.sends) std::memcpy(slot, call.input + at, 4 * length);
    meet();
    if (!call.sends) call.receive(slot, at, length);
  }
  call.copy_own_block();
}

// As `staged`, for a send, which finishes only when its receiver has the data.
void staged_and_acknowledged(const Call& call) {
  static long pieces;
  Line& data = shared->message[call.sends ? me : !me][0];
  Line& ack = shared->message[call.sends ? !me : me][1];
  const auto await = [](const Line& line, long number) {
    while (line.step.load(std::memory_order_acquire) < number) {
    }
  };
  const long piece = std::clamp(call.count / 4, 4096L, kChunk);
  const long first = pieces;
  for (long at = 0; at < call.count; at += piece) {
    const long length = std::min(piece, call.count - at);
    // The reply goes where its sender has just read.
    float* slot = call.count <= 14 ? data.payload : shared->ring[0][(pieces - first) % kSlots];
    ++pieces;
    if (call.sends) {
      if (pieces - first > kSlots) await(ack, pieces - kSlots);
      std::memcpy(slot, call.input + at, 4 * length);
      data.step.store(pieces, std::memory_order_release);
    } else {
      await(data, pieces);
      call.receive(slot, at, length);
      ack.step.store(pieces, std::memory_order_release);
    }
  }
  if (call.sends) await(ack, pieces);
}

int main(int argc, char** argv) {
  const std::string name = argc > 1 ? argv[1] : "";
  const bool returns = name == "ping_pong";
  const bool from_root = name == "broadcast" || name == "scatter" || returns;
  const bool in_blocks = name == "gather" || name == "scatter";
  if (!from_root && !in_blocks && name != "reduce") return 2;
  start_ranks();
  float* output = map_buffer(MAP_PRIVATE);
  for (int arg = 2; arg < argc; ++arg) {
    const long bytes = std::min(std::atol(argv[arg]), kLargest);
    const long count = bytes / (in_blocks ? 8 : 4);
    const Call call{
        from_root == (me == 0), name == "reduce", in_blocks && me == 0, count, mapped[me], output};
    Call reply = call;
    reply.sends = !call.sends;
    long input_bytes = name == "gather" ? bytes / 2 : bytes;
    if (from_root && !returns && me != 0) input_bytes = 0;
    const auto time = [&](auto way) {
      return median_us(mapped[me], input_bytes, bytes, [&] {
        way(call);
        if (returns) way(reply);
      });
    };
    double pulling = time(pull);
    if (bytes >= kShortestStreamed) pulling = std::min(pulling, time(pull_streamed));
    const double staging = returns ? time(staged_and_acknowledged) : time(staged);
    if (me == 0) std::printf("%ld %.3f %.3f\n", bytes, pulling, staging);
  }
  if (me == 0) wait(nullptr);
}
