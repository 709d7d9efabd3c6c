#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/system.h"

namespace conifer {
namespace {

std::error_code lastFailure() {
  return {errno, std::generic_category()};
}

}  // namespace

Path programFolder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

long processNumber() {
  return getpid();
}

bool processRuns(long number) {
  return kill(static_cast<pid_t>(number), 0) == 0 || errno == EPERM;
}

FolderLock::FolderLock(const Path& folder) : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (flock(static_cast<int>(handle_), LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

void makeOutputBinary() {}

std::error_code checkWritable(const Path& file) {
  return access(file.c_str(), W_OK) == 0 ? std::error_code() : lastFailure();
}

std::error_code writeToDisk(const Path& file, std::string_view bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "wb"));
  const bool written = stream && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size() &&
                       std::fflush(stream.get()) == 0 && (fsync(fileno(stream.get())) == 0 || errno == EINVAL);
  return written ? std::error_code() : lastFailure();
}

void preferLargePages(void* start, std::size_t bytes) {
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  if (std::align(kLargePage, kLargePage, start, bytes)) madvise(start, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
}

void confineOwnProcess([[maybe_unused]] std::size_t bytes) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
#ifndef __SANITIZE_ADDRESS__  // The sanitiser reserves terabytes.
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
#endif
}

ChildProcess::ChildProcess(const Path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // With large pages for its heap, the importer reads a large level in half the time.
  std::string largePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> environment;
  for (char** entry = environ; *entry; ++entry) environment.push_back(*entry);
  if (!std::getenv("GLIBC_TUNABLES")) environment.push_back(largePages.data());
  environment.push_back(nullptr);

  pid_t child = 0;
  std::array<int, 2> ends{};
  int failure = pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
  if (failure == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    failure = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) close(ends[0]);
  }
  if (failure != 0) throw Error("cannot start {}: {}", program.string(), std::generic_category().message(failure));
  process_ = child;
  output_ = ends[0];
  fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);  // A large answer then takes far fewer turns.
}

ChildProcess::~ChildProcess() {
  close(static_cast<int>(output_));
  if (process_ == 0) return;
  kill(static_cast<pid_t>(process_), SIGKILL);
  wait();
}

bool ChildProcess::readSome(std::string& output) const {
  pollfd waiting{static_cast<int>(output_), POLLIN, 0};
  if (poll(&waiting, 1, 20) <= 0) return true;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(waiting.fd, buffer.data(), buffer.size());
  if (count > 0) output.append(buffer.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

std::optional<int> ChildProcess::wait() {
  int status = 0;
  while (waitpid(static_cast<pid_t>(process_), &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

}  // namespace conifer
