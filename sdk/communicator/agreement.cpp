#include "communicator/agreement.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/rank_mask.hpp"
#include "base/text.hpp"
#include "collective/signature.hpp"

namespace yoke::detail {
namespace {

std::vector<std::string> gather_texts(Communicator& communicator, const std::string& own) {
  Counts lengths(static_cast<std::size_t>(communicator.size()));
  const std::size_t length = own.size();
  communicator.all_gather({&length, 1, DType::u64}, {lengths.data(), lengths.size(), DType::u64});
  std::string all(std::reduce(lengths.begin(), lengths.end()), '\0');
  communicator.all_gather({own.data(), length, DType::u8}, {all.data(), all.size(), DType::u8},
                          lengths);
  std::vector<std::string> texts;
  for (std::size_t at = 0; texts.size() < lengths.size(); at += texts.back().size())
    texts.push_back(all.substr(at, lengths[texts.size()]));
  return texts;
}

}  // namespace

void succeed_together(Communicator& communicator, const char* call,
                      const std::function<void()>& work) {
  std::string failure;  // The code, and then the message.
  try {
    work();
  } catch (...) {
    const Error error = current_error();
    failure = static_cast<char>(error.code()) + std::string(error.what());
  }
  bool any = !failure.empty();
  communicator.all_reduce({&any, 1, DType::boolean}, Op::max);
  if (!any) return;

  const std::vector<std::string> failures = gather_texts(communicator, failure);
  const std::string& first = *std::ranges::find_if_not(failures, &std::string::empty);
  Ranks ranks;
  for (const std::string& one : failures) {
    if (one == first) ranks.push_back(static_cast<int>(&one - failures.data()));
  }
  throw Error(static_cast<ErrorCode>(first[0]),
              fmt::format("{} on \"{}\" failed on {}: {}", call, communicator.name(),
                          format_ranks(ranks), first.substr(1)),
              ranks);
}

void require_same(Communicator& communicator, const char* call, const char* noun,
                  std::span<const std::string> items) {
  std::uint64_t longest = items.size();
  communicator.all_reduce({&longest, 1, DType::u64}, Op::max);
  // The greatest of each hash and of its complement show whether all ranks have the same.
  std::vector<std::uint64_t> words(2 * longest);
  for (std::size_t index = 0; index < longest; ++index) {
    words[index] = index < items.size() ? mix_text(1, items[index]) : 0;
    words[longest + index] = ~words[index];
  }
  communicator.all_reduce({words.data(), words.size(), DType::u64}, Op::max);
  std::size_t index = 0;
  while (index < longest && words[index] == ~words[longest + index]) ++index;
  if (index == longest) return;
  throw describe_difference(
      fmt::format("{} on \"{}\": {} {}", call, communicator.name(), noun, index),
      gather_texts(communicator, index < items.size() ? items[index] : "none"));
}

}  // namespace yoke::detail
