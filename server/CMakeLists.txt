# LEMON does not compile as C++20, so the one file that includes it is a library of its own.
add_library(ttt_matching STATIC tournaments/perfect_matching.cpp)
target_link_libraries(ttt_matching PRIVATE dep::lemon)
set_target_properties(ttt_matching PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)

# The hub and all that it is made of. These folders share most of their headers, so they are compiled together.
ttt_library(hub FOLDERS records runtime players classes games lobby tournaments assignments ladders sign_in hub
            EXCEPT perfect_matching LINK ttt_sheets ttt_matching OpenSSL::Crypto)
ttt_library(store LINK ttt_hub ttt_os dep::sqlitecpp Threads::Threads)
# These three folders are compiled together, so that Asio is compiled once.
ttt_library(app FOLDERS net http app
            LINK ttt_store ttt_engine ttt_web_files ttt_sheets Boost::headers dep::spdlog dep::qrcodegen OpenSSL::SSL)
