# Builds the runtime with AddressSanitizer and UBSan. Programs are then linked with every library in
# lib/howdah/sanitizers, as the sanitizers must intercept the shared C++ library.

option(HOWDAH_SANITIZE "Build the runtime with AddressSanitizer and UBSan" OFF)

block()
  set(folder "${PROJECT_BINARY_DIR}/lib/howdah/sanitizers")
  file(REMOVE_RECURSE "${folder}")
  if(HOWDAH_SANITIZE)
    target_compile_options(howdah_runtime PRIVATE -O1 -gline-tables-only -fno-omit-frame-pointer
      -fsanitize=address,undefined -fno-sanitize=function,vptr -fno-sanitize-recover=all)
    foreach(name IN ITEMS libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so libgcc_s.so.1 libstdc++.so.6)
      execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
        OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
      if(NOT IS_ABSOLUTE "${path}")
        message(FATAL_ERROR "${name} is missing. The sanitize preset needs libclang-rt-19-dev.")
      endif()
      configure_file("${path}" "${folder}/${name}" COPYONLY)
    endforeach()
  endif()
endblock()
