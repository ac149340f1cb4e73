#include "common/os/windows/job.hpp"

#include <algorithm>

#include "common/os/windows/command_line.hpp"

namespace ttt::os {

// A program that crashes must die, and not wait behind a dialog.
Handle new_job() {
  Handle job = own(CreateJobObjectW(nullptr, nullptr), "job object");
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
    throw_last_error("job object");
  return job;
}

// It inherits its three streams and no other handle. With a hidden console of its own, it does not hear our Ctrl-C.
Handle start_in_job(const Launch& launch, HANDLE job, std::array<HANDLE, 3> streams) {
  const std::vector<std::string>& words = launch.words;
  const std::wstring folder = to_utf16(launch.folder);
  const std::wstring program = to_utf16(launch.program);
  std::wstring environment = launch.environment;
  std::vector<std::string> with_backslashes = words;  // For a batch file, which cmd runs.
  std::ranges::replace(with_backslashes.front(), '/', '\\');
  std::wstring line = to_utf16(command_line_of(with_backslashes));

  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<std::byte> memory(bytes);
  auto* attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data());
  if (InitializeProcThreadAttributeList(attributes, 1, 0, &bytes) == 0) throw_last_error("process attributes");
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> owner(
      attributes, DeleteProcThreadAttributeList);
  if (UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, static_cast<void*>(streams.data()),
                                sizeof streams, nullptr, nullptr) == 0) {
    throw_last_error("process attributes");
  }

  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = attributes};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT,
                     environment.empty() ? nullptr : environment.data(), folder.empty() ? nullptr : folder.c_str(),
                     &startup.StartupInfo, &started) == 0) {
    throw_last_error("cannot run " + words.front());
  }
  Handle process(started.hProcess);
  const Handle thread(started.hThread);
  // A packaged program, such as the Microsoft Store's Python, cannot be given its job as it is created.
  if (AssignProcessToJobObject(job, process.get()) == 0 || ResumeThread(thread.get()) == static_cast<DWORD>(-1)) {
    const DWORD cause = GetLastError();
    TerminateProcess(process.get(), 1);
    SetLastError(cause);
    throw_last_error("cannot run " + words.front());
  }
  return process;
}

}  // namespace ttt::os
