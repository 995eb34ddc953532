# find_package(Cawpe) gives the target Cawpe::core.
include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/CawpeTargets.cmake)
