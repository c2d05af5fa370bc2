#include "ui/views/compare/shrink_slider.h"

#include "core/base/text.h"
#include "ui/render/qt_text.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace loewner {

ShrinkSlider::ShrinkSlider() : QSlider(Qt::Horizontal) {
    setRange(0, stepCount);
    setSingleStep(stepCount / 100);
    setPageStep(stepCount / 10);
    setAccessibleName("Shrink A by k");
}

double ShrinkSlider::getK() const {
    return std::pow(static_cast<double>(value()) / stepCount, 2);
}

void ShrinkSlider::setK(double k) {
    setValue(qRound(stepCount * std::sqrt(std::clamp(k, 0.0, 1.0))));
}

void ShrinkSlider::setMarkers(double kInPlane, double kInSpace) {
    kInPlane_ = kInPlane;
    kInSpace_ = kInSpace;
    update();
}

void ShrinkSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    QPainter painter(this);
    painter.setPen(palette().text().color());
    paintMarker(painter, kInPlane_, "fits in this plane: ", 0);
    paintMarker(painter, kInSpace_, "true k: ", height() - fontMetrics().height());
}

void ShrinkSlider::paintMarker(QPainter& painter, double k, const QString& caption, int textTop) const {
    constexpr int grooveInset = 7;
    constexpr int textSpacing = 4;
    const int x = grooveInset + qRound((width() - 2 * grooveInset) * std::sqrt(k));
    const QRect textLine(0, textTop, width(), fontMetrics().height());
    const QString text = caption + toQString(formatNumber(k, 3));
    painter.drawLine(x, textLine.center().y(), x, height() / 2);
    if (x > width() / 2) {
        painter.drawText(textLine.adjusted(0, 0, x - width() - textSpacing, 0), Qt::AlignRight, text);
    } else {
        painter.drawText(textLine.adjusted(x + textSpacing, 0, 0, 0), Qt::AlignLeft, text);
    }
}

} // namespace loewner
