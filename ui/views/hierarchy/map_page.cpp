#include "core/report/hierarchy_report.h"
#include "ui/figures/map_figure.h"
#include "ui/views/view_factories.h"

#include <QMenu>

#include <algorithm>

namespace loewner {
namespace {

class MapPage : public View {
public:
    explicit MapPage(WindowContext& context)
        : View(context, ViewId::Hierarchy,
               {.settings = {&WordSettings::word, &SubgraphOptions::expansions, &SubgraphOptions::filter,
                             &SubgraphOptions::target, &MapFigureOptions::showsUnlistedLinks},
                .usesPinnedWords = true}) {
        setContentLayouts(createRow({{createWordField(&SubgraphOptions::target, true), 2},
                                     {createTextField(&SubgraphOptions::filter), 2},
                                     createCheckBox(&MapFigureOptions::showsUnlistedLinks),
                                     {}}),
                          createColumn({figureView_}));
        // A single click on a node only selects it, which the canvas does.
        connect(figureView_, &FigureView::elementClicked, this, [this](const ElementId& id) {
            if (id.kind != ElementKind::Node) {
                openElement(id);
            }
        });
        connect(figureView_, &FigureView::elementToggled, this, &MapPage::openElement);
        connect(figureView_, &FigureView::elementActivated, this, [this](const ElementId& id) {
            if (id.kind == ElementKind::Node) {
                centerOnWord(id.name);
            } else {
                openElement(id);
            }
        });
        connect(figureView_, &FigureView::elementMenuAboutToShow, this, &MapPage::addElementActions);
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const Term word = parseTerm(model, input.getWord());
            const auto options = input.settings.parse<SubgraphOptions>();
            const FigureSpec spec = input.createFigureSpec("hierarchy", {input.getWord()});
            const auto postAnalysis = [&](const SubgraphAnalysis& analysis) {
                job.postToGuiThread([this, expansions = options.expansions, nodes = analysis.subgraph.nodes,
                                     figure = buildMapFigure(analysis, spec)] mutable {
                    expansions_ = std::move(expansions);
                    nodes_ = std::move(nodes);
                    figureView_->setFigure(std::move(figure));
                });
            };
            postAnalysis(analyzeSubgraph(model, word, options,
                                         input.settings.get(&MapFigureOptions::showsUnlistedLinks), job,
                                         postAnalysis));
        };
    }

    void centerOnWord(const std::string& word) {
        editSettings("Go to " + toQString(word), {{&WordSettings::word, word},
                                                  {&SubgraphOptions::expansions, NodeExpansions()},
                                                  {&SubgraphOptions::filter, ""}});
    }

    /// Compares the ends of a link, expands or collapses a node, or shows more children for a placeholder.
    void openElement(const ElementId& id) {
        if (id.kind == ElementKind::Link) {
            getNavigator().showComparison(id.name, id.parentName);
            return;
        }
        const auto node = std::ranges::find(nodes_, id.name, &HierarchySubgraph::Node::id);
        if (node == nodes_.end()) {
            return;
        }
        constexpr std::size_t initialChildCount = 12;
        constexpr std::size_t growthFactor = 3;
        std::size_t childCount = 0;
        if (id.kind == ElementKind::CollapsedChildren) {
            childCount = growthFactor * std::max(node->expandedChildCount, initialChildCount);
        } else if (node->expandedChildCount == 0) {
            childCount = initialChildCount;
        }
        expansions_.childCountByNodeId[node->id] = childCount;
        editSettings((childCount > 0 ? "Expand " : "Collapse ") + toQString(formatNodeTitle(*node)),
                     {{&SubgraphOptions::expansions, expansions_}});
    }

    void addElementActions(QMenu& menu, const ElementId& id) {
        if (id.kind == ElementKind::Node) {
            menu.addAction("Colour by this word", this, [this, word = id.name] {
                editSettings("Colour by a word", {{&SubgraphOptions::target, word}});
            });
            menu.addSeparator();
        }
    }

    FigureView* figureView_ = createFigureView("Map");
    // Those of the displayed figure.
    NodeExpansions expansions_;
    std::vector<HierarchySubgraph::Node> nodes_;
};

} // namespace

View* createMapPage(WindowContext& context) {
    return new MapPage(context);
}

} // namespace loewner
