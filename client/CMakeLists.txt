ttt_library(session ttt_protocol ttt_posix Boost::headers Threads::Threads)
ttt_library(terminal ttt_session)
ttt_library(commands ttt_terminal)

add_executable(ttt main.cpp host.cpp)
target_link_libraries(ttt PRIVATE ttt_commands ttt_app CLI11::CLI11)
ttt_compile_quickly(ttt)
