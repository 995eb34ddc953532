cmake_minimum_required(VERSION 3.25)
project(CawpeWorkbench VERSION 0.2.0 DESCRIPTION "A workbench for classifier ensembles" LANGUAGES CXX)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

option(BUILD_TESTING "Build the test suites" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Install.cmake)
