file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(loewner ${sources})
enable_unity_build(loewner)
add_dependencies(loewner check_layers)
set_target_properties(loewner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(loewner PRIVATE loewner_ui CLI11::CLI11)

add_custom_command(TARGET loewner POST_BUILD BYPRODUCTS loewner.1 loewner.bash
    COMMAND loewner generate man -o loewner.1
    COMMAND loewner generate bash -o loewner.bash)
