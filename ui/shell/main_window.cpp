#include "ui/shell/main_window.h"

#include "core/base/input_file.h"
#include "core/project/project_file.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lessons_menu.h"
#include "ui/render/qt_text.h"
#include "ui/shell/autosave_service.h"
#include "ui/shell/data_menu.h"
#include "ui/shell/export_dialog.h"
#include "ui/shell/file_menu.h"
#include "ui/shell/help_menu.h"
#include "ui/shell/pinned_words_panel.h"
#include "ui/shell/presentation_controller.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/view_tabs.h"
#include "ui/shell/window_layout.h"
#include "ui/views/views.h"
#include "ui/widgets/figure_view.h"

#include <QDropEvent>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace loewner {
namespace {

constexpr auto geometryPreferenceKey = "geometry";
constexpr auto welcomePreferenceKey = "welcomed";
constexpr QKeyCombination exportFigureShortcut = Qt::CTRL | Qt::Key_E;
constexpr QKeyCombination darkThemeShortcut = Qt::CTRL | Qt::Key_D;

} // namespace

MainWindow::MainWindow(WindowContext& context)
    : context_(context), autosaveService_(new AutosaveService(context.getDocument(), context.getModelLoader(),
                                                              context.getNotifier(), this)),
      lessonPlayer_(new LessonPlayer(context.getDocument(), this)),
      pinnedWordsPanel_(new PinnedWordsPanel(context)), viewTabs_(new ViewTabs(context)),
      windowLayout_(new WindowLayout(
          {.pinnedWords = pinnedWordsPanel_,
           .viewTabs = viewTabs_,
           .modelConfig = createModelConfigPanel(context),
           .lesson = new LessonPanel(*lessonPlayer_, context.getModelLoader(), context.getJobRunner())},
          *lessonPlayer_, context.getNotifier(), context.getThemeService())),
      presentationController_(new PresentationController(*this, *lessonPlayer_, context.getThemeService())),
      fileMenu_(new FileMenu(context, this)),
      dataMenu_(new DataMenu(context.getDocument(), context.getModelLoader(), context.getJobRunner(),
                             context.getNotifier(), this)) {
    setAcceptDrops(true);
    setCentralWidget(windowLayout_);
    setStatusBar(new StatusBar(context.getModelLoader(), context.getJobRunner()));
    createMenus();
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        field->installEventFilter(this);
    }
    connect(presentationController_, &PresentationController::presentingChanged, windowLayout_,
            &WindowLayout::setPresenting);
    connect(&context.getExportService(), &ExportService::figureExportRequested, this,
            [this](const Figure& figure) { (new ExportDialog(context_, figure, this))->open(); });
    connect(&context.getDocument(), &Document::statusChanged, this, &MainWindow::updateWindowTitle);
    restoreWindowGeometry();
}

void MainWindow::openInitialProject(Project project, const std::string& path) {
    context_.getDocument().resetProject(std::move(project));
    if (!path.empty()) {
        fileMenu_->openProject(path);
    }
    if (QSettings preferences; !preferences.contains(welcomePreferenceKey)) {
        preferences.setValue(welcomePreferenceKey, true);
        context_.getNotifier().postNotification(
            {.text = "New to words as operators? Type a question on the left, such as “is a whale a fish?”, "
                     "or take the first lesson: three minutes.",
             .actions = {{"Start the lesson",
                          [this] { lessonPlayer_->playBuiltInLesson(loadBuiltInLessons().front()); }}}});
    }
    autosaveService_->offerRecovery([this] { return fileMenu_->confirmProjectReplacement(); });
    pinnedWordsPanel_->focusSearchField();
}

void MainWindow::createMenus() {
    auto* lessonsMenu = new LessonsMenu(
        *lessonPlayer_, context_.getDocument(), context_.getModelLoader(), context_.getJobRunner(),
        context_.getNotifier(), context_.getExportService(),
        [this] { return viewTabs_->getVisibleFigureSpecs(); }, this);
    for (QMenu* menu : std::initializer_list<QMenu*>{fileMenu_, createEditMenu(), createViewMenu(), dataMenu_,
                                                     lessonsMenu, createHelpMenu(this)}) {
        menuBar()->addMenu(menu);
        // Keeps the shortcuts active while the menu bar is hidden.
        addActions(menu->actions());
    }
}

