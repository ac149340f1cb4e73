ttt_library(game)
ttt_library(os Boost::headers Threads::Threads)
if(WIN32)
  target_link_libraries(ttt_os PUBLIC ws2_32 mswsock iphlpapi shell32 bcrypt crypt32)
endif()
ttt_library(protocol ttt_game dep::fmt nlohmann_json::nlohmann_json dep::utf8proc)
target_compile_options(ttt_game PRIVATE $<$<CONFIG:Quick>:-O2>)

set(networks four.bin five.bin six.bin)
list(TRANSFORM networks PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/engine/networks/ OUTPUT_VARIABLE network_files)
ttt_embed(networks common/engine/network.hpp ttt::engine::find_network_file "${networks}" "${network_files}")
ttt_library(engine ttt_game ttt_networks ttt_os Threads::Threads)
target_compile_options(ttt_engine PRIVATE ${ttt_network_flags})

ttt_library(sheets ttt_protocol dep::csv dep::minizip dep::pugixml ICU::uc)
target_compile_definitions(ttt_os PRIVATE $<$<BOOL:${TTT_STATIC}>:TTT_STATIC>)

set(asset_root ${PROJECT_SOURCE_DIR}/client)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${asset_root} ${asset_root}/grading/*.css ${asset_root}/starters/*.*
     ${asset_root}/web/*.*)
list(FILTER assets INCLUDE REGEX "\\.(py|java|js|html|css|svg)$")
list(TRANSFORM assets PREPEND ${asset_root}/ OUTPUT_VARIABLE asset_files)

# The lab's editor.
find_path(codemirror_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "CodeMirror 5, as Debian's libjs-codemirror or npm's codemirror has it")
foreach(part lib/codemirror.js lib/codemirror.css mode/javascript/javascript.js addon/edit/matchbrackets.js)
  cmake_path(GET part FILENAME name)
  list(APPEND assets web/codemirror/${name})
  list(APPEND asset_files ${codemirror_DIR}/${part})
endforeach()

ttt_embed(assets common/assets/assets.hpp ttt::find_asset "${assets}" "${asset_files}")
