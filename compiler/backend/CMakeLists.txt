# The only target that sees LLVM and LLD.

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(LLD REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/lld")

howdah_sources(sources .)
add_library(howdah_backend STATIC ${sources})
howdah_configure(howdah_backend llvm)
target_include_directories(howdah_backend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(howdah_backend PUBLIC howdah_ir PRIVATE lldELF lldCommon LLVM)
