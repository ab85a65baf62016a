# Puts what programs are linked with beside the runtime in lib/howdah, so that compiling PHP needs
# no toolchain. A program is linked with every archive in that folder.

howdah_copy_toolchain_files("${PROJECT_BINARY_DIR}/lib/howdah"
  "./dev build installs the packages that Howdah needs."
  crt1.o crti.o crtn.o crtbegin.o crtend.o
  libstdc++.a libgcc.a libgcc_eh.a libc_nonshared.a libpcre2-8.a libdeflate.a libmd.a
  libmurmurhash.a libxxhash.a libcrypt.a libutf8proc.a)

add_dependencies(howdah_driver howdah_runtime)
