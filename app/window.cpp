#include "app/window.h"

#include "core/base/input_file.h"
#include "core/project/data_files.h"
#include "ui/services/view_settings.h"
#include "ui/shell/main_window.h"
#include "ui/views/compare/power_page.h"

#include <QApplication>

namespace loewner {
namespace {

/// The command line's options as a model configuration and view settings, with absolute paths.
Project createInitialProject(const ParameterValues& parameters) {
    // Reports an unknown rule or scaling as a usage error before the window opens.
    const auto composition = parameters.parse<CompositionOptions>();
    WorkspaceState workspace{.modelConfig = parameters.parse<ModelConfig>()};
    workspace.setViewSettings(getViewKey(ViewId::Sentences),
                              parameters.select({&getDescriptor(&CompositionOptions::rule),
                                                 &getDescriptor(&CompositionOptions::scaling)}));
    if (composition.power > 1) {
        workspace.activeView = getViewKey(ViewId::Compare);
        workspace.setViewSettings(getViewKey(ViewId::Compare),
                                  parameters.select(getDescriptors<CompositionOptions>())
                                      .set(&PageSettings::pageKey, powerPageKey));
    }
    workspace.setViewSettings(getViewKey(ViewId::Rank),
                              parameters.select({&getDescriptor(&CommonOptions::measures)}));
    return transformPaths({.workspace = workspace}, [](const std::string& path) {
        return getFileInfo(path).absoluteFilePath().toStdString();
    });
}

} // namespace

int runWindow(const Invocation& invocation) {
    QApplication::setOrganizationName("loewner");
    QApplication::setApplicationName("loewner");
    QApplication::setDesktopFileName("org.loewner.Loewner");
    QApplication::setWindowIcon(QIcon(":/loewner.svg"));
    Project project = createInitialProject(invocation.parameters);

    WindowContext context;
    context.getThemeService().restoreTheme();
    MainWindow window(context);
    window.openInitialProject(std::move(project),
                              invocation.arguments.empty() ? "" : invocation.arguments[0]);
    window.show();
    return QApplication::exec();
}

} // namespace loewner
