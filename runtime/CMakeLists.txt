add_library(howdah_abi INTERFACE)
