# Fails if a file includes a header from a later layer. The folders of one layer may use each other.
# It also fails if two headers define a type of one name, which the linker would silently take for the same.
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
    # The lessons have a namespace of their own.
    if(file MATCHES "\\.h$" AND NOT file MATCHES "^core/(learn|kernels)/")
        file(STRINGS ${root}/${file} types REGEX "^(class|struct) [A-Za-z0-9]+ (final )?[:{]")
        string(REGEX MATCHALL "(^|;)(class|struct) [A-Za-z0-9]+" types "${types}")
        list(FILTER types INCLUDE REGEX ".")
        list(TRANSFORM types REPLACE ".* " "")
        foreach(type ${types})
            if(DEFINED home_of_${type})
                message(SEND_ERROR "${file} and ${home_of_${type}} both define ${type}")
            endif()
            set(home_of_${type} ${file})
        endforeach()
    endif()
endforeach()
