#pragma once

#include "core/model/model.h"
#include "ui/render/figure.h"

namespace loewner {

/// Builds each figure on the model that its spec configures, and caches the most recent model.
class FigureBuilder {
public:
    explicit FigureBuilder(ModelPtr loadedModel = nullptr) : model_(std::move(loadedModel)) {}

    const ModelPtr& getOrLoadModel(const ModelConfig& config, const TaskContext& context);

    /// Replaces the description by the provenance of these figures.
    std::vector<Figure> buildFigures(std::span<const FigureSpec> specs, const TaskContext& context);
    /// Appends the provenance of a figure that was built elsewhere to the description.
    void addProvenance(const FigureSpec& spec, const TaskContext& context);
    /// For PageOptions::description.
    const std::string& getDescription() const { return description_; }

    /// The bytes of the file, in the format of `savedFigure.name`.
    std::string renderSavedFigure(const SavedFigure& savedFigure, const TaskContext& context);
    /// See formatMissingGlyphWarning. It is that of the last rendered figure.
    const std::string& getWarning() const { return warning_; }
    /// Writes the result of renderSavedFigure to `path`, atomically.
    void exportFigure(const SavedFigure& savedFigure, const std::string& path, const TaskContext& context);

private:
    ModelPtr model_;
    std::string description_;
    std::string warning_;
};

} // namespace loewner
