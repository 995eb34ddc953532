# Drawing stands alone, so that Qt Charts stays behind it and `cawpe-draw` needs no pages.
cawpe_sources(chart_sources ${CMAKE_CURRENT_SOURCE_DIR}/charts)
add_library(cawpe_charts STATIC ${chart_sources})
target_link_libraries(cawpe_charts PUBLIC cawpe_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
cawpe_optimise_lightly(cawpe_charts)

cawpe_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM sources ${chart_sources})
add_library(cawpe_ui STATIC ${sources})
target_link_libraries(cawpe_ui PUBLIC cawpe_charts)
set_target_properties(cawpe_ui PROPERTIES AUTOMOC ON)
cawpe_optimise_lightly(cawpe_ui)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE look CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/theme/*)
qt_add_resources(cawpe_ui look PREFIX / BASE ${resources} FILES ${look})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(cawpe_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
