# Settings that every Howdah target shares.

# Sets `variable` to the C++ files below the given folders.
function(howdah_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Applies the warnings and one of the headers in cmake/precompiled (standard, llvm or qt).
function(howdah_configure target precompiled)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  if(HOWDAH_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    # With a timestamp in it, a precompiled header would never match ccache's copy.
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
  target_precompile_headers(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/cmake/precompiled/${precompiled}.h>")
endfunction()

# Copies the named files of the toolchain into `folder`. `advice` says how to get a missing one.
function(howdah_copy_toolchain_files folder advice)
  foreach(name IN LISTS ARGN)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT IS_ABSOLUTE "${path}")
      message(FATAL_ERROR "${name} is missing. ${advice}")
    endif()
    configure_file("${path}" "${folder}/${name}" COPYONLY)
  endforeach()
endfunction()
