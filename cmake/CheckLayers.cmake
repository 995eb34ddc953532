# Fails if a file includes a header from a later layer. The folders of one layer may use each other.
cmake_minimum_required(VERSION 3.25)
set(layers
    "core/(support|kernels|metrics|statistics)"
    "core/data"
    "core/io"
    "core/(learners|combiners)"
    "core/evaluation"
    "core/project"
    "core/charts"
    "core/(explore|study|learn)"
    "ui/charts"
    "ui/(widgets|jobs)"
    "ui/(shell|explore|study|learn)"
    "app")

function(layer_of path result)
    set(index 0)
    foreach(layer IN LISTS layers)
        if(path MATCHES "^${layer}/")
            set(${result} ${index} PARENT_SCOPE)
            return()
        endif()
        math(EXPR index "${index} + 1")
    endforeach()
    message(FATAL_ERROR "${path} is in no layer")
endfunction()

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE files RELATIVE ${root} ${root}/core/* ${root}/ui/* ${root}/app/*)
list(FILTER files INCLUDE REGEX "\\.(h|cpp)$")
foreach(file ${files})
    layer_of(${file} own)
    file(STRINGS ${root}/${file} headers REGEX "^#include \"(core|ui|app|tests)/")
    list(TRANSFORM headers REPLACE "^#include \"([^\"]+)\".*" "\\1")
    foreach(header ${headers})
        layer_of(${header} used)
        if(used GREATER own)
            message(SEND_ERROR "${file} may not include ${header}")
        endif()
    endforeach()
endforeach()
