find_package(Qt6 REQUIRED COMPONENTS Widgets)

add_executable(howdah main.cpp)
howdah_configure(howdah standard)
target_compile_definitions(howdah PRIVATE HOWDAH_VERSION="${PROJECT_VERSION}")
target_link_libraries(howdah PRIVATE howdah_views)
