#pragma once

#include <QSlider>

namespace loewner {

/// A slider for k in [0, 1]. Its position is linear in √k, the factor by which the ellipse of kA shrinks.
class ShrinkSlider : public QSlider {
public:
    ShrinkSlider();

    double getK() const;
    void setK(double k);
    /// Labels the largest k with kA ⊑ B in the plane above the groove, and in the whole space below it.
    void setMarkers(double kInPlane, double kInSpace);

    QSize minimumSizeHint() const override { return {100, 20 + 2 * fontMetrics().height()}; }
    QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    static constexpr int stepCount = 1000;

    void paintMarker(QPainter& painter, double k, const QString& caption, int textTop) const;

    double kInPlane_ = 1;
    double kInSpace_ = 1;
};

} // namespace loewner
