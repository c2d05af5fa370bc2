#include "core/hierarchy/induced_order.h"

#include "core/base/error.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loewner {
namespace {

/// A preorder traversal of the tree in which each word's parent is the most similar larger word. A word that
/// contains all its instances takes precedence.
std::vector<Term> orderWordsBySimilarity(const Model& model, std::vector<Term> words,
                                         const TaskContext& context) {
    std::ranges::stable_sort(words, std::greater(), [&](const Term& word) {
        return model.getWordOperator(word).getInstanceCount();
    });
    std::vector<std::vector<std::size_t>> childrenByIndex(words.size());
    for (std::size_t index = 1; index < words.size(); ++index) {
        const WordOperatorHandle a = model.getWordOperator(words[index]);
        std::vector<double> affinities;
        affinities.reserve(index);
        for (const Term& largerWord : std::span(words).first(index)) {
            const WordOperatorHandle b = model.getWordOperator(largerWord);
            affinities.push_back(
                (a->isSubsetOf(*b) ? 1 : 0) +
                computeSimilarity(*a->getOperator(context), *b->getOperator(context)).value_or(0));
        }
        childrenByIndex[std::ranges::max_element(affinities) - affinities.begin()].push_back(index);
    }
    std::vector<Term> orderedWords;
    for (std::vector<std::size_t> stack{0}; !stack.empty();) {
        const std::size_t index = stack.back();
        stack.pop_back();
        orderedWords.push_back(words[index]);
        stack.append_range(childrenByIndex[index] | std::views::reverse);
    }
    return orderedWords;
}

/// Element [i][j] says whether there is an edge from i to j.
using AdjacencyMatrix = std::vector<std::vector<bool>>;

bool hasDirectedPath(const AdjacencyMatrix& adjacency, std::size_t source, std::size_t target) {
    std::vector<bool> isVisited(adjacency.size());
    for (std::vector<std::size_t> stack{source}; !stack.empty() && !isVisited[target];) {
        const std::size_t node = stack.back();
        stack.pop_back();
        for (std::size_t successor = 0; successor < adjacency.size(); ++successor) {
            if (adjacency[node][successor] && !isVisited[successor]) {
                isVisited[successor] = true;
                stack.push_back(successor);
            }
        }
    }
    return isVisited[target];
}

std::vector<std::vector<std::size_t>> groupEquivalentWords(const OrderMatrix& matrix) {
    std::vector<std::vector<std::size_t>> classes;
    for (std::size_t wordIndex = 0; wordIndex < matrix.words.size(); ++wordIndex) {
        const auto match = std::ranges::find_if(classes, [&](const std::vector<std::size_t>& members) {
            return matrix.crisp(wordIndex, members[0]) > 0 && matrix.crisp(members[0], wordIndex) > 0;
        });
        (match == classes.end() ? classes.emplace_back() : *match).push_back(wordIndex);
    }
    return classes;
}

} // namespace

const ParameterSchema<OrderOptions>& OrderOptions::getSchema() {
    static const ParameterSchema<OrderOptions> schema{
        {&OrderOptions::measure,
         {.name = "measure",
          .valueName = "NAME",
          .label = "Measure",
          .help = "The measure that scores each pair"}},
        {&OrderOptions::composition},
    };
    return schema;
}

OrderMatrix computeOrderMatrix(const Model& model, std::vector<Term> words, const OrderOptions& options,
                               const TaskContext& context) {
    const std::size_t wordCount = words.size();
    if (wordCount == 0 || wordCount > maxOrderedWordCount) {
        throw Error("The order is computed for 1 to {} words, but {} were given.", maxOrderedWordCount,
                    wordCount);
    }
    requireAvailableAtPower({&options.measure, 1}, options.composition.power);
    const std::size_t cellCount = wordCount * wordCount;
    const DenseSquareMatrix ones{wordCount, std::vector<double>(cellCount, 1)};
    OrderMatrix matrix{.words = orderWordsBySimilarity(model, std::move(words), context),
                       .measure = options.measure,
                       .scores = ones,
                       .crisp = ones,
                       .approximate = ones,
                       .power = options.composition.power};
    parallelFor(cellCount, [&](std::size_t cellIndex) {
        const std::size_t row = cellIndex / wordCount;
        const std::size_t column = cellIndex % wordCount;
        // One comparison fills a cell and its transpose.
        if (row > column) {
            return;
        }
        context.reportProgress("Comparing all pairs",
                               static_cast<double>(cellIndex) / static_cast<double>(cellCount));
        const PhraseComparison comparison(model, Phrase::fromTerm(matrix.words[row]),
                                          Phrase::fromTerm(matrix.words[column]), options.composition);
        for (const Direction direction : bothDirections) {
            const std::size_t index = direction == Forward ? cellIndex : column * wordCount + row;
            matrix.scores.values[index] =
                computeRoundedScore(*options.measure, comparison, direction).value_or(NAN);
            matrix.crisp.values[index] = comparison.getOrderScores(direction).isCrisp ? 1 : 0;
            matrix.approximate.values[index] =
                isScoreApproximate(*options.measure, comparison, direction) ? 1 : 0;
        }
    });
    return matrix;
}

HasseDiagram buildHasseDiagram(const OrderMatrix& matrix, double threshold) {
    HasseDiagram diagram{.nodes = groupEquivalentWords(matrix)};
    const std::size_t nodeCount = diagram.nodes.size();
    AdjacencyMatrix isBelow(nodeCount, std::vector<bool>(nodeCount));
    std::vector<HasseDiagram::Link> candidates;
    for (std::size_t child = 0; child < nodeCount; ++child) {
        for (std::size_t parent = 0; parent < nodeCount; ++parent) {
            const std::size_t row = diagram.nodes[child][0];
            const std::size_t column = diagram.nodes[parent][0];
            const double score = matrix.scores(row, column);
            const bool isCrisp = matrix.crisp(row, column) > 0;
            if (child != parent && (threshold < 1 ? score >= threshold : isCrisp)) {
                isBelow[child][parent] = true;
                candidates.push_back({.edge = {parent, child},
                                      .score = score,
                                      .isApproximate = matrix.approximate(row, column) > 0,
                                      .isCrisp = isCrisp});
            }
        }
    }
    // Transitive reduction, which removes links of low score first.
    std::ranges::stable_sort(candidates, {}, [](const HasseDiagram::Link& link) {
        return std::isnan(link.score) ? 0 : link.score;
    });
    for (HasseDiagram::Link& link : candidates) {
        const auto [parent, child] = link.edge;
        isBelow[child][parent] = false;
        if (!hasDirectedPath(isBelow, child, parent)) {
            isBelow[child][parent] = true;
            link.isInCycle = hasDirectedPath(isBelow, parent, child);
            diagram.links.push_back(link);
        }
    }
    return diagram;
}

} // namespace loewner
