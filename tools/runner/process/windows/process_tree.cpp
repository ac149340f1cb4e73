// The program is put in a Job Object before it runs.
#include "tools/runner/process/process_tree.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/asio/windows/object_handle.hpp>
#include <sstream>

#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "common/os/windows/job.hpp"
#include "common/os/windows/win32.hpp"
// It must follow windows.h.
#include <psapi.h>

namespace ttt::os {
namespace {

constexpr std::array<const char*, 4> runnable_endings{".exe", ".com", ".bat", ".cmd"};

bool has_runnable_ending(const std::string& path) {
  return std::ranges::any_of(runnable_endings, [&](const char* ending) {
    return path.size() > 4 && _stricmp(path.c_str() + path.size() - 4, ending) == 0;
  });
}

std::wstring new_pipe_name() {
  static std::atomic<unsigned> count{0};
  return LR"(\\.\pipe\ttt-)" + std::to_wstring(GetCurrentProcessId()) + L'-' + std::to_wstring(++count);
}

/// Opens `ours` for Asio, and returns the other end. Only a named pipe can be asynchronous at one end alone.
Handle open_pipe(auto& ours, DWORD our_direction) {
  const std::wstring name = new_pipe_name();
  constexpr DWORD buffer_bytes = 65'536;
  ours.assign(own(CreateNamedPipeW(name.c_str(), our_direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_bytes, buffer_bytes, 0, nullptr),
                  "pipe")
                  .release());
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof(SECURITY_ATTRIBUTES), .bInheritHandle = TRUE};
  const DWORD access = our_direction == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES
                                                            : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
  return own(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr), "pipe");
}

// A crash leaves an exception's code as the status. Those from 0xE0000000 are programs' own, such as exit(-1).
Exit exit_with(DWORD status) {
  switch (status) {
    case STATUS_ACCESS_VIOLATION: return {.crash = "access violation"};
    case STATUS_STACK_OVERFLOW: return {.crash = "stack overflow"};
    case STATUS_INTEGER_DIVIDE_BY_ZERO: return {.crash = "division by zero"};
    case STATUS_DLL_NOT_FOUND: return {.crash = "a DLL that it needs is missing"};
    default: break;
  }
  if (status >> 28U != 0xC) return {.status = static_cast<int>(status)};
  std::ostringstream text;
  text << "exception 0x" << std::hex << status;
  return {.crash = text.str()};
}

JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts_of(const Handle& job) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
  QueryInformationJobObject(job.get(), JobObjectBasicAccountingInformation, &count, sizeof count, nullptr);
  return count;
}

}  // namespace

struct ProcessTree::Parts {
  Handle job = new_job();
  boost::asio::windows::object_handle program{EventLoop::context()};
  bool exited = false;
};

ProcessTree::ProcessTree(const Command& command, const Pipes& pipes) : parts_(std::make_shared<Parts>()) {
  if (command.sandbox) throw std::runtime_error("Windows has no sandbox");
  SetErrorMode(SEM_FAILCRITICALERRORS);  // Inherited, so that a missing DLL opens no dialog either.
  const Handle input = open_pipe(pipes.input, PIPE_ACCESS_OUTBOUND);
  const Handle output = open_pipe(pipes.output, PIPE_ACCESS_INBOUND);
  const Handle errors = open_pipe(pipes.errors, PIPE_ACCESS_INBOUND);
  const Launch launch{path_of_program(command.words.front()), command.words, command.folder};
  parts_->program.assign(start_in_job(launch, parts_->job.get(), {input.get(), output.get(), errors.get()}).release());
  parts_->program.async_wait([weak = std::weak_ptr(parts_)](boost::system::error_code) {
    if (const auto parts = weak.lock()) {
      parts->exited = true;
      TerminateJobObject(parts->job.get(), 1);
    }
  });
}

ProcessTree::~ProcessTree() = default;

bool ProcessTree::has_exited() { return parts_->exited; }

ProcessorUse ProcessTree::processor_use() const {
  const auto accounts = accounts_of(parts_->job);
  return {.running =
              std::chrono::nanoseconds(100 * (accounts.TotalUserTime.QuadPart + accounts.TotalKernelTime.QuadPart))};
}

std::uint64_t ProcessTree::memory_use() const {
  struct {
    DWORD assigned = 0;
    DWORD listed = 0;
    std::array<ULONG_PTR, 256> ids{};
  } list;  // It is a JOBOBJECT_BASIC_PROCESS_ID_LIST, with room.
  QueryInformationJobObject(parts_->job.get(), JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
  std::uint64_t bytes = 0;
  for (DWORD index = 0; index < list.listed; ++index) {
    const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(list.ids.at(index))));
    PROCESS_MEMORY_COUNTERS counters{};
    if (process && K32GetProcessMemoryInfo(process.get(), &counters, sizeof counters) != 0)
      bytes += counters.PagefileUsage;
  }
  return bytes;
}

std::optional<bool> ProcessTree::is_asleep() const { return std::nullopt; }
bool ProcessTree::has_sandbox() const { return false; }
int ProcessTree::take_listener() { return -1; }

std::optional<Exit> ProcessTree::kill() {
  HANDLE program = parts_->program.native_handle();
  DWORD status = 0;
  const bool exited = WaitForSingleObject(program, 0) == WAIT_OBJECT_0 && GetExitCodeProcess(program, &status) != 0;
  TerminateJobObject(parts_->job.get(), 1);
  wait_despite_interrupts([this] { return parts_->exited && accounts_of(parts_->job).ActiveProcesses == 0; },
                          std::chrono::seconds(2));
  return exited ? std::optional(exit_with(status)) : std::nullopt;
}

std::optional<bool> has_unread_bytes(boost::asio::writable_pipe& /*pipe*/) { return std::nullopt; }

// As cmd looks for it: here, and then on PATH, with or without its ending.
std::string path_of_program(const std::string& program) {
  std::vector<std::string> places{program};
  std::istringstream folders(file_name(program) == program ? variable("PATH") : "");
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    if (!folder.empty()) places.push_back(path_in(folder, program));
  }
  for (const std::string& place : places) {
    if (has_runnable_ending(place) && exists(place)) return absolute_path(place);
    for (const char* ending : runnable_endings) {
      if (exists(place + ending)) return absolute_path(place + ending);
    }
  }
  const char* cause = exists(program) ? "it is not a program. Put what runs it first, as in \"py bot.py\""
                                      : "there is no such program, here or on PATH. A path with spaces needs 'quotes'";
  throw std::runtime_error("cannot run " + program + ": " + cause);
}

}  // namespace ttt::os
