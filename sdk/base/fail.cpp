#include "base/fail.hpp"

#include <cerrno>
#include <system_error>

namespace yoke::detail {

void throw_formatted(ErrorCode code, fmt::string_view format, fmt::format_args values) {
  throw Error(code, fmt::vformat(format, values));
}

void fail_system(std::string_view action) {
  const int number = errno;
  fail(number == ENOMEM ? ErrorCode::out_of_memory : ErrorCode::system, "cannot {}: {}", action,
       std::generic_category().message(number));
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "the host is out of memory"};
  } catch (const std::exception& error) {
    return {ErrorCode::system, error.what()};
  } catch (...) {
    return {ErrorCode::system, "an exception that is no std::exception"};
  }
}

}  // namespace yoke::detail
