# Installs the manual, and the licence of each library in the programs, from the Debian package that it came from.
foreach(guide README.md protocol.md CHANGELOG.md CONTRIBUTING.md LICENSE packaging/NOTICE.md)
  install(FILES ${PROJECT_SOURCE_DIR}/${guide} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Pyodide's archive has no copy of its licence.
install(FILES /usr/share/common-licenses/MPL-2.0 DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME pyodide OPTIONAL)
install(FILES /usr/share/doc/python3/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME python3 OPTIONAL)

set(built_in nlohmann-json3-dev libcli11-dev libfmt-dev libspdlog-dev libsqlitecpp-dev liblemon-dev
    libjs-codemirror)
if(TTT_STATIC OR WIN32)
  list(APPEND built_in libsqlite3-dev libssl-dev libutf8proc-dev libcsv-dev libqrcodegencpp-dev libstdc++6 libicu-dev
       libminizip-dev zlib1g-dev libpugixml-dev)
  install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-3 /usr/share/common-licenses/LGPL-2.1
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endif()
if(WIN32)
  list(APPEND built_in mingw-w64-common gcc-mingw-w64-base) # The first covers the runtime and winpthreads.
elseif(TTT_STATIC)
  list(APPEND built_in libncurses-dev libseccomp-dev libc6-dev)
endif()

foreach(package IN LISTS built_in)
  # An archive must not be made without them. Other systems have no such files, and can still install.
  if(TTT_STATIC OR WIN32 OR EXISTS /usr/share/doc/${package}/copyright)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package})
  endif()
endforeach()
