# What `cmake --install` puts where, and the Debian package of the same files.
include(GNUInstallDirs)
set(id org.loewner.Loewner)
set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${data}/doc/loewner)

install(TARGETS loewner)
install(DIRECTORY ../docs DESTINATION ${doc})
install(FILES ../README.md ../CHANGELOG.md ../CITATION.cff ../LICENSE copyright DESTINATION ${doc})
install(FILES ${PROJECT_BINARY_DIR}/app/loewner.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/app/loewner.bash DESTINATION ${data}/bash-completion/completions RENAME loewner)
install(FILES ${id}.desktop DESTINATION ${data}/applications)
install(FILES ${id}.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${id}.mime.xml DESTINATION ${data}/mime/packages RENAME ${id}.xml)
install(FILES ../resources/loewner.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME ${id}.svg)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME loewner)
set(CPACK_PACKAGE_CONTACT "The Loewner contributors")
set(CPACK_PACKAGE_DESCRIPTION "A word is a positive matrix, and \\\"A is a kind of B\\\" is the Loewner order
between two matrices. Loewner explores WordNet in these terms, composes
sentences, scores test sets, plays lessons and exports figures for print.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/compress_documents.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the linker cannot see. OpenBLAS's serial build is not safe to call from several threads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "wordnet-base, link-grammar-dictionaries-en, libopenblas0-pthread, qt6-qpa-plugins, fonts-inter, fonts-dejavu-core, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
include(CPack)
