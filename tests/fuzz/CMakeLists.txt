add_library(cawpe_readers STATIC readers.cpp)
target_link_libraries(cawpe_readers PUBLIC cawpe_test_support)
cawpe_optimise_lightly(cawpe_readers)
cawpe_add_suites(${CMAKE_CURRENT_SOURCE_DIR} cawpe_readers)

add_library(cawpe_fuzzer OBJECT fuzzer.cpp)
target_link_libraries(cawpe_fuzzer PUBLIC cawpe_readers)
if(NOT (CAWPE_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL Clang))
    return()
endif()

# Only what reads files reports its coverage, since the learners would drown it.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB_RECURSE sources ${core}/*.cpp)
list(FILTER sources INCLUDE REGEX
    "/core/(io|data|project|learners/storage)/|/(recipe|params|study|study_classifiers|score_reading|lesson_parser|control|facts|sandbox)\\.cpp$")
set_property(SOURCE ${sources} TARGET_DIRECTORY cawpe_core APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

add_custom_target(fuzzers)
foreach(reader delimited orange arff libsvm ts workbook spss stata sas project model predictions study lesson sandbox)
    add_executable(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE cawpe_fuzzer)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${reader})
endforeach()
