# The only target that sees LLVM and LLD.

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(LLD REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/lld")

howdah_sources(sources .)
add_library(howdah_backend STATIC ${sources})
howdah_configure(howdah_backend llvm)
target_include_directories(howdah_backend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

# Loading the shared libLLVM takes as long as compiling and linking a small program. A program that
# sets the property HOWDAH_STATIC_LLVM gets only the parts in use, at the price of a slower link.
set(used_targets X86 AArch64)
set(components passes bitreader bitwriter lto option debuginfodwarf)
foreach(target IN LISTS used_targets)
  list(APPEND components ${target}CodeGen ${target}Desc ${target}Info)
endforeach()
llvm_map_components_to_libnames(static_llvm ${components})
# LLD registers every target for link-time optimization, which it is never asked to do here.
foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  set(parts AsmParser)
  if(NOT target IN_LIST used_targets)
    list(APPEND parts Target TargetInfo TargetMC AsmPrinter)
  endif()
  foreach(part IN LISTS parts)
    list(APPEND static_llvm "-Wl,--defsym=LLVMInitialize${target}${part}=howdahSkipTarget")
  endforeach()
endforeach()
# It would also load Polly, which Debian packages apart.
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport)
list(APPEND static_llvm "-Wl,--defsym=_Z18getPollyPluginInfov=howdahSkipTarget")
get_target_property(support_libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
list(FILTER support_libraries EXCLUDE REGEX "libz3")
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${support_libraries})
add_library(howdah_static_llvm INTERFACE)
target_link_libraries(howdah_static_llvm INTERFACE ${static_llvm} -Wl,--gc-sections,--as-needed -no-pie)

set_property(TARGET lldCommon PROPERTY INTERFACE_LINK_LIBRARIES
  "$<IF:$<BOOL:$<TARGET_PROPERTY:HOWDAH_STATIC_LLVM>>,howdah_static_llvm,LLVM>")
set_property(TARGET lldELF PROPERTY INTERFACE_LINK_LIBRARIES
  lldCommon ZLIB::ZLIB zstd::libzstd_shared)
target_link_libraries(howdah_backend PUBLIC howdah_ir PRIVATE lldELF)

# The passes and LLVM allocate many small blocks on several threads, where glibc's malloc is slow. A
# sanitizer brings its own.
if(NOT TARGET howdah_sanitizer_options)
  find_package(mimalloc 2.0 REQUIRED)
  target_link_libraries(howdah_backend PRIVATE mimalloc)
endif()
