#include "tests/gui_support/random_action_generator.h"

#include "core/formats/input_format.h"
#include "ui/shell/export_dialog.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QTabBar>

#include <format>

namespace loewner {
namespace {

// clang-format off
constexpr std::array randomFieldTexts{
    // Words and terms.
    "dog", "cat", "pet", "pug", "collie", "animal", "entity", "whale", "run.v", "hot dog", "dog.n.01",
    "cat+dog", "dog~pug", "w1", "w40", "anmial",
    // Phrases and a question.
    "dogs run", "non-pets", "small dogs chase cats", "cats do not move", "all dogs run", "is a pug a pet?",
    // Numbers, markup and a placeholder.
    "1,2", "3", "-1e30", "<b>&", "{k_E: dog, pet}", ""};
// clang-format on

constexpr std::array randomKeys{Qt::Key_Left,   Qt::Key_Right,    Qt::Key_Up,     Qt::Key_Down,
                                Qt::Key_Down,   Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Space,
                                Qt::Key_Delete, Qt::Key_Escape,   Qt::Key_Plus,   Qt::Key_Minus,
                                Qt::Key_0,      Qt::Key_N,        Qt::Key_Tab,    Qt::Key_End};

/// A vector file with the first 12 components of the definition vectors of frequent words.
std::string buildSmallVectorFile() {
    const Model& model = *getDefaultModel();
    const Embeddings& embeddings = model.getEmbeddings();
    std::string content;
    for (EmbeddingRow row = 0; row < embeddings.size(); ++row) {
        if (getRowFrequencyScore(model, row) > 2) {
            content +=
                std::format("{} {}\n", embeddings.getWord(row), joinNumbers(embeddings[row].first(12), " "));
        }
    }
    return content;
}

/// The enabled actions of `menu` and its submenus, except those that use the network or delete the cache.
QList<QAction*> collectMenuActions(QMenu* menu) {
    emit menu->aboutToShow();
    QList<QAction*> actions;
    for (QAction* action : menu->actions()) {
        const bool isExcluded = action->text().contains("Get data") || action->text() == "Clear the cache";
        if (action->isEnabled() && !action->isSeparator() && !isExcluded) {
            actions += action->menu() ? collectMenuActions(action->menu()) : QList{action};
        }
    }
    return actions;
}

} // namespace

RandomActionGenerator::RandomActionGenerator(WindowDriver& driver, std::uint32_t seed)
    : driver_(driver), random_(seed),
      smallVectorsConfig_{.inputPaths = {{getVectorsFormat(), temporaryDirectory_.writeFile(
                                                                  "small.txt", buildSmallVectorFile())}}},
      modelConfigs_{getPetModel()->getConfig(), smallVectorsConfig_,
                    createRandomTreeConfig(temporaryDirectory_, 300, 6)} {
    temporaryDirectory_.writeFile("pairs.csv", "pug,pet,1\ndog,animal,1\npet,pug,0\ndog,cat,0\n");
    // An answer may open another modal dialog, and a timer does not fire again from inside its own slot.
    answerTimer_.callOnTimeout(
        [this] { QTimer::singleShot(0, &answerTimer_, [this] { answerModalWidget(); }); });
    answerTimer_.start(5);
}

void RandomActionGenerator::performAction() {
    QUndoStack& undoStack = driver_.context.getDocument().getUndoStack();
    const std::size_t percentile = random_.drawIndex(100);
    if (percentile < 18) {
        enterText();
    } else if (percentile < 36) {
        pressKey();
    } else if (percentile < 52) {
        clickButton();
    } else if (percentile < 76) {
        clickPosition();
    } else if (percentile < 87) {
        triggerMenuAction();
    } else if (percentile < 92) {
        undoStack.undo();
    } else if (percentile < 94) {
        undoStack.redo();
    } else if (percentile < 97) {
        driver_.context.getModelLoader().switchModelConfig("Change the model",
                                                           random_.drawElement(modelConfigs_));
    } else {
        exportFigure();
    }
    QTest::qWait(static_cast<int>(random_.drawIndex(12)));
    if (random_.drawIndex(5) == 0) {
        closeDialogs();
    }
    // The Quit action only hides the window.
    driver_.window->show();
}

void RandomActionGenerator::closeDialogs() {
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (widget != driver_.window.get() && widget->isVisible()) {
            widget->close();
        }
    }
}

