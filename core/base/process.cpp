#include "base/process.h"

namespace conifer {

ProcessResult runProcess(const Path& program, const std::vector<std::string>& arguments,
                         std::chrono::milliseconds timeLimit, const Progress& progress,
                         const std::function<void(std::string_view)>& hear) {
  constexpr std::size_t kLongAnswer = std::size_t{1} << 20;
  constexpr std::size_t kRoomForLongAnswer = std::size_t{64} << 20;
  const auto deadline = std::chrono::steady_clock::now() + timeLimit;
  ChildProcess child(program, arguments);
  std::string output;
  for (std::size_t heard = 0; child.readSome(output); heard = output.size()) {
    if (hear && output.size() > heard) hear(std::string_view(output).substr(heard));
    // A string that doubles copies a large answer several times, each time into fresh pages.
    if (output.size() > kLongAnswer && output.capacity() < kRoomForLongAnswer) output.reserve(kRoomForLongAnswer);
    progress.check();
    if (std::chrono::steady_clock::now() > deadline) return {ProcessResult::End::TimedOut};
  }
  const std::optional<int> status = child.wait();
  if (!status) return {ProcessResult::End::Crashed};
  return {ProcessResult::End::Exited, *status, std::move(output)};
}

}  // namespace conifer
