#include "core/analysis/ranking.h"
#include "core/project/project_file.h"
#include "tests/gui_support/window_driver.h"
#include "tests/support/file_server.h"
#include "ui/render/page.h"
#include "ui/render/qt_text.h"
#include "ui/shell/download_dialog.h"
#include "ui/shell/export_dialog.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QSpinBox>
#include <QStandardPaths>

#include <cmath>

using namespace loewner;

namespace {

QString getUserDataDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/loewner";
}

/// Clicks `button` in the message box that the next statement opens.
void scheduleMessageBoxClick(QMessageBox::StandardButton button) {
    QTimer::singleShot(0, [button] {
        auto* messageBox = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        QVERIFY(messageBox);
        messageBox->button(button)->click();
    });
}

void showView(WindowDriver& driver, ViewId view) {
    driver.context.getNavigator().showView(view);
    driver.waitUntilIdle();
}

/// Requires an open export dialog, and does not wait for the file.
void startExport(const WindowDriver& driver, const std::string& path) {
    driver.window->findChild<ExportDialog*>()->exportToFile(path);
}

QList<QImage> captureViewImages(WindowDriver& driver) {
    QList<QImage> images;
    for (const ViewId view : {ViewId::Compare, ViewId::Sentences, ViewId::InlineModel}) {
        showView(driver, view);
        images.append(driver.window->grab().toImage());
    }
    return images;
}

} // namespace

class TestShell : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;