template <typename Widget>
Widget* RandomActionGenerator::drawWidget() {
    const QWidget* modalWidget = QApplication::activeModalWidget();
    QList<Widget*> widgets = (modalWidget ? modalWidget : driver_.window.get())->findChildren<Widget*>();
    widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return widgets.isEmpty() ? nullptr : random_.drawElement(widgets);
}

void RandomActionGenerator::enterText() {
    if (const QPointer field = drawWidget<QLineEdit>()) {
        field->setFocus();
        field->selectAll();
        QTest::keyClick(field, Qt::Key_Backspace);
        QTest::keyClicks(field, random_.drawElement(randomFieldTexts));
        if (field && random_.drawIndex(4) > 0) {
            QTest::keyClick(field, Qt::Key_Return);
        }
    }
}

void RandomActionGenerator::pressKey() {
    constexpr int maxAttemptCount = 20;
    for (int attempt = 0; attempt < maxAttemptCount; ++attempt) {
        if (auto* widget = drawWidget<QWidget>(); widget && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            widget->setFocus();
            QTest::keyClick(widget, random_.drawElement(randomKeys));
            return;
        }
    }
}

void RandomActionGenerator::clickButton() {
    if (auto* button = drawWidget<QAbstractButton>()) {
        button->click();
    }
}

void RandomActionGenerator::clickPosition() {
    const QWidget* widget = random_.drawIndex(3) == 0 ? drawWidget<QTabBar>() : drawWidget<QWidget>();
    if (!widget || widget->size().isEmpty() || widget->inherits("QMenuBar")) {
        return;
    }
    const auto x = static_cast<int>(random_.drawIndex(widget->width()));
    const auto y = static_cast<int>(random_.drawIndex(widget->height()));
    const QPoint position = widget->mapTo(widget->window(), QPoint(x, y));
    if (!widget->window()->rect().contains(position)) {
        return;
    }
    // The window dispatches each event, because a press may replace the widget at that position.
    QWindow* window = widget->window()->windowHandle();
    const std::size_t clickKind = random_.drawIndex(6);
    if (clickKind == 0) {
        QTest::mouseDClick(window, Qt::LeftButton, {}, position);
    } else {
        QTest::mouseClick(window, clickKind == 1 ? Qt::RightButton : Qt::LeftButton, {}, position);
    }
}

void RandomActionGenerator::triggerMenuAction() {
    if (!QApplication::activeModalWidget()) {
        QMenu* menu = random_.drawElement(driver_.window->menuBar()->actions())->menu();
        random_.drawElement(collectMenuActions(menu))->trigger();
    }
}

void RandomActionGenerator::exportFigure() {
    if (const auto* figureView = drawWidget<FigureView>(); figureView && figureView->hasFigure()) {
        driver_.context.getExportService().requestFigureExport(figureView->getFigure());
    }
    if (auto* dialog = qobject_cast<ExportDialog*>(QApplication::activeModalWidget())) {
        constexpr std::array fileNames{"a.pdf", "a.svg", "a.png", "a.tex", "a.csv"};
        dialog->exportToFile(temporaryDirectory_.getPath(random_.drawElement(fileNames)));
    }
}

void RandomActionGenerator::answerModalWidget() {
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
        const QList<QAction*> actions = collectMenuActions(menu);
        menu->hide();
        if (!actions.isEmpty()) {
            random_.drawElement(actions)->trigger();
        }
    } else if (auto* messageBox = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
        random_.drawElement(messageBox->buttons())->click();
    } else if (auto* fileDialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
        answerFileDialog(fileDialog);
    }
}

void RandomActionGenerator::answerFileDialog(QFileDialog* dialog) {
    constexpr std::array inputFileNames{"saved.loewner", "small.txt", "pairs.csv", "taxonomy.csv"};
    std::string fileName;
    if (dialog->fileMode() != QFileDialog::Directory) {
        fileName =
            dialog->acceptMode() == QFileDialog::AcceptSave ? "saved" : random_.drawElement(inputFileNames);
    }
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(toQString(temporaryDirectory_.getPath(fileName)));
    if (random_.drawIndex(4) == 0) {
        dialog->reject();
    } else {
        // QFileDialog::accept is protected.
        static_cast<QDialog*>(dialog)->accept();
    }
}

} // namespace loewner
