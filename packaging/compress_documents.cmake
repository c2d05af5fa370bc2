# Debian wants the manual page and the changelog gzipped, and the changelog under this name.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/doc/loewner/CHANGELOG.md ${share}/doc/loewner/changelog)
execute_process(COMMAND gzip -9n ${share}/man/man1/loewner.1 ${share}/doc/loewner/changelog COMMAND_ERROR_IS_FATAL ANY)
