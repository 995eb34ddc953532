cmake_minimum_required(VERSION 3.25)
project(OwnLearner LANGUAGES CXX)

find_package(Cawpe REQUIRED)
add_executable(own_learner own_learner.cpp)
target_link_libraries(own_learner PRIVATE Cawpe::core)
