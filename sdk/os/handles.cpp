#include "os/handles.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace yoke::detail {

bool has_closed_standard_descriptor() noexcept {
  return fcntl(STDIN_FILENO, F_GETFD) < 0 || fcntl(STDOUT_FILENO, F_GETFD) < 0 ||
         fcntl(STDERR_FILENO, F_GETFD) < 0;
}

void reserve_standard_descriptors() noexcept {
  // A new descriptor gets the lowest free number.
  for (int attempt = 0; attempt < 3 && has_closed_standard_descriptor(); ++attempt) {
    int placeholder = open("/dev/null", O_PATH | O_CLOEXEC);
    if (placeholder < 0) placeholder = open("/", O_PATH | O_CLOEXEC);
    // Another thread may have taken the number meanwhile.
    if (placeholder > STDERR_FILENO) close(placeholder);
  }
}

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0 || number > STDERR_FILENO) return;
  number_ = fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(number);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Descriptor::duplicate(int number) {
  return Descriptor(fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

Mapping::Mapping(std::size_t bytes, int protection, int flags, int file, std::size_t offset)
    : size_(bytes) {
  void* address = mmap(nullptr, bytes, protection, flags, file, static_cast<off_t>(offset));
  if (address == MAP_FAILED) fail_system("map " + format_bytes(bytes));
  data_ = static_cast<std::byte*>(address);
}

Mapping::~Mapping() {
  if (data_ != nullptr) munmap(data_, size_);
}

Mapping Mapping::shared(const Descriptor& file, std::size_t bytes, std::size_t offset) {
  return {bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), offset};
}

Mapping Mapping::anonymous(std::size_t bytes) {
  return {bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1};
}

Mapping Mapping::inaccessible(std::size_t bytes) {
  return {bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1};
}

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

Descriptor create_shared_memory(const char* label, std::size_t bytes) {
  reserve_standard_descriptors();
  Descriptor file(memfd_create(label, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file || fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    fail_system("create shared memory");
  }
  grow_shared_memory(file, bytes);
  return file;
}

void grow_shared_memory(const Descriptor& file, std::size_t bytes) {
  // Passing this limit would raise SIGXFSZ.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes > limit.rlim_cur) {
    fail(ErrorCode::system, "cannot create {} of shared memory: the limit of `ulimit -f` is {}",
         format_bytes(bytes), format_bytes(limit.rlim_cur));
  }
  // EPERM means that the file is longer already, and its seal forbids shrinking.
  if (ftruncate(file.get(), static_cast<off_t>(bytes)) != 0 && errno != EPERM) {
    fail_system("create shared memory");
  }
}

}  // namespace yoke::detail
