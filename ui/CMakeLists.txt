# Figures, views and the window: a library, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(loewner_ui STATIC ${sources})
enable_unity_build(loewner_ui)
target_precompile_headers(loewner_ui PRIVATE ${standard_headers} <QtWidgets>)
set_target_properties(loewner_ui PROPERTIES AUTOMOC ON)
target_link_libraries(loewner_ui
    PUBLIC loewner_core Qt6::Widgets
    PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(loewner_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(loewner_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(loewner_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