QMenu* MainWindow::createEditMenu() {
    auto* menu = new QMenu("&Edit", this);
    const QUndoGroup& undoGroup = context_.getDocument().getUndoGroup();
    QAction* undoAction = undoGroup.createUndoAction(this);
    QAction* redoAction = undoGroup.createRedoAction(this);
    undoAction->setShortcuts(QKeySequence::Undo);
    redoAction->setShortcuts(QKeySequence::Redo);
    menu->addActions({undoAction, redoAction});
    menu->addSeparator();
    menu->addAction("&Find a word", QKeySequence::Find, pinnedWordsPanel_,
                    &PinnedWordsPanel::focusSearchField);
    menu->addAction("&Export the figure…", exportFigureShortcut, this, [this] {
        if (const FigureView* figureView = viewTabs_->findCurrentFigureView()) {
            context_.getExportService().requestFigureExport(figureView->getFigure());
        }
    });
    return menu;
}

QMenu* MainWindow::createViewMenu() {
    auto* menu = new QMenu("&View", this);
    for (int tabIndex = 0; tabIndex < viewTabs_->count(); ++tabIndex) {
        menu->addAction(viewTabs_->tabText(tabIndex), QKeySequence(QString("Ctrl+%1").arg(tabIndex + 1)),
                        this, [this, tabIndex] { viewTabs_->setCurrentIndex(tabIndex); });
    }
    menu->addSeparator();
    const auto addToggle = [&](const QString& text, const QKeySequence& shortcut, bool isChecked) {
        QAction* action = menu->addAction(text, shortcut);
        action->setCheckable(true);
        action->setChecked(isChecked);
        return action;
    };
    ThemeService& themeService = context_.getThemeService();
    connect(addToggle("&Model configuration panel", Qt::Key_F9, true), &QAction::toggled, windowLayout_,
            &WindowLayout::setModelConfigPanelEnabled);
    connect(addToggle("&Dark theme", darkThemeShortcut, themeService.getTheme().isDark), &QAction::toggled,
            &themeService, &ThemeService::setDarkMode);
    menu->addAction(presentationController_->getToggleAction());
    return menu;
}

void MainWindow::restoreWindowGeometry() {
    if (restoreGeometry(QSettings().value(geometryPreferenceKey).toByteArray())) {
        return;
    }
    constexpr QSize preferredSize(1440, 880);
    constexpr QSize decorationSize(20, 40);
    resize(preferredSize.boundedTo(screen()->availableSize() - decorationSize));
    setWindowState(size() == preferredSize ? Qt::WindowNoState : Qt::WindowMaximized);
}

void MainWindow::updateWindowTitle() {
    const Document& document = context_.getDocument();
    const std::string name = document.getPath().empty() ? "Untitled" : getFileName(document.getPath());
    setWindowTitle(toQString(name) + "[*] – Loewner");
    setWindowModified(document.isModified());
}

bool MainWindow::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    // On X11 a text field would override these shortcuts with "end of line" and "delete".
    const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
    return keys == exportFigureShortcut || keys == darkThemeShortcut;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileMenu_->confirmProjectReplacement());
    if (event->isAccepted() && !presentationController_->isPresenting()) {
        QSettings().setValue(geometryPreferenceKey, saveGeometry());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    event->setAccepted(urls.size() == 1 && urls.front().isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::string path = event->mimeData()->urls().value(0).toLocalFile().toStdString();
    // Deferred, because the drag must end before a dialog opens.
    QTimer::singleShot(0, this, [this, path] {
        if (path.ends_with(".loewner")) {
            fileMenu_->openProject(path);
        } else {
            dataMenu_->detectAndLoadFile(path);
        }
    });
}

} // namespace loewner
