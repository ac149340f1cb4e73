ttt_library(game)
ttt_library(posix)
ttt_library(protocol ttt_game fmt::fmt nlohmann_json::nlohmann_json dep::utf8proc)
