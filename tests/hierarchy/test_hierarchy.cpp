#include "core/algebra/order.h"
#include "core/base/parameter_values.h"
#include "core/base/random.h"
#include "core/hierarchy/icicle.h"
#include "core/hierarchy/induced_order.h"
#include "core/hierarchy/neighbors.h"
#include "core/hierarchy/subgraph_analysis.h"
#include "core/hierarchy/transitive_reduction.h"
#include "core/hierarchy/typicality.h"
#include "core/model/operator_builder.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

/// A forest with diamonds, and for an odd `seed` also with cycles.
Graph createRandomGraph(std::uint32_t seed) {
    Random random(seed);
    Graph graph;
    const std::size_t nodeCount = 2 + random.drawIndex(80);
    for (std::size_t node = 0; node < nodeCount; ++node) {
        graph.nodes.push_back({30 + 120 * random.drawUniform(), 26, random.drawIndex(4) > 0});
        const int parentCount = node == 0 ? 0 : random.drawElement(std::array{0, 1, 1, 1, 1, 2});
        for (int parent = 0; parent < parentCount; ++parent) {
            graph.edges.push_back({random.drawIndex(1 + node / 3), node});
        }
        if (seed % 2 == 1 && node % 9 == 8) {
            graph.edges.push_back({node, random.drawIndex(node)});
        }
    }
    return graph;
}

bool areOverlapping(const Box& a, const Box& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.getBottom() && b.y < a.getBottom();
}

HierarchySubgraph buildWordNetSubgraph(std::string_view word, const SubgraphOptions& options = {}) {
    return buildSubgraph(*getDefaultModel(), parseTerm(*getDefaultModel(), word), options);
}

SubgraphOptions createExpansionOptions(const std::string& nodeId, std::size_t childCount) {
    SubgraphOptions options;
    options.expansions.childCountByNodeId[nodeId] = childCount;
    return options;
}

std::size_t countNodes(const HierarchySubgraph& subgraph, std::string_view title) {
    return std::ranges::count(subgraph.nodes, title, &HierarchySubgraph::Node::title);
}

/// Of the main sense.
std::size_t getCollapsedChildCount(const HierarchySubgraph& subgraph) {
    const auto placeholder = std::ranges::find_if(subgraph.nodes, [&](const HierarchySubgraph::Node& node) {
        return node.isPlaceholder() && node.synset == subgraph.nodes[0].synset;
    });
    return placeholder == subgraph.nodes.end() ? 0 : placeholder->collapsedChildCount;
}

/// Four words, crisply ordered where the score is 1.
OrderMatrix createOrderMatrix(const std::vector<double>& scores) {
    OrderMatrix matrix{
        std::vector<Term>(4), getMeasure("k_E"), {4, scores}, {4, scores}, {4, std::vector<double>(16)}};
    for (double& value : matrix.crisp.values) {
        value = std::floor(value);
    }
    return matrix;
}

/// "child<parent" for each link, sorted, with "!" if it is in a cycle.
std::string formatLinks(const HasseDiagram& diagram) {
    std::vector<std::string> links;
    links.reserve(diagram.links.size());
    for (const HasseDiagram::Link& link : diagram.links) {
        links.push_back(std::format("{}<{}{}", link.edge.child, link.edge.parent, link.isInCycle ? "!" : ""));
    }
    std::ranges::sort(links);
    return joinStrings(links, " ");
}

} // namespace

