#include "core/base/input_file.h"
#include "core/project/project_file.h"
#include "tests/gui_support/window_driver.h"
#include "ui/shell/export_dialog.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QToolButton>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

using namespace loewner;

namespace {

QDir getRecoveryDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/loewner/unsaved";
}

void pressShortcut(WindowDriver& driver, Qt::Key key) {
    driver.window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(driver.window.get()));
    driver.pressKey(driver.window.get(), key, Qt::ControlModifier);
}

/// Presses Ctrl+S, and clicks `buttonText` in each message box. A file dialog receives `saveAsPath`. Returns
/// the number of message boxes.
int saveAndAnswerPrompts(WindowDriver& driver, const QString& buttonText,
                         const std::string& saveAsPath = "") {
    int promptCount = 0;
    QTimer timer;
    timer.callOnTimeout([&] {
        if (auto* messageBox = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            ++promptCount;
            for (QAbstractButton* button : messageBox->buttons()) {
                if (button->text().remove('&') == buttonText) {
                    button->click();
                }
            }
        } else if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            // A selected file would take precedence over the entered name.
            dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(toQString(saveAsPath));
            // QFileDialog::accept is protected.
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    timer.start(5);
    pressShortcut(driver, Qt::Key_S);
    return promptCount;
}

void playFirstLesson(WindowDriver& driver) {
    driver.triggerAction(toQString(loadBuiltInLessons().front().title));
}

Project createPetProject() {
    return {.workspace = {.modelConfig = getPetModel()->getConfig()}};
}

} // namespace

class TestDocument : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;
    const std::string projectPath_ = directory_.getPath("project.loewner");

private slots:
    void init() {
        getRecoveryDirectory().removeRecursively();
        writeProject(createPetProject(), projectPath_);
    }

    void lessonLeavesProjectUnchanged() {
        WindowDriver driver(getPetModel()->getConfig());
        Document& document = driver.context.getDocument();
        driver.openProject(projectPath_);
        driver.context.getNavigator().showView(ViewId::InlineModel);
        driver.waitUntilIdle();
        driver.clickControl("Add a word");
        driver.enterText("Search", "tabby");
        pressShortcut(driver, Qt::Key_S);
        const Project expectedProject = document.getProject();
        const std::string expectedContent = readFileContent(projectPath_);
        const ModelPtr expectedModel = driver.context.getModelLoader().getModel();

        playFirstLesson(driver);
        pressShortcut(driver, Qt::Key_Z);
        driver.clickControl("Next →");
        driver.enterText("Search", "pug");
        QCOMPARE(document.getWorkspace().pinnedWords.back().text, "pug");
        pressShortcut(driver, Qt::Key_Z);
        QVERIFY(!document.getUndoStack().undoText().contains("pug"));
        driver.loadDataFile(directory_.writeFile("lesson.txt", "2 2\ndog 1 0\npug 1 1\n"));
        QVERIFY(!document.getWorkspace().modelConfig.inlineModel);
        QVERIFY(!driver.window->isWindowModified());
        pressShortcut(driver, Qt::Key_S);
        QCOMPARE(readFileContent(projectPath_), expectedContent);

        // Neither a pending load nor pending text reaches the project.
        driver.clickControl("Compare");
        QTest::keyClicks(driver.findWidget("B"), "x");
        driver.context.getModelLoader().switchModelConfig("Load", {});
        driver.clickControl("Close the lesson");
        QTest::qWait(400);
        QVERIFY(document.getProject() == expectedProject);
        QVERIFY(document.getWorkspace() == expectedProject.workspace);
        QVERIFY(driver.context.getModelLoader().getModel() == expectedModel);
        QVERIFY(!driver.window->isWindowModified());
        QCOMPARE(document.getUndoStack().undoText(), "Select tabby");
        pressShortcut(driver, Qt::Key_Z);
        QVERIFY(driver.window->isWindowModified());
    }

    void lessonSavesFiguresAndStepsInProject() {
        WindowDriver driver(getPetModel()->getConfig());
        const Document& document = driver.context.getDocument();
        driver.clickControl("Compare");
        driver.triggerAction("Add this view as a step");
        driver.enterText("Step", "First");
        driver.enterText("Search", "tabby");
        const WorkspaceState expectedWorkspace = document.getWorkspace();

        driver.triggerAction("Play my lesson");
        QVERIFY(document.getWorkspace() != expectedWorkspace);
        driver.triggerAction("Export the figure");
        driver.clickControl("Save in project");
        driver.clickControl("Close");
        pressShortcut(driver, Qt::Key_Z);
        QVERIFY(document.getProject().figures.empty());
        driver.triggerAction("Redo");
        driver.triggerAction("Remove this step");
        QVERIFY(!driver.isVisible("lesson text"));
        QVERIFY(document.getWorkspace() == expectedWorkspace);
        pressShortcut(driver, Qt::Key_Z);
        QCOMPARE(document.getProject().steps.size(), 1UZ);
        QCOMPARE(document.getProject().figures.size(), 1UZ);
        QVERIFY(document.getWorkspace() == expectedWorkspace);
    }

    void openingProjectClosesLesson() {
        WindowDriver driver(getPetModel()->getConfig());
        playFirstLesson(driver);
        driver.enterText("Search", "pug");
        driver.openProject(projectPath_);
        QVERIFY(!driver.isVisible("lesson text"));
        QVERIFY(driver.context.getDocument().getWorkspace() == createPetProject().workspace);
    }

    void promptsBeforeOverwritingExternalChanges() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.openProject(projectPath_);
        driver.enterText("Search", "tabby");
        writeProject({.title = "External"}, projectPath_);
        QCOMPARE(saveAndAnswerPrompts(driver, "Cancel"), 1);
        QVERIFY(driver.window->isWindowModified());
        const std::string copyPath = directory_.getPath("copy.loewner");
        QCOMPARE(saveAndAnswerPrompts(driver, "Save as…", copyPath), 1);
        QCOMPARE(readProject(projectPath_).title, "External");
        QCOMPARE(driver.context.getDocument().getPath(), copyPath);

        // The same content with a new modification time is not a change.
        directory_.writeFile("copy.loewner", readFileContent(copyPath));
        QCOMPARE(saveAndAnswerPrompts(driver, "Cancel"), 0);
        writeProject({.title = "External"}, copyPath);
        QCOMPARE(saveAndAnswerPrompts(driver, "Overwrite"), 1);
        QCOMPARE(readProject(copyPath).workspace.pinnedWords.back().text, "tabby");
    }

    void savesHashOfLoadedData() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.openProject(projectPath_);
        const std::string vectorsPath = directory_.writeFile("vectors.txt", "1 2\ndog 1 0\n");
        driver.loadDataFile(vectorsPath);
        pressShortcut(driver, Qt::Key_S);
        const std::string expectedHash =
            computeFileHash(directory_.writeFile("vectors.txt", "2 2\ndog 1 0\npug 1 1\n"));
        driver.loadDataFile(vectorsPath);
        QVERIFY(driver.window->isWindowModified());
        // Neither an undo nor another edit of the file changes the loaded data.
        pressShortcut(driver, Qt::Key_Z);
        directory_.writeFile("vectors.txt", "1 2\ncat 0 1\n");
        pressShortcut(driver, Qt::Key_S);
        QCOMPARE(readProject(projectPath_).fileHashes.at(vectorsPath), expectedHash);
    }

    void restoresPathAndProjectAfterCrashDuringLesson() {
        const QDir recoveryDirectory = getRecoveryDirectory();
        const auto listRecoveryFiles = [&] { return recoveryDirectory.entryList({"*.loewner"}); };
        Project expectedProject;
        {
            WindowDriver driver(getPetModel()->getConfig());
            driver.openProject(projectPath_);
            driver.enterText("Search", "tabby");
            expectedProject = driver.context.getDocument().getProject();
            playFirstLesson(driver);
            QTRY_COMPARE(listRecoveryFiles().size(), 1);
            // Simulates a crash: a recovery file that no process has locked.
            QVERIFY(QFile::copy(recoveryDirectory.filePath(listRecoveryFiles().front()),
                                recoveryDirectory.filePath("crashed.loewner")));
        }
        writeProject({.title = "Saved after the crash"}, projectPath_);
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Restore");
        VERIFY_HAS(driver.window->windowTitle(), "project.loewner");
        QVERIFY(driver.window->isWindowModified());
        QCOMPARE(saveAndAnswerPrompts(driver, "Overwrite"), 1);
        QVERIFY(readProject(projectPath_) == expectedProject);
    }

    void failedSaveLeavesDocumentModified() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.openProject(projectPath_);
        const std::string expectedContent = readFileContent(projectPath_);
        driver.enterText("Search", "tabby");
        {
            rlimit oldLimit{};
            getrlimit(RLIMIT_FSIZE, &oldLimit);
            const rlimit limit{.rlim_cur = 100, .rlim_max = oldLimit.rlim_max};
            const auto oldHandler = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            const QScopeGuard restoreLimit([&] {
                setrlimit(RLIMIT_FSIZE, &oldLimit);
                std::signal(SIGXFSZ, oldHandler);
            });
            pressShortcut(driver, Qt::Key_S);
        }
        VERIFY_HAS(driver.getLabelText("notification"), "File too large");
        QVERIFY(driver.window->isWindowModified());
        QCOMPARE(readFileContent(projectPath_), expectedContent);
    }

    void refusesExportToProjectOrDataFile() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.openProject(projectPath_);
        const std::string vectors = "2 2\ndog 1 0\npet 1 1\n";
        const std::string vectorsPath = directory_.writeFile("data.txt", vectors);
        driver.loadDataFile(vectorsPath);
        const std::string projectContent = readFileContent(projectPath_);
        std::filesystem::create_symlink(projectPath_, directory_.getPath("project.pdf"));
        std::filesystem::create_hard_link(vectorsPath, directory_.getPath("data.csv"));

        driver.context.getExportService().exportTable({}, directory_.getPath("data.csv"));
        VERIFY_HAS(driver.getLabelText("notification"), "data file data.txt");
        driver.clickControl("Word");
        driver.triggerAction("Export the figure");
        driver.window->findChild<ExportDialog*>()->exportToFile(directory_.getPath("project.pdf"));
        driver.waitUntilIdle();
        VERIFY_HAS(driver.getLabelText("status"), "it is the open project");
        QCOMPARE(readFileContent(projectPath_), projectContent);
        QCOMPARE(readFileContent(directory_.getPath("data.csv")), vectors);
    }

    void closesChipMenuWhenPhraseChanges() {
        WindowDriver driver;
        driver.clickControl("Sentences");
        driver.enterText("Conclusion", "dogs chase big cats");
        QTest::mouseClick(driver.findWidget("Conclusion chips")->findChildren<QToolButton*>("word").at(2),
                          Qt::LeftButton);
        const QPointer menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        driver.context.getNavigator().editViewSettings("Shorten", ViewId::Sentences,
                                                       {{&PhraseSettings::conclusion, "dogs run"}});
        driver.waitUntilIdle();
        QVERIFY(!menu);
    }

    void appendsEditedStepIfStepsChange() {
        WindowDriver driver(getPetModel()->getConfig());
        Document& document = driver.context.getDocument();
        const LessonStep step{.workspace = document.getWorkspace()};
        document.resetProject({.workspace = step.workspace, .steps = {step, step}});
        driver.triggerAction("Play my lesson");
        driver.clickControl("Next →");
        driver.triggerAction("Edit this step");
        document.editProject("Clear", [](Project& project) { project.steps.clear(); });
        driver.enterText("Step", "Edited");
        QCOMPARE(document.getProject().steps.size(), 1UZ);
        QCOMPARE(document.getProject().steps.front().title, "Edited");
    }
};

QTEST_MAIN(TestDocument)
#include "test_document.moc"
