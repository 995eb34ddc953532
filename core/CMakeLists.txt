add_subdirectory(kernels)

cawpe_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/core/kernels/")
add_library(cawpe_core STATIC ${sources})
cawpe_compile_by_folder(cawpe_core)
target_include_directories(cawpe_core
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/cawpe>
    PRIVATE ${BOOST_INCLUDE_DIR} ${XGBOOST_INCLUDE_DIR})
set_source_files_properties(support/version.cpp PROPERTIES COMPILE_DEFINITIONS CAWPE_VERSION="${PROJECT_VERSION}")
target_compile_options(cawpe_core PRIVATE "$<$<CONFIG:Release>:-O2;-ftree-vectorize>")
target_link_libraries(cawpe_core
    PUBLIC cawpe_kernels Qt6::Core Threads::Threads
    PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> LibArchive::LibArchive ZLIB::ZLIB
            external::fftw3f external::readstat)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${resources}/datasets/* ${resources}/lessons/* ${resources}/studies/*
    ${resources}/scripts/*.py ${resources}/web/* ${resources}/workbook/*)
qt_add_resources(cawpe_core bundled PREFIX / BASE ${resources} FILES ${bundled} OUTPUT_TARGETS resource_objects)
set(CAWPE_CORE_RESOURCES ${resource_objects} PARENT_SCOPE)
set_target_properties(cawpe_core PROPERTIES EXPORT_NAME core)
target_compile_features(cawpe_core PUBLIC cxx_std_20)
