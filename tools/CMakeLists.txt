# Development tools. They are outside the default build, and share the tests' fixtures.
add_custom_target(tools)

# Builds the sources in `directory` as the program `name`.
function(add_tool name directory library)
    file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
    add_executable(${name} ${sources})
    enable_unity_build(${name})
    target_link_libraries(${name} PRIVATE ${library})
    add_dependencies(tools ${name})
endfunction()

add_tool(loewner_benchmark benchmark loewner_gui_test_support)
add_dependencies(loewner_benchmark loewner)
add_tool(loewner_screenshots screenshots loewner_gui_test_support)
add_tool(loewner_calibrate calibration loewner_test_support)
add_tool(loewner_calibrate_links link_calibration loewner_test_support)
add_tool(loewner_negation negation loewner_test_support)
