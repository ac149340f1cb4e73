add_library(ttt_training STATIC examples.cpp fit.cpp games.cpp model.cpp self_play.cpp tune.cpp)
target_link_libraries(ttt_training PUBLIC ttt_engine dep::fmt)
target_compile_options(ttt_training PRIVATE ${ttt_network_flags})

add_executable(ttt-train main.cpp)
target_link_libraries(ttt-train PRIVATE ttt_training CLI11::CLI11)
ttt_compile_quickly(ttt-train)
