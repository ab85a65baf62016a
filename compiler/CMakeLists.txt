# Each phase is a target that names the phases it may use.

function(howdah_phase name)
  howdah_sources(sources ${name})
  if(sources)
    add_library(howdah_${name} STATIC ${sources})
    howdah_configure(howdah_${name} standard)
    target_link_libraries(howdah_${name} PUBLIC fmt::fmt ${ARGN})
  else()
    add_library(howdah_${name} INTERFACE)
    target_link_libraries(howdah_${name} INTERFACE fmt::fmt ${ARGN})
  endif()
endfunction()

howdah_phase(syntax)
howdah_phase(sema howdah_syntax howdah_abi)
howdah_phase(ir howdah_syntax howdah_abi)
howdah_phase(lower howdah_sema howdah_ir)
howdah_phase(passes howdah_ir)
