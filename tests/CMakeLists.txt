find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
# The support vector machines are checked against it.
cawpe_find_library(svm svm.h)

cawpe_sources(support_sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(cawpe_test_support STATIC ${support_sources})
cawpe_compile_by_folder(cawpe_test_support)
target_link_libraries(cawpe_test_support PUBLIC cawpe_core Qt6::Test)
target_compile_definitions(cawpe_test_support PRIVATE
    CAWPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CAWPE_PROGRAM="$<TARGET_FILE:cawpe>")
cawpe_optimise_lightly(cawpe_test_support)

set(most_seconds 600)
if(CAWPE_SANITIZE)
    set(most_seconds 3000)
endif()

# Every FOLDER/**/NAME_test.cpp is one suite, linked against the libraries that follow FOLDER.
function(cawpe_add_suites folder)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source ${suites})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE cawpe_test_support ${ARGN})
        target_compile_options(${name} PRIVATE -O0)
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT ${most_seconds})
    endforeach()
endfunction()

cawpe_add_suites(core Eigen3::Eigen external::svm external::readstat)
cawpe_add_suites(app)

# Hiding an instruction set from the loader makes it take the next build of the kernels down.
foreach(name kernels_test solvers_test numeric_learners_test knn_test)
    foreach(hidden AVX512F AVX2)
        add_test(NAME ${name}_without_${hidden} COMMAND ${name})
        set_tests_properties(${name}_without_${hidden} PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.hwcaps=-${hidden})
    endforeach()
endforeach()

cawpe_sources(window_support_sources ${CMAKE_CURRENT_SOURCE_DIR}/ui/support)
add_library(cawpe_window_support STATIC ${window_support_sources})
cawpe_compile_by_folder(cawpe_window_support)
target_link_libraries(cawpe_window_support PUBLIC cawpe_test_support cawpe_ui)
cawpe_optimise_lightly(cawpe_window_support)
foreach(folder ui explore study learn)
    cawpe_add_suites(${folder} cawpe_window_support)
endforeach()

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)

add_subdirectory(benchmarks)
add_subdirectory(fuzz)
