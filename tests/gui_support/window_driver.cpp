#include "tests/gui_support/window_driver.h"

#include "core/base/error.h"
#include "core/formats/table_format.h"
#include "ui/render/drawing_canvas.h"
#include "ui/render/qt_text.h"
#include "ui/shell/data_menu.h"
#include "ui/shell/file_menu.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>
#include <QTimer>

#include <algorithm>

namespace loewner {
namespace {

/// The position to click if `widget` is a button with that text or name, or a tab bar with such a tab.
std::optional<QPoint> findControlPosition(const QWidget* widget, const QString& text) {
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
        if (button->text() == text || button->objectName() == text || button->accessibleName() == text) {
            // A stretched check box does not respond at its center.
            return QPoint(8, button->height() / 2);
        }
    } else if (const auto* tabBar = qobject_cast<const QTabBar*>(widget)) {
        for (int index = 0; index < tabBar->count(); ++index) {
            if (tabBar->tabText(index) == text) {
                return tabBar->tabRect(index).center();
            }
        }
    }
    return std::nullopt;
}

/// Waits until the canvas has stopped animating, and returns a position at which the element is hit.
QPoint waitForElementPosition(const DrawingCanvas& canvas, const ElementId& id) {
    const Element* element = canvas.getDrawing().findElement(id);
    if (!element) {
        throw Error("The drawing has no element of kind {} with name “{}” and index {}.",
                    std::to_underlying(id.kind), id.name, id.index);
    }
    const QPainterPath& path = element->shapes.front().path;
    const bool isCurve =
        element->shapes.front().fill.role == ColorSpec::None && path.currentPosition() != path.elementAt(0);
    const QPointF position = isCurve ? path.pointAtPercent(0.6) : path.boundingRect().center();
    const auto timeoutMs = static_cast<int>(WindowDriver::defaultTimeout.count());
    if (!QTest::qWaitFor([&] { return !canvas.isAnimating(); }, timeoutMs)) {
        throw Error("The canvas is still animating after {} ms.", timeoutMs);
    }
    return canvas.mapFromDrawing(position);
}

/// Returns the rectangle of the row's first cell in the viewport.
QRect scrollToTableRow(ResultTableView& table, const std::string& firstCellText) {
    const QAbstractItemModel& model = *table.model();
    const QModelIndex index =
        model.match(model.index(0, 0), Qt::DisplayRole, toQString(firstCellText), 1, Qt::MatchExactly)
            .value(0);
    if (!index.isValid()) {
        throw Error("The table “{}” has no row “{}”.", table.objectName().toStdString(), firstCellText);
    }
    table.scrollTo(index);
    return table.visualRect(index);
}

} // namespace

WindowDriver::WindowDriver(const WorkspaceState& workspace) {
    QApplication::setOrganizationName("loewner-tests");
    QSettings().setValue("welcomed", true);
    // A blinking cursor would make screenshots depend on timing.
    QApplication::setCursorFlashTime(0);
    context.getThemeService().setTheme({});
    window = std::make_unique<MainWindow>(context);
    window->openInitialProject({.workspace = workspace});
    window->showNormal();
    window->resize(1280, 720);
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window.get())) {
        throw Error("The main window did not become active.");
    }
    waitUntilIdle();
}

QWidget* WindowDriver::findVisibleWidget(const QMetaObject& type, const QString& name) {
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->isVisible() && widget->objectName() == name && type.cast(widget)) {
            return widget;
        }
    }
    throw Error("No {} named “{}” is visible.", type.className(), name.toStdString());
}

bool WindowDriver::isVisible(const QString& name) const {
    QWidgetList widgets = QApplication::allWidgets();
    widgets.removeIf([&](const QWidget* widget) { return widget->objectName() != name; });
    if (widgets.isEmpty()) {
        throw Error("No widget named “{}” exists.", name.toStdString());
    }
    return std::ranges::any_of(widgets, &QWidget::isVisible);
}

