add_subdirectory(cli)
if(HOWDAH_WORKBENCH)
  add_subdirectory(workbench)
endif()
