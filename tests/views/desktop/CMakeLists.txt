howdah_test(desktop_test howdah_views)
target_sources(desktop_test PRIVATE ../window/user.cpp)
# The product has no way to fail on request, so saboteur.cpp is linked in front of three functions.
target_link_options(desktop_test PRIVATE
  LINKER:--wrap=_ZN6howdah6passes11runPipelineERNS_2ir6ModuleERKNS0_15PipelineOptionsE
  LINKER:--wrap=_ZN4llvm11LLVMContextC1Ev
  LINKER:--wrap=_ZN3lld7lldMainEN4llvm8ArrayRefIPKcEERNS0_11raw_ostreamES6_NS1_INS_9DriverDefEEE)
