#include "ui/figures/diagram_figures.h"

#include "core/base/text.h"
#include "core/report/syntax_report.h"
#include "core/syntax/parser.h"
#include "ui/figures/figure_arguments.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/figures/string_diagram.h"

#include <format>

namespace loewner {
namespace {

ResultTable buildTypeTable(const SyntaxTree& tree, const PregroupReduction& reduction) {
    ResultTable table{{"word", "role", "type"}};
    for (const PregroupReduction::Word& word : reduction.words) {
        if (!word.node || word.wires.empty()) {
            continue;
        }
        std::vector<std::string> types;
        types.reserve(word.wires.size());
        for (const std::size_t wire : word.wires) {
            types.push_back(reduction.wires[wire].formatText());
        }
        const SyntaxNode& node = tree[*word.node];
        table.rows.push_back(
            {node.term ? node.term->formatText() : node.lemma, formatRole(node), joinStrings(types, " ")});
    }
    return table;
}

} // namespace

const ParameterSchema<DiagramFigureOptions>& DiagramFigureOptions::getSchema() {
    static const ParameterSchema<DiagramFigureOptions> schema{
        {&DiagramFigureOptions::isDoubled,
         {.name = "doubled", .label = "Doubled wires", .help = "Draw each wire as a pair, as for operators"}},
    };
    return schema;
}

const ParameterSchema<StepFigureOptions>& StepFigureOptions::getSchema() {
    static const ParameterSchema<StepFigureOptions> schema{
        {&StepFigureOptions::step,
         {.name = "step",
          .valueName = "STEP",
          .label = "Step",
          .help = "The phrase a or b, then whole, word N or join N, as in \"a join 0\""}},
    };
    return schema;
}

Figure buildDiagramFigure(const Phrase& phrase, FigureSpec spec) {
    const PregroupReduction reduction = reduceTree(phrase.tree);
    Drawing drawing =
        drawStringDiagram(phrase.tree, reduction,
                          {.rule = spec.parameters.parse<CompositionOptions>().rule,
                           .wordColor = spec.parameters.parse<FigureStyleOptions>().getWordColor(0),
                           .isDoubled = spec.parameters.parse<DiagramFigureOptions>().isDoubled});
    return {.spec = std::move(spec),
            .title = std::format("“{}”", phrase.formatLabel()),
            .panels = {{std::move(drawing)}},
            .data = shareTable(buildTypeTable(phrase.tree, reduction))};
}

Figure buildStepFigure(const PhraseComparison& comparison, FigureSpec spec) {
    const DerivationSelector selector = spec.parameters.parse<StepFigureOptions>().step;
    const ColorSpec color =
        spec.parameters.parse<FigureStyleOptions>().getWordColor(selector.side == Forward ? 0 : 1);
    const DerivationNode& node = findDerivationNode(comparison, selector);
    Figure figure = buildSpectrumFigure(std::array{computeSpectrum(node, node.formula)}, std::move(spec));
    figure.title = "Spectrum at this step";
    std::get<Chart>(figure.panels.front().content).series.front().color = color;
    return figure;
}

DerivationSelector toDerivationSelector(const ElementId& id, Direction side) {
    switch (id.kind) {
    case ElementKind::DiagramWord:
        return {side, DerivationSelector::Kind::Word, id.index};
    case ElementKind::DiagramCup:
        return {side, DerivationSelector::Kind::Application, id.index};
    default:
        return {side, DerivationSelector::Kind::Root};
    }
}

ElementId toElementId(const DerivationSelector& selector) {
    switch (selector.kind) {
    case DerivationSelector::Kind::Word:
        return {.kind = ElementKind::DiagramWord, .index = selector.nodeId};
    case DerivationSelector::Kind::Application:
        return {.kind = ElementKind::DiagramCup, .index = selector.nodeId};
    case DerivationSelector::Kind::Root:
        break;
    }
    return {ElementKind::DiagramOutput};
}

FigureKind createDiagramFigureKind() {
    return {.name = "diagram",
            .argumentNames = {"PHRASE"},
            .summary = "the string diagram",
            .descriptors = getDescriptors<DiagramFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext&) {
                return buildDiagramFigure(parsePhrase(*model, spec.arguments[0]), spec);
            }};
}

FigureKind createStepFigureKind() {
    return {.name = "step",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "the spectrum at one step of a diagram",
            .descriptors = getDescriptors<StepFigureOptions, SpectrumFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildStepFigure(parseSpecComparison(*model, spec, context), spec);
            }};
}

} // namespace loewner
