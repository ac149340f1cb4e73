ttt_library(tournament ttt_protocol Boost::headers)
ttt_library(core ttt_tournament OpenSSL::Crypto)
ttt_library(store ttt_core ttt_posix dep::sqlitecpp)
ttt_library(net ttt_core ttt_engine ttt_posix Boost::headers dep::spdlog OpenSSL::SSL Threads::Threads)
ttt_library(web ttt_net ttt_assets ttt_sheets dep::qrcodegen)
ttt_library(app ttt_web ttt_store)

add_executable(ttt-server main.cpp)
target_link_libraries(ttt-server PRIVATE ttt_app CLI11::CLI11)
