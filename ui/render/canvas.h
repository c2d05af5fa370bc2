#pragma once

#include "ui/render/element_id.h"

#include <QWidget>

namespace loewner {

/// The base class of the widgets that display a Chart or a Drawing.
class Canvas : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Fits the whole content into the widget.
    virtual void resetView() = 0;

signals:
    void elementClicked(const loewner::ElementId& id);
    /// Emitted on a double click, and on Enter for the selected element.
    void elementActivated(const loewner::ElementId& id);
    /// `id` is null on the background.
    void menuRequested(const loewner::ElementId& id, QPoint globalPosition);
    void elementDragged(const loewner::ElementId& id, QPointF dataPosition);
};

} // namespace loewner