private slots:
    void init() { QDir(getUserDataDirectory()).removeRecursively(); }

    void promptsBeforeDiscardingChanges() {
        const std::string projectPath = directory_.getPath("project.loewner");
        WindowDriver driver(getPetModel()->getConfig());
        Document& document = driver.context.getDocument();
        driver.clickControl("Compare");
        QVERIFY(!driver.window->isWindowModified());
        driver.enterText("Search", "tabby");
        QVERIFY(driver.window->isWindowModified());
        QCOMPARE(document.getUndoStack().undoText(), "Select tabby");
        scheduleMessageBoxClick(QMessageBox::Cancel);
        QVERIFY(!driver.window->close());
        document.saveProject(projectPath);
        QVERIFY(!driver.window->isWindowModified());

        driver.enterText("B", "dog");
        scheduleMessageBoxClick(QMessageBox::Discard);
        driver.openProject(projectPath);
        VERIFY_HAS(driver.getLabelText("verdict"), "Yes: “tabby” is a kind of “pet”");
        driver.openProject(directory_.writeFile("invalid.loewner", "{"));
        VERIFY_HAS(driver.getLabelText("notification"), "Cannot open");
        QCOMPARE(document.getPath(), projectPath);
    }

    void restoresUnsavedChangesAfterCrash() {
        const QDir recoveryDirectory(getUserDataDirectory() + "/unsaved");
        const auto listRecoveryFiles = [&] { return recoveryDirectory.entryList({"*.loewner"}); };
        {
            WindowDriver driver(getPetModel()->getConfig());
            driver.enterText("Search", "collie");
            QTRY_COMPARE(listRecoveryFiles().size(), 1);
            // Simulates a crash: a recovery file that no process has locked.
            QVERIFY(QFile::copy(recoveryDirectory.filePath(listRecoveryFiles().front()),
                                recoveryDirectory.filePath("crashed.loewner")));
        }
        QCOMPARE(listRecoveryFiles(), QStringList{"crashed.loewner"});
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Restore");
        QCOMPARE(driver.context.getDocument().getWorkspace().pinnedWords.back().text, "collie");
        QVERIFY(driver.window->isWindowModified());
    }

    void wordErrorShowsReadReports() {
        WindowDriver driver(ModelConfig{
            .inputPaths = {{getVectorsFormat(), directory_.writeFile("zero.txt", "pug 3 4\ndog 0 0\n")},
                           {getTaxonomyFormat(), directory_.writeFile("zero.csv", "pug,pet\ncat,pet\n")}}});
        driver.context.getNavigator().editViewSettingsWithoutUndo(ViewId::Word,
                                                                  {{&WordSettings::word, "dog"}});
        driver.clickControl("Word");
        VERIFY_HAS(driver.getLabelText("message"), "1 skipped: the vector is zero (line 2)");
    }

    void rejectsLoadsAndRelinksDataFiles() {
        WindowDriver driver;
        Document& document = driver.context.getDocument();
        driver.clickControl("Word");
        driver.loadDataFile(directory_.writeFile("truncated.txt", "3 2\ndog 1 0\npug 0"));
        VERIFY_HAS(driver.getLabelText("notification"), "line 3 has 1 of 2 values");
        QVERIFY(driver.context.getModelLoader().getModel()->getConfig() == ModelConfig());
        QVERIFY(!driver.window->isWindowModified());

        driver.loadDataFile(directory_.writeArchive(
            "vectors.zip", {{"a.txt", "dog 1 0\npug 1 1\npug 2 2\n"}, {"b.txt", "cat 1 2 3\n"}}));
        auto* memberDialog = driver.window->findChild<QInputDialog*>();
        QVERIFY(memberDialog);
        memberDialog->accept();
        driver.waitUntilIdle();
        VERIFY_HAS(driver.getLabelText("notification"), "3 rows read, 2 used");
        VERIFY_HAS(driver.getLabelText("summary"), "“dog” is the sum of 2 instances");
        driver.clickControl("Unit vectors");
        VERIFY_NEAR(std::get<std::optional<double>>(driver.getFigure("Spectrum").data->rows[0][2]),
                    1 + std::sqrt(0.5), 1e-12);

        const std::string projectPath = directory_.getPath("data.loewner");
        document.saveProject(projectPath);
        directory_.writeArchive("vectors.zip", {{"a.txt", "dog 1 0\n"}});
        driver.openProject(projectPath);
        VERIFY_HAS(driver.getLabelText("notification"), "has changed since");
        driver.clickControl("Use the changed file");
        QVERIFY(findStaleFiles(document.getProject()).empty());
        VERIFY_HAS(driver.getLabelText("summary"), "“dog” is the sum of 1 instance");
    }

    void triggersShortcutsFromTextField() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.pressKey(driver.findWidget("Search"), Qt::Key_D, Qt::ControlModifier);
        QVERIFY(driver.context.getThemeService().getTheme().isDark);
        driver.pressKey(driver.findWidget("Search"), Qt::Key_E, Qt::ControlModifier);
        QVERIFY(driver.window->findChild<ExportDialog*>());
    }

    void completesExportAfterWindowCloses() {
        const std::string imagePath = directory_.getPath("pending.png");
        {
            WindowDriver driver(getPetModel()->getConfig());
            driver.clickControl("Compare");
            driver.triggerAction("Export the figure");
            startExport(driver, imagePath);
            driver.context.getJobRunner().cancelAll();
        }
        QVERIFY(!QImage(toQString(imagePath)).isNull());
    }

    void copiesAndPreviewsFigure() {
        QTest::failOnWarning(QRegularExpression("^QPaint"));
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Compare");
        QApplication::clipboard()->clear();
        driver.clickControl("Copy");
        const QImage copiedImage = QApplication::clipboard()->image();
        QVERIFY(!copiedImage.isNull());
        QCOMPARE(copiedImage, renderImage(std::array{driver.getFigure("Difference")}, {}));

        driver.triggerAction("Export the figure");
        const auto* previewLabel = driver.findWidget<QLabel>("preview");
        QVERIFY(!previewLabel->pixmap().isNull());
        driver.findWidget<QSpinBox>("Font size")->setValue(72);
        driver.findWidget<QSpinBox>("Width")->setValue(30);
        QTRY_VERIFY(previewLabel->pixmap().isNull());
        VERIFY_HAS(driver.getLabelText("status"), "too small");
    }

    void appliesThemeToEveryView() {
        WindowDriver driver(getPetModel()->getConfig());
        const QList<QImage> lightImages = captureViewImages(driver);
        driver.triggerAction("Dark theme");
        showView(driver, ViewId::Compare);
        // Only the style sheet colours a table's header.
        const QImage headerImage =
            driver.findWidget<ResultTableView>("Measures")->horizontalHeader()->grab().toImage();
        QCOMPARE(headerImage.pixelColor(1, 1), Theme{.isDark = true}.getColor({ColorSpec::Background}));
        driver.triggerAction("Dark theme");
        QVERIFY(captureViewImages(driver) == lightImages);
    }

    void scalesFontOfEveryWidget() {
        WindowDriver driver(getPetModel()->getConfig());
        for (const Theme& theme : {Theme{.scale = 2}, Theme()}) {
            driver.context.getThemeService().setTheme(theme);
            QCOMPARE(driver.findWidget("Search")->font().pixelSize(), theme.getFont().pixelSize());
            for (const ViewId view : {ViewId::Hierarchy, ViewId::Word, ViewId::Compare, ViewId::Sentences,
                                      ViewId::Rank, ViewId::Evaluate, ViewId::InlineModel}) {
                showView(driver, view);
                for (const QWidget* widget : driver.window->findChildren<QWidget*>()) {
                    QVERIFY2(!widget->isVisible() ||
                                 widget->font().pixelSize() == QApplication::font(widget).pixelSize(),
                             qPrintable(widget->metaObject()->className() + (" " + widget->objectName())));
                }
            }
        }
    }

    void restoresPanelWidthAfterPresentation() {
        WindowDriver driver(getPetModel()->getConfig());
        const int originalWidth = driver.findWidget("Model configuration")->width();
        driver.triggerAction("Present");
        QCOMPARE_GT(driver.context.getThemeService().getTheme().scale, 1.0);
        QVERIFY(!driver.isVisible("Model configuration"));
        driver.triggerAction("Present");
        QCOMPARE(driver.findWidget("Model configuration")->width(), originalWidth);
    }

    void offersPetExampleWithoutWordNet() {
        WindowDriver driver(ModelConfig{.inputPaths = {{getWordNetFormat(), directory_.getPath("missing")}}});
        VERIFY_HAS(driver.getLabelText("message"), "There is no WordNet");
        driver.clickControl("Use the pet example");
        VERIFY_HAS(driver.getFigure("Map").title, "dog");
    }

    void recomputesViewAfterCancellation() {
        WindowDriver driver;
        Navigator& navigator = driver.context.getNavigator();
        navigator.editViewSettingsWithoutUndo(ViewId::Rank,
                                              {{&RankOptions::measure, getMeasure("representativeness")}});
        navigator.showView(ViewId::Rank);
        driver.context.getJobRunner().cancelAll();
        driver.waitUntilIdle();
        QCOMPARE(driver.getLabelText("message"), "Cancelled.");
        navigator.editViewSettingsWithoutUndo(ViewId::Rank, {{&RankOptions::measure, getMeasure("symb")}});
        driver.waitUntilIdle();
        VERIFY_HAS(driver.getTableText("Ranking"), "puppy");
    }

    void downloadsOnlyOnRequest() {
        WindowDriver driver(getPetModel()->getConfig());
        FileServer server;
        const CatalogueItem item{.name = "set",
                                 .title = "A test set",
                                 .credit = "Its authors",
                                 .license = "CC0",
                                 .files = {server.getRemoteFile("/redirect")}};
        auto* dialog = new DownloadDialog(driver.context.getJobRunner(), {item}, directory_.getPath("data"),
                                          driver.window.get());
        dialog->show();
        driver.waitUntilIdle();
        QCOMPARE(server.rangeHeaders.size(), 0);
        driver.clickControl("get set");
        QCOMPARE(driver.findWidget<QAbstractButton>("get set")->text(), "Use");
        QCOMPARE(readFileContent(directory_.getPath("data/data.txt")), server.content.toStdString());
    }

    void exportsSameImageAsCopiedCommand() {
        const std::string windowImagePath = directory_.getPath("window.png");
        const std::string commandImagePath = directory_.getPath("command.png");
        WindowDriver driver(getPetModel()->getConfig());
        driver.context.getThemeService().setTheme({.isDark = true});
        driver.clickControl("Compare");
        driver.pressKey(driver.findWidget<FigureView>("Difference")->getCanvas(), Qt::Key_Plus);
        driver.triggerAction("Export the figure");
        driver.clickControl("One column");
        driver.clickControl("Copy as command");
        QString command = QApplication::clipboard()->text();
        VERIFY_HAS(command, "--x-range=");
        startExport(driver, windowImagePath);
        driver.waitUntilIdle();

        command.replace("loewner export", toQString(getProgramPath()) + " export")
            .replace("compare-dog-pet.pdf", toQString(commandImagePath));
        QCOMPARE(runProcess("/bin/sh", {"-c", command.toStdString()}).standardError, "");
        QVERIFY(!readFileContent(windowImagePath).empty());
        QVERIFY(readFileContent(windowImagePath) == readFileContent(commandImagePath));
    }

    void keepsExportErrorVisibleAfterPendingPreview() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Compare");
        driver.triggerAction("Export the figure");
        driver.clickControl("Two columns");
        startExport(driver, directory_.getPath("missing/figure.pdf"));
        driver.waitUntilIdle();
        // Longer than the delay of the preview.
        QTest::qWait(200);
        VERIFY_HAS(driver.getLabelText("status"), "Cannot write");
    }

    void combinesSavedFiguresAsPanels() {
        const std::string projectPath = directory_.getPath("figures.loewner");
        WindowDriver driver(getPetModel()->getConfig());
        driver.clickControl("Compare");
        driver.pressKey(driver.findWidget<FigureView>("Difference")->getCanvas(), Qt::Key_Plus);
        driver.triggerAction("Export the figure");
        driver.clickControl("Two columns");
        driver.clickControl("Save in project");
        driver.clickControl("Close");
        driver.clickControl("Ellipses");
        driver.triggerAction("Export the figure");
        driver.findWidget<QListWidget>("Panels")->item(0)->setCheckState(Qt::Checked);
        driver.waitUntilIdle();
        driver.clickControl("Save in project");
        driver.context.getDocument().saveProject(projectPath);

        QCOMPARE(runLoewner({"export", projectPath, "-o", directory_.getPath("output")}).exitStatus, 0);
        VERIFY_HAS(runProcess("pdftotext", {directory_.getPath("output/panels.pdf"), "-"}).standardOutput,
                   "(b) “dog” and “pet” in a plane");
    }
};

QTEST_MAIN(TestShell)
#include "test_shell.moc"
