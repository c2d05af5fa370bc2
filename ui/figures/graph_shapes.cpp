#include "ui/figures/graph_shapes.h"

namespace loewner {

QRectF toRect(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}

QPainterPath buildRoutePath(std::span<const std::array<double, 2>> points) {
    QPainterPath path({points.front()[0], points.front()[1]});
    for (const auto [x, y] : points.subspan(1)) {
        const QPointF start = path.currentPosition();
        const QPointF end(x, y);
        const QPointF tangent(0, (end.y() - start.y()) * 0.7);
        path.cubicTo(start + tangent, end - tangent, end);
    }
    return path;
}

} // namespace loewner
