# Builds everything with AddressSanitizer and UBSan. Compiled programs are then linked with every
# library in lib/howdah/sanitizers, as the sanitizers must intercept the shared C++ library.

add_compile_options(-gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
  -fsanitize=address,undefined -fno-sanitize=function,vptr -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

howdah_copy_toolchain_files("${PROJECT_BINARY_DIR}/lib/howdah/sanitizers"
  "The sanitize preset needs libclang-rt-19-dev."
  libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so libgcc_s.so.1 libstdc++.so.6)

add_library(howdah_sanitizer_options OBJECT "${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.c")
link_libraries(howdah_sanitizer_options)
