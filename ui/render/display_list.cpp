#include "ui/render/display_list.h"

#include <QPaintEngine>
#include <QPainterPath>

#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace loewner {

class DisplayList::Engine : public QPaintEngine {
public:
    using Command = std::function<void(QPainter&)>;

    /// Consecutive commands with the same painter state.
    struct Batch {
        QTransform transform;
        std::optional<QRectF> clipRect;
        QPen pen;
        QBrush brush;
        QPainter::RenderHints renderHints;
        std::vector<Command> commands;
    };

    Engine() : QPaintEngine(AllFeatures) {}

    const std::vector<Batch>& getBatches() const { return batches_; }

    Type type() const override { return User; }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState&) override { hasStateChanged_ = true; }

    using QPaintEngine::drawEllipse;
    using QPaintEngine::drawPolygon;
    using QPaintEngine::drawRects;

    void drawPath(const QPainterPath& path) override {
        addCommand([path](QPainter& target) { target.drawPath(path); });
    }

    void drawRects(const QRectF* rects, int rectCount) override {
        addCommand(
            [rectList = QList(rects, rects + rectCount)](QPainter& target) { target.drawRects(rectList); });
    }

    void drawEllipse(const QRectF& box) override {
        addCommand([box](QPainter& target) { target.drawEllipse(box); });
    }

    void drawPolygon(const QPointF* points, int pointCount, PolygonDrawMode mode) override {
        addCommand([polygon = QPolygonF(QList(points, points + pointCount)), mode](QPainter& target) {
            if (mode == PolylineMode) {
                target.drawPolyline(polygon);
            } else {
                target.drawPolygon(polygon, mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
            }
        });
    }

    void drawTextItem(const QPointF& position, const QTextItem& item) override {
        // U+200F, the right-to-left mark, preserves the direction of the punctuation at both ends.
        const QString mark = item.renderFlags().testFlag(QTextItem::RightToLeft) ? "\u200f" : "";
        addCommand(
            [position, text = QString(mark + item.text() + mark), font = item.font()](QPainter& target) {
                target.setFont(font);
                target.drawText(position, text);
            });
    }

    void drawImage(const QRectF& targetRect, const QImage& image, const QRectF& sourceRect,
                   Qt::ImageConversionFlags) override {
        addCommand([targetRect, image, sourceRect](QPainter& target) {
            target.drawImage(targetRect, image, sourceRect);
        });
    }

    void drawPixmap(const QRectF& targetRect, const QPixmap& pixmap, const QRectF& sourceRect) override {
        drawImage(targetRect, pixmap.toImage(), sourceRect, Qt::AutoColor);
    }

private:
    void addCommand(Command command) {
        if (std::exchange(hasStateChanged_, false)) {
            const QPainter& source = *painter();
            batches_.push_back(
                {source.transform(),
                 source.hasClipping() ? std::optional(source.clipBoundingRect()) : std::nullopt, source.pen(),
                 source.brush(), source.renderHints()});
        }
        batches_.back().commands.push_back(std::move(command));
    }

    std::vector<Batch> batches_;
    bool hasStateChanged_ = true;
};

DisplayList::DisplayList(QSize size) : size_(size), engine_(std::make_unique<Engine>()) {}

DisplayList::~DisplayList() = default;

void DisplayList::replay(QPainter& painter, QPointF origin) const {
    painter.save();
    const QTransform baseTransform = QTransform(painter.transform()).translate(origin.x(), origin.y());
    for (const Engine::Batch& batch : engine_->getBatches()) {
        painter.setTransform(batch.transform * baseTransform);
        if (batch.clipRect) {
            painter.setClipRect(*batch.clipRect);
        } else {
            painter.setClipping(false);
        }
        painter.setPen(batch.pen);
        painter.setBrush(batch.brush);
        painter.setRenderHints(painter.renderHints() & ~batch.renderHints, false);
        painter.setRenderHints(batch.renderHints);
        for (const Engine::Command& command : batch.commands) {
            command(painter);
        }
    }
    painter.restore();
}

QPaintEngine* DisplayList::paintEngine() const {
    return engine_.get();
}

int DisplayList::metric(PaintDeviceMetric metric) const {
    switch (metric) {
    case PdmWidth:
        return size_.width();
    case PdmHeight:
        return size_.height();
    case PdmDpiX:
    case PdmDpiY:
        return 96;
    case PdmDevicePixelRatio:
        return 1;
    default:
        return QPaintDevice::metric(metric);
    }
}

} // namespace loewner
