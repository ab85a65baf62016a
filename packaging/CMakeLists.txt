# What `cmake --install` puts in a prefix, and how CPack makes a Debian package of it.

# Compresses `file` at build time, without a timestamp, and installs the result.
function(howdah_install_compressed file destination)
  set(compressed "${CMAKE_CURRENT_BINARY_DIR}/${file}.gz")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  execute_process(COMMAND gzip -9 --no-name INPUT_FILE "${CMAKE_CURRENT_SOURCE_DIR}/${file}"
    OUTPUT_FILE "${compressed}" COMMAND_ERROR_IS_FATAL ANY)
  install(FILES "${compressed}" DESTINATION "${destination}")
endfunction()

set(share "${CMAKE_INSTALL_DATADIR}")
set(documents "${share}/doc/howdah")

# The compiler looks for lib/howdah beside its own bin, so these two folders are fixed.
install(TARGETS howdahc DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/howdah" DESTINATION lib)

howdah_install_compressed(howdahc.1 "${CMAKE_INSTALL_MANDIR}/man1")
howdah_install_compressed(changelog "${documents}")
install(FILES copyright DESTINATION "${documents}")
foreach(package IN ITEMS
    libabsl-dev libc6-dev libcli11-dev libcrypt-dev libdeflate-dev liblld-19 libmd-dev
    libmurmurhash-dev libpcre2-dev libstdc++6 libutf8proc-dev libxxhash-dev nlohmann-json3-dev)
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  install(FILES "${notice}" DESTINATION "${documents}/third-party" RENAME ${package} OPTIONAL)
endforeach()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION "${documents}/manual")
install(FILES howdahc.bash DESTINATION "${share}/bash-completion/completions" RENAME howdahc)

# Compiled programs read the time zones when they run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)

if(HOWDAH_WORKBENCH)
  install(TARGETS howdah DESTINATION bin)
  howdah_install_compressed(howdah.1 "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES howdah.desktop DESTINATION "${share}/applications")
  install(FILES howdah.metainfo.xml DESTINATION "${share}/metainfo"
    RENAME org.howdah.howdah.metainfo.xml)
  install(FILES howdah.mime.xml DESTINATION "${share}/mime/packages" RENAME howdah.xml)
  install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/howdah.svg"
    DESTINATION "${share}/icons/hicolor/scalable/apps")
  # Plugins, a font and a child process, which dpkg-shlibdeps cannot see.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", fonts-dejavu-core, graphviz, qt6-qpa-plugins")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME howdah)
set(CPACK_PACKAGE_CONTACT "The Howdah contributors <howdah@howdah.invalid>"
  CACHE STRING "The Maintainer field of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "PHP-to-native compiler and reference-counting workbench")
set(CPACK_PACKAGE_DESCRIPTION
  "Howdah compiles PHP 8.5 to native programs. Its workbench shows the source, the
IR after each pass and the assembly side by side, steps through the heap of a
run, and traces each leaked block to the code that is to blame.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "php-cli")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