class TestHierarchy : public QObject {
    Q_OBJECT

private slots:
    void layoutIsDeterministicLayeredAndOverlapFree() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            const Graph graph = createRandomGraph(seed);
            const GraphLayout layout = computeLayeredLayout(graph);
            QVERIFY(
                std::ranges::equal(layout.boxes, computeLayeredLayout(graph).boxes, {}, &Box::x, &Box::x));
            for (const Box& box : layout.boxes) {
                const auto overlapsBox = [&](const Box& other) { return areOverlapping(box, other); };
                QCOMPARE(std::ranges::count_if(layout.boxes, overlapsBox), 1);
            }
            for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
                const Box& parent = layout.boxes[graph.edges[edge].parent];
                const Box& child = layout.boxes[graph.edges[edge].child];
                QVERIFY(layout.routes[edge].isUpward ? seed % 2 == 1 && child.getBottom() < parent.y
                                                     : parent.getBottom() < child.y);
            }
        }
    }

    void layoutRemovesAvoidableCrossings() {
        const GraphLayout layout = computeLayeredLayout(
            {std::vector<Graph::Node>(6, {50, 20}), {{0, 5}, {1, 3}, {2, 4}, {1, 4}, {2, 5}}});
        const auto isLeftOf = [&](std::size_t a, std::size_t b) {
            return layout.boxes[a].x < layout.boxes[b].x;
        };
        QCOMPARE(isLeftOf(1, 2), isLeftOf(2, 0));
        QCOMPARE(isLeftOf(3, 4), isLeftOf(4, 5));
        QCOMPARE(isLeftOf(1, 2), isLeftOf(3, 4));
    }

    void subgraphContainsAllAncestorPaths() {
        const HierarchySubgraph dog = buildWordNetSubgraph("dog");
        QCOMPARE(countNodes(dog, "dog"), 8U);
        for (const char* title : {"entity", "canine", "domestic animal", "sausage", "wolf", "hunting dog"}) {
            QCOMPARE(countNodes(dog, title), 1U);
        }
        QCOMPARE(countNodes(buildWordNetSubgraph("run.v"), "travel rapidly"), 1U);
    }

    void optionsControlExpandedChildren() {
        const HierarchySubgraph person = buildWordNetSubgraph("person");
        const HierarchySubgraph expanded =
            buildWordNetSubgraph("person", createExpansionOptions("person.n.01", 40));
        QVERIFY(getCollapsedChildCount(person) > 380);
        QCOMPARE(getCollapsedChildCount(person) - getCollapsedChildCount(expanded), 26U);
        QCOMPARE(
            countNodes(buildWordNetSubgraph("dog", createExpansionOptions("dog.n.01", 0)), "hunting dog"),
            0U);
        QCOMPARE(countNodes(person, "warrior"), 0U);
        QVERIFY(countNodes(buildWordNetSubgraph("person", {.filter = "Warr"}), "warrior") > 0);
        QCOMPARE(countNodes(buildWordNetSubgraph("dog", {.depth = 2}), "terrier"), 1U);
    }

    void expansionsSurviveSerialization() {
        SubgraphOptions options = createExpansionOptions("dog.n.01", 30);
        options.expansions.childCountByNodeId["canine.n.02"] = 0;
        ParameterValues values = ParameterValues::serialize(options);
        const ParameterDescriptor& descriptor = getDescriptor(&SubgraphOptions::expansions);
        QCOMPARE(values.getText(descriptor), "canine.n.02=0 dog.n.01=30");
        QVERIFY(values.parse<SubgraphOptions>() == options);
        for (const std::string text : {"dog.n.01", "30", "dog.n.01=-1"}) {
            values.setText(descriptor.name, text);
            VERIFY_HAS(captureErrorMessage([&] { values.parse<SubgraphOptions>(); }),
                       "--open: expected entries such as dog.n.01=30, found “" + text + "”");
        }
    }

    void traversalsTerminateOnCycles() {
        const TemporaryDirectory directory;
        const ModelPtr model =
            loadModel({.inputPaths = {{getVectorsFormat(), directory.writeFile("v", "a 1 0\nb 0 1\nc 1 1\n")},
                                      {getTaxonomyFormat(), directory.writeFile("t", "c,b\nb,a\na,c\n")}}});
        const Term word = parseTerm(*model, "a");
        QCOMPARE(analyzeSubgraph(*model, word, {.depth = 9}, false).subgraph.links.size(), 3U);
        QCOMPARE(buildIcicle(*model, word, {}).size(), 3U);
    }

    void transitivelyClosedChainIsDrawnAsChain() {
        constexpr std::size_t wordCount = 150;
        std::string vectors;
        std::string taxonomy;
        for (std::size_t child = 0; child < wordCount; ++child) {
            vectors += std::format("w{} 1 {}\n", child, child);
            for (std::size_t parent = 0; parent < child; ++parent) {
                taxonomy += std::format("w{},w{}\n", child, parent);
            }
        }
        const TemporaryDirectory directory;
        const ModelPtr model =
            loadModel({.inputPaths = {{getVectorsFormat(), directory.writeFile("v.txt", vectors)},
                                      {getTaxonomyFormat(), directory.writeFile("t.csv", taxonomy)}}});
        const HierarchySubgraph subgraph = buildSubgraph(*model, parseTerm(*model, "w149"));
        QCOMPARE(subgraph.nodes.size(), wordCount);
        QCOMPARE(subgraph.links.size(), wordCount - 1);
        for (const HierarchySubgraph::Link& link : subgraph.links) {
            QCOMPARE(subgraph.nodes[link.edge.parent].size, subgraph.nodes[link.edge.child].size + 1);
        }
    }

    void removingImpliedEdgesPreservesReachability() {
        const auto computeClosure = [](const Graph& graph, const std::vector<bool>& isOmitted) {
            Matrix closure = Matrix::Identity(std::ssize(graph.nodes), std::ssize(graph.nodes));
            for (const auto& [edge, isEdgeOmitted] : std::views::zip(graph.edges, isOmitted)) {
                closure(static_cast<Index>(edge.parent), static_cast<Index>(edge.child)) +=
                    isEdgeOmitted ? 0 : 1;
            }
            // Paths of up to 2⁷ edges.
            for (int step = 0; step < 7; ++step) {
                closure = (closure * closure).cwiseMin(1).eval();
            }
            return closure;
        };
        std::ptrdiff_t impliedCount = 0;
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            const Graph graph = createRandomGraph(seed);
            const std::vector<bool> isImplied = findImpliedEdges(graph.nodes.size(), graph.edges);
            impliedCount += std::ranges::count(isImplied, true);
            QVERIFY(computeClosure(graph, isImplied) ==
                    computeClosure(graph, std::vector<bool>(isImplied.size())));
        }
        QVERIFY(impliedCount > 0);
    }

    void analysisReportsStructureBeforeMetrics() {
        const Model& model = *getPetModel();
        std::vector<SubgraphAnalysis> partialResults;
        const SubgraphAnalysis result = analyzeSubgraph(
            model, parseTerm(model, "dog"), {.target = "pet"}, false, {},
            [&](const SubgraphAnalysis& partialResult) { partialResults.push_back(partialResult); });
        QCOMPARE(partialResults.at(0).subgraph.nodes.size(), result.subgraph.nodes.size());
        QVERIFY(partialResults[0].subgraph.nodes.at(0).spectrum.empty());
        QCOMPARE(result.subgraph.nodes[0].spectrum.size(), 2U);
        QCOMPARE(result.subgraph.nodes[0].targetScore, 0.5);
    }

    void typicalityExcludesChildInstances() {
        const Model& model = *getDefaultModel();
        const OperatorBuilder& builder = *model.getOperatorBuilder();
        for (const auto& [childText, parentText] :
             {std::pair("poodle", "dog.n.01"), {"dog.n.01", "canine.n.02"}, {"bird.n.01", "vertebrate"}}) {
            const WordOperatorHandle child = model.getWordOperator(parseTerm(model, childText));
            const WordOperatorHandle parent = model.getWordOperator(parseTerm(model, parentText));
            const OperatorPtr remainder = Operator::fromFactor(
                builder.getWhiteningMatrix() *
                builder.buildFactor(subtractInstances(parent->getInstances(), child->getInstances())));
            VERIFY_NEAR(computeTypicality(model, child->getTerm(), parent->getTerm()),
                        computeFit(*child->getWhitenedOperator(), *remainder, builder.getRank()), 1e-9);
        }
        QVERIFY(!computeTypicality(model, parseTerm(model, "dog"), parseTerm(model, "dog")));
    }

    void hasseDiagramMergesReducesAndMarksCycles() {
        // 3 = 2 ⊑ 1 ⊑ 0
        const HasseDiagram chain =
            buildHasseDiagram(createOrderMatrix({1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1}), 1);
        QCOMPARE(chain.nodes.at(2).size(), 2U);
        QCOMPARE(formatLinks(chain), "1<0 2<1");
        // 0, 1 and 2 form a graded cycle, and two of them are below 3. One of those two links must remain.
        const OrderMatrix graded = createOrderMatrix({1, .8, 0, .7, 0, 1, .8, .9, .8, 0, 1, 0, 0, 0, 0, 1});
        QCOMPARE(formatLinks(buildHasseDiagram(graded, 0.6)), "0<1! 1<2! 1<3 2<0!");
        QCOMPARE(formatLinks(buildHasseDiagram(graded, 1)), "");
    }

    void neighborsAndIcicleUseMainSense() {
        const Model& model = *getDefaultModel();
        QCOMPARE(getHypernyms(model, parseTerm(model, "poodle.n")).at(0).formatText(), "dog.n");
        QCOMPARE(getHyponyms(model, parseTerm(model, "dog.n")).at(0).formatText(), "hunting_dog.n");
        const std::vector<std::string> texts = getMainSenseWithChildren(model, parseTerm(model, "dog"));
        QCOMPARE(texts.size(), 13U);
        QCOMPARE(texts[0], "dog.n.01");
        const std::vector<IcicleCell> cells = buildIcicle(model, parseTerm(model, "poodle"), {});
        QCOMPARE(cells.at(0).title, "entity");
        const auto poodle = std::ranges::find(cells, "poodle", &IcicleCell::title);
        QVERIFY(poodle != cells.end() && poodle->isOnPath);
    }

    void disagreementsAreUnlistedOrAtypical() {
        const Model& model = *getDefaultModel();
        const std::vector<Disagreement> unlisted =
            findUnlistedLinks(model, parseTerm(model, "dog.n.01"), false, 5);
        QCOMPARE(unlisted.size(), 5U);
        QVERIFY(std::ranges::all_of(unlisted, [](const Disagreement& link) {
            return !link.isListed && link.fit > 0.5 && link.entailScore < 1;
        }));
        const std::vector<Disagreement> atypical = findAtypicalLinks(model, buildWordNetSubgraph("dog"), 5);
        QCOMPARE(atypical.size(), 5U);
        QVERIFY(std::ranges::is_sorted(atypical, {}, &Disagreement::fit));
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestHierarchy)
#include "test_hierarchy.moc"
