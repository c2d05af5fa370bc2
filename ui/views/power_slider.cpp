#include "ui/views/power_slider.h"

#include "core/semantics/composition_options.h"
#include "ui/render/qt_text.h"
#include "ui/views/setting.h"

#include <QMouseEvent>
#include <QPainter>

namespace loewner {

PowerSlider::PowerSlider(WindowContext& context, ViewId view, const SettingChanges& accompanyingChanges)
    : QSlider(Qt::Horizontal) {
    const Setting setting = &CompositionOptions::power;
    setObjectName(setting.label);
    setAccessibleName(setting.label);
    setToolTip(formatTooltip(setting.descriptor->help +
                             ". At a higher power, a word's size matters less and its instances more."));
    setRange(1, maxTensorPower);
    setPageStep(1);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);

    Navigator& navigator = context.getNavigator();
    connect(this, &QSlider::valueChanged, this, [=, &navigator](int power) {
        SettingChanges changes = accompanyingChanges;
        changes.emplace_back(&CompositionOptions::power, power);
        navigator.editViewSettings("Change Power", view, changes, UndoMerging::Enabled);
    });
    const auto showPower = [this, view, &navigator] {
        const QSignalBlocker blocker(this);
        setValue(parseSettingOrDefault(navigator.getViewSettings(view), &CompositionOptions::power));
    };
    connect(&context.getDocument(), &Document::viewSettingsChanged, this, showPower);
    showPower();
}

double PowerSlider::getStopWidth() const {
    return static_cast<double>(width()) / maxTensorPower;
}

QPointF PowerSlider::getStopPosition(int power) const {
    return {(power - 0.5) * getStopWidth(), height() / 2.0};
}

QSize PowerSlider::sizeHint() const {
    const int stopSize = fontMetrics().height() + 11;
    return {stopSize * maxTensorPower, stopSize};
}

void PowerSlider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF track = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    const double radius = track.height() / 2;
    painter.setPen(hasFocus() ? palette().highlight().color() : palette().mid().color());
    painter.setBrush(palette().base());
    painter.drawRoundedRect(track, radius, radius);

    const QPointF handleCenter = getStopPosition(value());
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().midlight());
    painter.drawRoundedRect(QRectF(track.topLeft(), handleCenter + QPointF(radius, radius)), radius, radius);
    painter.setBrush(palette().highlight());
    painter.drawEllipse(handleCenter, radius - 2, radius - 2);

    QFont stopFont = font();
    for (int power = 1; power <= maxTensorPower; ++power) {
        stopFont.setBold(power == value());
        painter.setFont(stopFont);
        painter.setPen(power == value() ? palette().highlightedText().color() : palette().dark().color());
        painter.drawText(QRectF((power - 1) * getStopWidth(), 0, getStopWidth(), height()), Qt::AlignCenter,
                         QString::number(power));
    }
}

void PowerSlider::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void PowerSlider::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        setValue(1 + static_cast<int>(event->position().x() / getStopWidth()));
    }
}

} // namespace loewner
