#include "common/os/console.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/windows/object_handle.hpp>
#include <cstdio>
#include <iostream>

#include "common/os/event_loop.hpp"
#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "common/os/windows/console_writer.hpp"
#include "common/os/windows/standard_input.hpp"
#include "common/os/windows/win32.hpp"

namespace ttt::os {
namespace {

HANDLE handle_of(Standard stream) {
  constexpr std::array<DWORD, 3> names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return GetStdHandle(names.at(static_cast<std::size_t>(stream)));
}

}  // namespace

struct Console::Streams {
  Streams() {
    // A pipe or a file gets the same bytes as on Linux. In text mode, a CSV's CR LF would gain a second CR.
    for (FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    if (is_terminal(Standard::output)) output.emplace(std::cout, handle_of(Standard::output));
    if (is_terminal(Standard::error)) errors.emplace(std::cerr, handle_of(Standard::error));
  }
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  ~Streams() {
    if (former_input_mode) SetConsoleMode(handle_of(Standard::input), *former_input_mode | ENABLE_EXTENDED_FLAGS);
  }

  std::optional<ConsoleWriter> output;
  std::optional<ConsoleWriter> errors;
  StandardInput input;
  std::optional<boost::asio::windows::object_handle> keyboard;
  bool keys_awaited = false;
  std::optional<DWORD> former_input_mode;
};

std::shared_ptr<Console::Streams> Console::open_streams() { return std::make_shared<Streams>(); }
Input& Console::standard_input() { return streams_->input; }

bool Console::has_keys() {
  HANDLE input = handle_of(Standard::input);
  if (DWORD events = 0; GetNumberOfConsoleInputEvents(input, &events) != 0 && events > 0) return true;
  if (!streams_->keyboard) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), input, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    streams_->keyboard.emplace(EventLoop::context(), own(copy, "the console").release());
  }
  if (!std::exchange(streams_->keys_awaited, true)) {
    streams_->keyboard->async_wait([weak = std::weak_ptr(streams_)](boost::system::error_code) {
      if (const auto streams = weak.lock()) streams->keys_awaited = false;
    });
  }
  return false;
}

void Console::keep_output_flowing() {
  HANDLE input = handle_of(Standard::input);
  DWORD mode = 0;
  if (streams_->former_input_mode || GetConsoleMode(input, &mode) == 0) return;
  streams_->former_input_mode = mode;
  // With mouse input left on, Windows Terminal would send clicks here, and stop selecting text itself.
  SetConsoleMode(input, (mode & ~DWORD{ENABLE_QUICK_EDIT_MODE | ENABLE_MOUSE_INPUT}) | ENABLE_EXTENDED_FLAGS);
}

bool Console::is_terminal(Standard stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool Console::is_file(Standard stream) { return GetFileType(handle_of(stream)) == FILE_TYPE_DISK; }

void Console::erase_last_answer() {
  // The console keeps the lines that were typed, under the name of the program that read them.
  ExpungeConsoleCommandHistoryW(to_utf16(file_name(own_program())).data());

  HANDLE output = handle_of(Standard::output);
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(output, &screen) == 0 || screen.dwCursorPosition.Y == 0) return;
  const COORD start{0, static_cast<SHORT>(screen.dwCursorPosition.Y - 1)};
  DWORD erased = 0;
  FillConsoleOutputCharacterW(output, L' ', static_cast<DWORD>(screen.dwSize.X), start, &erased);
  SetConsoleCursorPosition(output, start);
}

}  // namespace ttt::os
