#pragma once

#include "core/base/error.h"
#include "tests/support/test_support.h"
#include "ui/render/element_id.h"
#include "ui/render/qt_text.h"
#include "ui/services/window_context.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/result_table_view.h"

#include <QApplication>

#include <chrono>

namespace loewner {

/// Drives the real window with mouse and keyboard events. Each action waits until its results are displayed.
/// Every failure throws an Error, which fails the test.
class WindowDriver {
public:
    /// Sufficient for sanitizer builds.
    static constexpr std::chrono::milliseconds defaultTimeout = std::chrono::minutes(10);

    explicit WindowDriver(const WorkspaceState& workspace);
    explicit WindowDriver(const ModelConfig& config = {})
        : WindowDriver(WorkspaceState{.modelConfig = config}) {}

    /// The visible widget with that object name, in any window.
    template <typename Widget = QWidget>
    Widget* findWidget(const QString& name) const {
        return static_cast<Widget*>(findVisibleWidget(Widget::staticMetaObject, name));
    }

    /// The canvas of the first panel of a visible figure.
    template <typename CanvasType>
    CanvasType* findCanvas(const QString& figureName) const {
        auto* canvas = qobject_cast<CanvasType*>(findWidget<FigureView>(figureName)->getCanvas());
        if (!canvas) {
            throw Error("The figure “{}” has no {}.", figureName.toStdString(),
                        CanvasType::staticMetaObject.className());
        }
        return canvas;
    }

    /// Whether any widget with that object name is visible. Throws if none exists, so that a misspelled name
    /// cannot pass as a hidden widget.
    bool isVisible(const QString& name) const;

    /// Processes events until every job has finished. Throws when `timeout` expires.
    void waitUntilIdle(std::chrono::milliseconds timeout = defaultTimeout);

    /// Replaces the text of a field, and presses Enter.
    void enterText(const QString& fieldName, const QString& text);
    void pressKey(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// The visible button, check box or tab with this text or name.
    void clickControl(const QString& text);
    void selectItem(const QString& comboBoxName, const QString& itemText);
    /// The first enabled menu action whose text contains `text`.
    void triggerAction(const QString& text);
    void clickElement(const QString& figureName, const ElementId& id);
    void doubleClickElement(const QString& figureName, const ElementId& id);
    /// These act on the first row whose first cell is `firstCellText`.
    void clickRow(const QString& tableName, const std::string& firstCellText);
    void clickRowCheckBox(const QString& tableName, const std::string& firstCellText);
    /// These bypass the file dialog.
    void openProject(const std::string& path);
    void loadDataFile(const std::string& path);

    std::string getLabelText(const QString& name) const;
    const ResultTable& getTable(const QString& name) const;
    /// The table as Markdown.
    std::string getTableText(const QString& name) const;
    Figure getFigure(const QString& name) const;

    WindowContext context;
    std::unique_ptr<MainWindow> window;

private:
    static QWidget* findVisibleWidget(const QMetaObject& type, const QString& name);
};

} // namespace loewner
