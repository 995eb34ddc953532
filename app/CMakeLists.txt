cawpe_sources(cli_sources ${CMAKE_CURRENT_SOURCE_DIR}/cli)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(cawpe_cli STATIC ${cli_sources})
cawpe_compile_by_folder(cawpe_cli)
target_link_libraries(cawpe_cli PUBLIC cawpe_core)
cawpe_optimise_lightly(cawpe_cli)

add_executable(cawpe cli/main.cpp)
target_link_libraries(cawpe PRIVATE cawpe_cli)

cawpe_sources(draw_sources ${CMAKE_CURRENT_SOURCE_DIR}/draw)
add_executable(cawpe-draw ${draw_sources})
cawpe_compile_by_folder(cawpe-draw)
target_link_libraries(cawpe-draw PRIVATE cawpe_cli cawpe_charts)
cawpe_optimise_lightly(cawpe-draw)

add_executable(cawpe-workbench gui/main.cpp)
target_link_libraries(cawpe-workbench PRIVATE cawpe_ui)
cawpe_optimise_lightly(cawpe-workbench)

add_custom_target(programs DEPENDS cawpe cawpe-draw cawpe-workbench)
