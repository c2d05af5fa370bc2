#include "ui/figures/figure_builder.h"

#include "core/base/output_file.h"
#include "core/report/model_report.h"
#include "core/semantics/composition_options.h"
#include "ui/figures/figure_registry.h"
#include "ui/figures/figure_style.h"
#include "ui/render/figure_format.h"
#include "ui/render/text_fonts.h"

#include <format>

namespace loewner {

const ModelPtr& FigureBuilder::getOrLoadModel(const ModelConfig& config, const TaskContext& context) {
    if (!model_ || model_->getConfig() != config) {
        model_ = loadModel(config, context);
    }
    return model_;
}

std::vector<Figure> FigureBuilder::buildFigures(std::span<const FigureSpec> specs,
                                                const TaskContext& context) {
    std::vector<Figure> figures;
    description_.clear();
    for (const FigureSpec& spec : specs) {
        // The spec is validated before the model is loaded.
        const FigureKind& kind = getFigureKind(spec);
        figures.push_back(kind.build(getOrLoadModel(spec.modelConfig, context), spec, context));
        applyZoom(figures.back());
        addProvenance(spec, context);
    }
    return figures;
}

void FigureBuilder::addProvenance(const FigureSpec& spec, const TaskContext& context) {
    // Unparsed, because an evaluation figure takes lists of rules and scalings.
    const auto getTextOrDefault = [&](const ParameterDescriptor& descriptor) {
        return spec.parameters.has(descriptor) ? spec.parameters.getText(descriptor) : descriptor.defaultText;
    };
    const std::string provenance = std::format("{} Rule: {}. Scaling: {}. Power: {}. ",
                                               formatProvenance(*getOrLoadModel(spec.modelConfig, context)),
                                               getTextOrDefault(getDescriptor(&CompositionOptions::rule)),
                                               getTextOrDefault(getDescriptor(&CompositionOptions::scaling)),
                                               getTextOrDefault(getDescriptor(&CompositionOptions::power)));
    if (!description_.contains(provenance)) {
        description_ += provenance;
    }
}

std::string FigureBuilder::renderSavedFigure(const SavedFigure& savedFigure, const TaskContext& context) {
    // The format and the page are validated before the analysis runs.
    const FigureFormat& format = getFigureFormat(savedFigure.name);
    auto page = savedFigure.pageParameters.parse<PageOptions>();
    const std::vector<Figure> figures = buildFigures(savedFigure.panels, context);
    page.description = description_;
    warning_ = format.usesFonts ? formatMissingGlyphWarning(figures, page) : "";
    return format.render(figures, page);
}

void FigureBuilder::exportFigure(const SavedFigure& savedFigure, const std::string& path,
                                 const TaskContext& context) {
    writeFile(path, renderSavedFigure(savedFigure, context));
}

} // namespace loewner
