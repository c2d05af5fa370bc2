#include "ui/figures/figure_registry.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/figures/diagram_figures.h"
#include "ui/figures/evaluation_figures.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/map_figure.h"
#include "ui/figures/matrix_figures.h"
#include "ui/figures/order_figures.h"
#include "ui/figures/overview_figure.h"
#include "ui/figures/plane_figures.h"
#include "ui/figures/power_figures.h"
#include "ui/figures/proof_figure.h"
#include "ui/figures/rules_figure.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/render/page.h"

#include <algorithm>

namespace loewner {
namespace {

/// In the order of the help text.
std::vector<FigureKind> createBuiltInFigureKinds() {
    return {
        createSpectrumFigureKind(),    createMatrixFigureKind(),   createVectorsFigureKind(),
        createDifferenceFigureKind(),  createEllipsesFigureKind(), createHeatMapsFigureKind(),
        createPowerFigureKind(),       createProofFigureKind(),    createContainmentFigureKind(),
        createMapFigureKind(),         createOverviewFigureKind(), createHasseFigureKind(),
        createOrderMatrixFigureKind(), createDiagramFigureKind(),  createStepFigureKind(),
        createRulesFigureKind(),       createRocFigureKind(),      createPrecisionRecallFigureKind(),
        createHistogramFigureKind(),   createScatterFigureKind(),
    };
}

/// Copies of the descriptors of all kinds, with help such as "ellipses, vectors: …".
std::vector<ParameterDescriptor> buildPrefixedKindDescriptors() {
    const auto& kinds = FigureKind::getRegistry().getEntries();
    ParameterDescriptors descriptors;
    for (const auto& kind : kinds) {
        descriptors = mergeDescriptors({descriptors, kind->descriptors});
    }
    std::vector<ParameterDescriptor> prefixedDescriptors;
    for (const ParameterDescriptor* descriptor : descriptors) {
        std::vector<std::string> kindNames;
        for (const auto& kind : kinds) {
            if (std::ranges::contains(kind->descriptors, descriptor->name, &ParameterDescriptor::name)) {
                kindNames.push_back(kind->name);
            }
        }
        prefixedDescriptors.emplace_back(*descriptor).help =
            std::format("{}: {}", joinStrings(kindNames, ", "), descriptor->help);
    }
    return prefixedDescriptors;
}

} // namespace

const Registry<FigureKind>& FigureKind::getRegistry() {
    static const Registry<FigureKind> registry("figure", createBuiltInFigureKinds());
    return registry;
}

std::string FigureKind::formatArguments() const {
    return joinStrings(argumentNames, " ") + (isVariadic ? "…" : "");
}

std::string FigureKind::formatHelp() const {
    return std::format("{}: {}", formatArguments(), summary);
}

const FigureKind& getFigureKind(const FigureSpec& spec) {
    const auto kind = FigureKind::getRegistry().get(spec.kind);
    const std::size_t argumentCount = spec.arguments.size();
    const std::size_t minArgumentCount = kind->argumentNames.size();
    if (argumentCount < minArgumentCount || (argumentCount > minArgumentCount && !kind->isVariadic)) {
        throw UsageError("The figure {} takes {}, but received {}.", kind->name, kind->formatArguments(),
                         formatCount(argumentCount, "argument"));
    }
    if (const ParameterDescriptor& power = getDescriptor(&CompositionOptions::power);
        !std::ranges::contains(kind->descriptors, power.name, &ParameterDescriptor::name)) {
        requireFirstPower({.power = spec.parameters.get(&CompositionOptions::power)},
                          "The figure " + kind->name);
    }
    return *kind;
}

ParameterDescriptors getFigureDescriptors() {
    static const std::vector<ParameterDescriptor> kindDescriptors = buildPrefixedKindDescriptors();
    ParameterDescriptors descriptors = getDescriptors<PageOptions, FigureStyleOptions>();
    for (const ParameterDescriptor& descriptor : kindDescriptors) {
        descriptors.push_back(&descriptor);
    }
    return descriptors;
}

bool haveSameAxes(const FigureSpec& first, const FigureSpec& second) {
    static const ParameterDescriptors axisDescriptors = mergeDescriptors(
        {getDescriptors<SpectrumFigureOptions, PlaneOptions, CompositionOptions, RulesFigureOptions>(),
         {&getDescriptor(&DatasetOptions::path)}});
    return first.arguments == second.arguments && first.modelConfig == second.modelConfig &&
           first.parameters.select(axisDescriptors) == second.parameters.select(axisDescriptors);
}

} // namespace loewner