void WindowDriver::waitUntilIdle(std::chrono::milliseconds timeout) {
    // The timer also wakes the event loop. Polling instead would distort the benchmark's latencies.
    QTimer timeoutTimer;
    timeoutTimer.setSingleShot(true);
    timeoutTimer.start(timeout);
    QCoreApplication::processEvents();
    while (!context.getJobRunner().isIdle()) {
        if (!timeoutTimer.isActive()) {
            throw Error("A job is still running after the timeout of {} ms.", timeout.count());
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // A resize takes one iteration of the event loop for each nested layout.
    constexpr int maxDrainTimeMs = 2000;
    QCoreApplication::processEvents(QEventLoop::AllEvents, maxDrainTimeMs);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowDriver::enterText(const QString& fieldName, const QString& text) {
    auto* field = findWidget<QLineEdit>(fieldName);
    field->setFocus();
    field->selectAll();
    QTest::keyClick(field, Qt::Key_Backspace);
    QTest::keyClicks(field, text);
    pressKey(field, Qt::Key_Return);
}

void WindowDriver::pressKey(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    widget->setFocus();
    QTest::keyClick(widget, key, modifiers);
    waitUntilIdle();
}

void WindowDriver::clickControl(const QString& text) {
    for (QWidget* widget : QApplication::allWidgets()) {
        if (const std::optional<QPoint> position = findControlPosition(widget, text);
            position && widget->isVisible()) {
            QTest::mouseClick(widget, Qt::LeftButton, {}, *position);
            waitUntilIdle();
            return;
        }
    }
    throw Error("No button or tab “{}” is visible.", text.toStdString());
}

void WindowDriver::selectItem(const QString& comboBoxName, const QString& itemText) {
    auto* comboBox = findWidget<QComboBox>(comboBoxName);
    const int targetIndex = comboBox->findText(itemText);
    for (int step = 0;
         targetIndex >= 0 && step < comboBox->count() && comboBox->currentIndex() != targetIndex; ++step) {
        QTest::keyClick(comboBox, targetIndex > comboBox->currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }
    if (comboBox->currentText() != itemText) {
        throw Error("Cannot select “{}” in the combo box “{}”.", itemText.toStdString(),
                    comboBoxName.toStdString());
    }
    waitUntilIdle();
}

void WindowDriver::triggerAction(const QString& text) {
    for (QAction* action : window->findChildren<QAction*>()) {
        if (action->text().remove('&').contains(text) && action->isEnabled()) {
            action->trigger();
            waitUntilIdle();
            return;
        }
    }
    throw Error("No enabled action contains “{}”.", text.toStdString());
}

void WindowDriver::clickElement(const QString& figureName, const ElementId& id) {
    auto* canvas = findCanvas<DrawingCanvas>(figureName);
    QTest::mouseClick(canvas, Qt::LeftButton, {}, waitForElementPosition(*canvas, id));
    waitUntilIdle();
}

void WindowDriver::doubleClickElement(const QString& figureName, const ElementId& id) {
    auto* canvas = findCanvas<DrawingCanvas>(figureName);
    QTest::mouseDClick(canvas, Qt::LeftButton, {}, waitForElementPosition(*canvas, id));
    waitUntilIdle();
}

void WindowDriver::clickRow(const QString& tableName, const std::string& firstCellText) {
    auto* table = findWidget<ResultTableView>(tableName);
    const QRect cell = scrollToTableRow(*table, firstCellText);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {cell.right() - 3, cell.center().y()});
    waitUntilIdle();
}

void WindowDriver::clickRowCheckBox(const QString& tableName, const std::string& firstCellText) {
    auto* table = findWidget<ResultTableView>(tableName);
    const QRect cell = scrollToTableRow(*table, firstCellText);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {cell.left() + 9, cell.center().y()});
    waitUntilIdle();
}

void WindowDriver::openProject(const std::string& path) {
    window->findChild<FileMenu*>()->openProject(path);
    waitUntilIdle();
}

void WindowDriver::loadDataFile(const std::string& path) {
    window->findChild<DataMenu*>()->detectAndLoadFile(path);
    waitUntilIdle();
}

std::string WindowDriver::getLabelText(const QString& name) const {
    return findWidget<QLabel>(name)->text().toStdString();
}

const ResultTable& WindowDriver::getTable(const QString& name) const {
    return findWidget<ResultTableView>(name)->getTableData().table;
}

std::string WindowDriver::getTableText(const QString& name) const {
    return formatTableAsMarkdown(getTable(name));
}

Figure WindowDriver::getFigure(const QString& name) const {
    const auto* figureView = findWidget<FigureView>(name);
    if (!figureView->hasFigure()) {
        throw Error("The figure view “{}” is empty.", name.toStdString());
    }
    return figureView->getFigure();
}

} // namespace loewner
