# What `cmake --install` installs, and what CPack makes: a .deb, or with TTT_STATIC a tarball.
# A build may do without Python for the lab, but a package may not.
set(CPACK_TTT_HAS_PYTHON ${TTT_HAS_PYTHON})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/needs_python.cmake)

if(WIN32)
  add_subdirectory(windows)
  return()
endif()
include(GNUInstallDirs)

install(TARGETS ttt ttt-server)
foreach(program ttt ttt-server)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${program})
  add_custom_command(OUTPUT ${made}.6.gz ${made}.bash ${made}.zsh DEPENDS ${program}
                     COMMAND ${program} --manual > ${made}.6
                     COMMAND gzip -9nf ${made}.6
                     COMMAND ${program} --completion bash > ${made}.bash
                     COMMAND ${program} --completion zsh > ${made}.zsh)
  add_custom_target(${program}-manual ALL DEPENDS ${made}.6.gz)
  install(FILES ${made}.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
  install(FILES ${made}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
  # Debian's zsh looks in one folder under /usr, and in another under /usr/local.
  install(CODE "
    set(folder site-functions)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
      set(folder vendor-completions)
    endif()
    file(INSTALL \"${made}.zsh\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/\${folder}\" RENAME _${program})")
endforeach()

# A unit names its program by its full path, which is known only when it is installed.
if(NOT TTT_STATIC)
  foreach(unit ttt-server.service ttt-worker.service)
    install(CODE "configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/${unit}.in\" \"${CMAKE_CURRENT_BINARY_DIR}/${unit}\" @ONLY)")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${unit} DESTINATION lib/systemd/system)
  endforeach()
  install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME ttt.conf)
endif()

include(documents.cmake)

set(CPACK_PACKAGE_CONTACT "The ttt developers <noreply@ttt.invalid>" CACHE STRING "Who maintains the package")
set(CPACK_PACKAGE_DESCRIPTION "A server that stores every move and runs tournaments, and a terminal client.
The server also serves a browser client, and takes bots over TCP.")
set(CPACK_STRIP_FILES ON)
if(TTT_STATIC)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ttt-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION education) # Those of "games" must be in /usr/games, which root's path lacks.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, bubblewrap, python3")
  file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/*)

  # Debian asks every package for these two.
  set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog)
  string(TIMESTAMP package_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  configure_file(changelog.in ${changelog} @ONLY)
  execute_process(COMMAND gzip -9nf ${changelog} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${changelog}.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
endif()
include(CPack)
