#include "ui/widgets/figure_view.h"

#include "core/base/text.h"
#include "ui/figures/figure_registry.h"
#include "ui/figures/figure_style.h"
#include "ui/render/chart_canvas.h"
#include "ui/render/drawing_canvas.h"
#include "ui/render/figure_layout.h"
#include "ui/render/page.h"
#include "ui/render/qt_text.h"
#include "ui/services/export_service.h"
#include "ui/services/theme_service.h"
#include "ui/widgets/widget_factory.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include <algorithm>
#include <format>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace loewner {
namespace {

/// Rounds to 8 significant digits, which keeps a copied export command short.
Range roundZoomRange(Range range) {
    for (double& bound : range) {
        bound = parseNumber<double>(std::format("{:.8g}", bound)).value_or(bound);
    }
    return range;
}

bool haveSamePanelTypes(const Figure& first, const Figure& second) {
    const auto getTypeIndex = [](const Panel& panel) { return panel.content.index(); };
    return std::ranges::equal(first.panels, second.panels, {}, getTypeIndex, getTypeIndex);
}

} // namespace

FigureView::FigureView(const ThemeService& themeService, ExportService& exportService, const QString& name)
    : themeService_(themeService), toolBar_(new QWidget(this)) {
    setObjectName(name);
    setAccessibleName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    toolBar_->setLayout(createRow({}));
    toolBar_->layout()->setSpacing(0);
    addToolAction("Fit", "Show the whole figure (0)",
                  [this] { std::ranges::for_each(canvases_, &Canvas::resetView); });
    addToolAction("Copy", "Copy the figure as an image", [this, &exportService] {
        exportService.copyImageToClipboard(
            [figures = std::array{getFigure()}] { return renderImage(figures, {}); });
    });
    addToolAction("Export…", "Export the figure",
                  [this, &exportService] { exportService.requestFigureExport(getFigure()); });
    toolBar_->hide();
    connect(&themeService, &ThemeService::themeChanged, this, [this] {
        isThemeStale_ = true;
        if (isVisible()) {
            updateCanvases(true);
        }
    });
}

void FigureView::setFigure(Figure figure) {
    const bool keepsViewport = figure_ && haveSameAxes(figure_->spec, figure.spec);
    if (!figure_ || !haveSamePanelTypes(*figure_, figure)) {
        qDeleteAll(std::exchange(canvases_, {}));
        for (const Panel& panel : figure.panels) {
            canvases_.push_back(createCanvas(panel));
        }
    }
    setAccessibleDescription(toQString(figure.title + ". " + figure.caption));
    figure_ = std::move(figure);
    updateCanvases(keepsViewport);
}

Figure FigureView::getFigure() const {
    if (!figure_) {
        throw std::logic_error("FigureView::getFigure requires a figure.");
    }
    Figure figure = *figure_;
    for (const Canvas* canvas : canvases_) {
        const auto* chartCanvas = qobject_cast<const ChartCanvas*>(canvas);
        if (const auto zoomRanges = chartCanvas ? chartCanvas->getZoomRanges() : std::nullopt) {
            const auto& [xRange, yRange] = *zoomRanges;
            figure.spec.parameters.set(&FigureStyleOptions::xRange, roundZoomRange(xRange))
                .set(&FigureStyleOptions::yRange, roundZoomRange(yRange));
        }
    }
    applyZoom(figure);
    return figure;
}

void FigureView::addToolAction(const QString& text, const QString& tooltip,
                               const std::function<void()>& onTriggered) {
    addAction(text, this, onTriggered);
    toolBar_->layout()->addWidget(createToolButton(text, tooltip, onTriggered));
}

Canvas* FigureView::createCanvas(const Panel& panel) {
    Canvas* canvas = nullptr;
    if (std::holds_alternative<Chart>(panel.content)) {
        canvas = new ChartCanvas(this);
    } else {
        auto* drawingCanvas = new DrawingCanvas(this);
        connect(drawingCanvas, &DrawingCanvas::elementToggled, this, &FigureView::elementToggled);
        canvas = drawingCanvas;
    }
    canvas->setAccessibleName(accessibleName());
    connect(canvas, &Canvas::elementClicked, this, &FigureView::elementClicked);
    connect(canvas, &Canvas::elementActivated, this, &FigureView::elementActivated);
    connect(canvas, &Canvas::elementDragged, this, &FigureView::elementDragged);
    connect(canvas, &Canvas::menuRequested, this, &FigureView::showContextMenu);
    setTabOrder(toolBar_->findChildren<QToolButton*>().back(), canvas);
    canvas->show();
    return canvas;
}

FigureLayout FigureView::computeLayout(const Figure& figure) const {
    const double titleRightMargin = toolBar_->isHidden() ? 0 : toolBar_->width();
    return {figure, QRectF(rect()).adjusted(0, 3, 0, 0), themeService_.getTheme(), titleRightMargin};
}

void FigureView::updateChildGeometry() {
    toolBar_->resize(toolBar_->sizeHint());
    toolBar_->move(width() - toolBar_->width(), 0);
    if (!figure_) {
        return;
    }
    const FigureLayout figureLayout = computeLayout(*figure_);
    for (const auto& [canvas, panelRect] : std::views::zip(canvases_, figureLayout.getPanelRects())) {
        canvas->setGeometry(panelRect.toRect());
    }
}

void FigureView::updateCanvases(bool keepsViewport) {
    isThemeStale_ = false;
    if (!figure_) {
        return;
    }
    const Theme& theme = themeService_.getTheme();
    // Presentation mode scales the theme, and has no buttons.
    toolBar_->setVisible(theme.scale == 1);
    updateChildGeometry();
    for (const auto& [canvas, panel] : std::views::zip(canvases_, figure_->panels)) {
        if (const Chart* chart = std::get_if<Chart>(&panel.content)) {
            static_cast<ChartCanvas*>(canvas)->setChart(*chart, theme, keepsViewport);
        } else {
            static_cast<DrawingCanvas*>(canvas)->setDrawing(std::get<Drawing>(panel.content), theme);
        }
    }
    update();
}

void FigureView::showContextMenu(const ElementId& id, QPoint globalPosition) {
    QMenu* menu = createPopupMenu(this);
    if (id.kind == ElementKind::Node) {
        emit wordMenuAboutToShow(*menu, id.name);
    }
    emit elementMenuAboutToShow(*menu, id);
    menu->addActions(actions());
    menu->popup(globalPosition);
}

void FigureView::paintEvent(QPaintEvent*) {
    if (figure_) {
        QPainter painter(this);
        computeLayout(*figure_).paintDecorations(painter);
    }
}

void FigureView::showEvent(QShowEvent*) {
    if (isThemeStale_) {
        updateCanvases(true);
    }
}

void FigureView::resizeEvent(QResizeEvent*) {
    updateChildGeometry();
}

void FigureView::contextMenuEvent(QContextMenuEvent* event) {
    if (figure_) {
        showContextMenu({}, event->globalPos());
    }
}

} // namespace loewner
