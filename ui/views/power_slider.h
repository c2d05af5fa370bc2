#pragma once

#include "ui/services/window_context.h"

#include <QSlider>

namespace loewner {

/// A slider with a numbered stop for each tensor power, bound to a view's CompositionOptions::power.
class PowerSlider : public QSlider {
public:
    /// `accompanyingChanges` are applied with each change of the power, in the same undo step.
    PowerSlider(WindowContext& context, ViewId view, const SettingChanges& accompanyingChanges = {});

    /// The center of the stop of `power`.
    QPointF getStopPosition(int power) const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double getStopWidth() const;
};

} // namespace loewner
