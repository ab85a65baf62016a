# The models link no Qt Widgets; the widgets, panes and window that show them do.

find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Gui Widgets Svg)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

function(howdah_view_library name)
  howdah_sources(sources ${ARGN})
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
  howdah_configure(${name} qt)
  target_compile_definitions(${name} PUBLIC QT_NO_KEYWORDS)
endfunction()

howdah_view_library(howdah_models models)
target_link_libraries(howdah_models PUBLIC Qt6::DBus Qt6::Gui howdah_teach)

set(resource_folder "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE resources CONFIGURE_DEPENDS "${resource_folder}/*")
qt_add_resources(howdah_models resources PREFIX / BASE "${resource_folder}" FILES ${resources})

howdah_view_library(howdah_views widgets panes window)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/*.png")
qt_add_resources(howdah_views manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})
target_link_libraries(howdah_views PUBLIC howdah_models Qt6::Widgets Qt6::Svg ${QSCINTILLA_LIBRARY})
