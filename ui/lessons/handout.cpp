#include "ui/lessons/handout.h"

#include "ui/figures/figure_builder.h"
#include "ui/lessons/step_text.h"
#include "ui/render/page.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <array>
#include <format>

namespace loewner {
namespace {

// In drawing units. This width gives body text of about 9 pt.
constexpr double handoutPageWidth = 720;
constexpr double handoutFigureRowHeight = 300;
constexpr double handoutParagraphSpacing = 7;

struct HandoutStep {
    /// With its placeholders expanded.
    LessonStep step;
    std::vector<Figure> figures;
};

struct HandoutParagraph {
    std::string text;
    QFont font;
    ColorSpec color{ColorSpec::Text};

    double computeHeight() const {
        if (text.empty()) {
            return 0;
        }
        const QRectF unboundedRect(0, 0, handoutPageWidth, 1e5);
        return handoutParagraphSpacing + QFontMetricsF(adaptFontToText(font, text))
                                             .boundingRect(unboundedRect, Qt::TextWordWrap, toQString(text))
                                             .height();
    }
};

/// Paints blocks from top to bottom, and starts a page when a block does not fit.
class HandoutPainter {
public:
    explicit HandoutPainter(QPdfWriter& writer)
        : writer_(writer), painter_(&writer), scale_(writer.width() / handoutPageWidth) {
        painter_.scale(scale_, scale_);
    }

    void paintTitle(const std::string& title) { paintParagraph({title, theme_.getFont(1.7, true)}); }

    void paintStep(std::size_t stepNumber, const HandoutStep& handoutStep) {
        constexpr std::size_t maxFiguresPerRow = 3;
        const auto& [step, figures] = handoutStep;
        const auto paragraphs = std::to_array<HandoutParagraph>({
            {std::format("{}. {}", stepNumber, step.title), theme_.getFont(1.25, true)},
            {step.text, theme_.getFont()},
            {step.formula, theme_.getFont(1.05), {ColorSpec::Accent}},
            {formatExercise(step), theme_.getFont(), {ColorSpec::Muted}},
        });
        const int figureRowCount = figures.size() > maxFiguresPerRow ? 2 : 1;
        const double figuresHeight = figures.empty() ? 0 : figureRowCount * handoutFigureRowHeight;
        double stepHeight = figuresHeight;
        for (const HandoutParagraph& paragraph : paragraphs) {
            stepHeight += paragraph.computeHeight();
        }
        y_ += 2 * handoutParagraphSpacing;
        breakPageIfNeeded(stepHeight);
        for (const HandoutParagraph& paragraph : paragraphs) {
            paintParagraph(paragraph);
        }
        if (!figures.empty()) {
            paintFigures(painter_, allocateBlock(figuresHeight), figures, "");
        }
    }

private:
    void breakPageIfNeeded(double blockHeight) {
        if (y_ > 0 && y_ + blockHeight > writer_.height() / scale_) {
            writer_.newPage();
            y_ = 0;
        }
    }

    QRectF allocateBlock(double height) {
        breakPageIfNeeded(height);
        const QRectF block(0, y_, handoutPageWidth, height);
        y_ += height;
        return block;
    }

    void paintParagraph(const HandoutParagraph& paragraph) {
        const QRectF block = allocateBlock(paragraph.computeHeight());
        painter_.setFont(adaptFontToText(paragraph.font, paragraph.text));
        painter_.setPen(theme_.getColor(paragraph.color));
        painter_.drawText(block, Qt::TextWordWrap | Qt::TextDontClip, toQString(paragraph.text));
    }

    QPdfWriter& writer_;
    QPainter painter_;
    Theme theme_;
    /// Device pixels per drawing unit.
    double scale_;
    double y_ = 0;
};

std::vector<HandoutStep> buildHandoutSteps(const Project& lesson, const ModelPtr& loadedModel,
                                           const TaskContext& context) {
    FigureBuilder figureBuilder(loadedModel);
    std::vector<HandoutStep> steps;
    for (const LessonStep& step : lesson.steps) {
        context.reportProgress("Building the handout",
                               static_cast<double>(steps.size()) / static_cast<double>(lesson.steps.size()));
        const ModelPtr model = figureBuilder.getOrLoadModel(step.workspace.modelConfig, context);
        steps.push_back(
            {expandStepPlaceholders(*model, step), figureBuilder.buildFigures(step.figures, context)});
    }
    return steps;
}

} // namespace

std::string renderHandoutPdf(const Project& lesson, const ModelPtr& loadedModel, const TaskContext& context) {
    const std::vector<HandoutStep> steps = buildHandoutSteps(lesson, loadedModel, context);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 16}, QPageLayout::Millimeter});
    writer.setTitle(toQString(lesson.title));
    writer.setCreator("Loewner " LOEWNER_VERSION);
    {
        // The PDF is complete only when the painter has been destroyed.
        HandoutPainter painter(writer);
        painter.paintTitle(lesson.title);
        for (std::size_t stepIndex = 0; stepIndex < steps.size(); ++stepIndex) {
            context.throwIfCancelled();
            painter.paintStep(stepIndex + 1, steps[stepIndex]);
        }
    }
    return buffer.data().toStdString();
}

} // namespace loewner
