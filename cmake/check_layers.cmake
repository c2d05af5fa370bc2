# Fails on an #include that runs against the order of the layers. Usage: cmake -D root=DIRECTORY -P check_layers.cmake

# A layer may include itself and the layers before it.
set(layers
    core/base core/algebra core/lexicon core/formats core/catalogue core/model core/syntax core/semantics
    core/analysis core/hierarchy core/evaluation core/project core/report
    ui/render ui/figures ui/services ui/widgets ui/views ui/lessons ui/shell
    app)

function(get_layer_index path output)
    string(REGEX MATCH "^(app|[^/]+/[^/]+)" layer "${path}")
    list(FIND layers "${layer}" index)
    if(index EQUAL -1)
        message(SEND_ERROR "${path} is in no layer of cmake/check_layers.cmake.")
    endif()
    set(${output} ${index} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE sources RELATIVE ${root}
    ${root}/core/*.cpp ${root}/core/*.h ${root}/ui/*.cpp ${root}/ui/*.h ${root}/app/*.cpp ${root}/app/*.h)
if(NOT sources)
    message(FATAL_ERROR "No source files under root=\"${root}\".")
endif()
foreach(source IN LISTS sources)
    get_layer_index(${source} source_index)
    file(STRINGS ${root}/${source} headers REGEX "^#include \".*\\.h\"")
    list(TRANSFORM headers REPLACE "^#include \"([^\"]+)\".*" "\\1")
    foreach(header IN LISTS headers)
        get_layer_index(${header} header_index)
        if(header_index GREATER source_index)
            message(SEND_ERROR "${source} includes ${header}, which is in a higher layer.")
        endif()
    endforeach()
endforeach()
