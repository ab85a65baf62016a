# Puts what programs are linked with beside the runtime in lib/howdah, so that compiling PHP needs
# no toolchain. A program is linked with every archive in that folder.

foreach(name IN ITEMS crt1.o crti.o crtn.o crtbegin.o crtend.o
    libstdc++.a libgcc.a libgcc_eh.a libc_nonshared.a libpcre2-8.a libdeflate.a libmd.a
    libmurmurhash.a libxxhash.a libcrypt.a libutf8proc.a)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${path}")
    message(FATAL_ERROR "${name} is missing. ./dev build installs the packages that Howdah needs.")
  endif()
  configure_file("${path}" "${PROJECT_BINARY_DIR}/lib/howdah/${name}" COPYONLY)
endforeach()

add_dependencies(howdah_driver howdah_runtime)
