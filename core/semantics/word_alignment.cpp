#include "core/semantics/word_alignment.h"

#include "core/base/text.h"

#include <algorithm>
#include <cctype>

namespace loewner {
namespace {

struct AlignedToken {
    NodeId id = 0;
    std::string key;
};

bool startsExistential(const SyntaxTree& tree, NodeId id) {
    return tree[id].lemma == "there" && id + 1 < tree.getNodeCount() && tree[id + 1].lemma == "be";
}

std::vector<AlignedToken> collectAlignedTokens(const SyntaxTree& tree, bool omitsAuxiliaries,
                                               bool isReversed) {
    std::vector<AlignedToken> tokens;
    for (NodeId id = 0; id < tree.getNodeCount(); ++id) {
        const SyntaxNode& node = tree[id];
        if (omitsAuxiliaries && startsExistential(tree, id)) {
            ++id;
        } else if (!isPunctuationNode(node) &&
                   (!omitsAuxiliaries || node.lemma != "be" || node.role != SyntaxRole::Marker)) {
            const bool usesLemma =
                node.wordClass == WordClass::Determiner || node.role == SyntaxRole::Negation;
            tokens.push_back({id, usesLemma ? node.lemma : normalizeLemma(node.formatLabel())});
        }
    }
    if (isReversed) {
        std::ranges::reverse(tokens);
    }
    return tokens;
}

} // namespace

bool isPunctuationNode(const SyntaxNode& node) {
    return node.role == SyntaxRole::Marker &&
           std::ranges::all_of(node.surfaceForm,
                               [](unsigned char character) { return std::ispunct(character); });
}

std::optional<WordAlignment> alignWords(const SyntaxTree& tree, const SyntaxTree& other, bool isReversed) {
    WordAlignment alignment{.idByOtherId = std::vector<std::optional<NodeId>>(other.getNodeCount()),
                            .omitsAuxiliaries = startsExistential(tree, 0) && !startsExistential(other, 0)};
    const std::vector<AlignedToken> tokens =
        collectAlignedTokens(tree, alignment.omitsAuxiliaries, isReversed);
    const std::vector<AlignedToken> otherTokens =
        collectAlignedTokens(other, alignment.omitsAuxiliaries, isReversed);
    std::vector lengths(tokens.size() + 1, std::vector<std::size_t>(otherTokens.size() + 1));
    for (std::size_t row = tokens.size(); row-- > 0;) {
        for (std::size_t column = otherTokens.size(); column-- > 0;) {
            lengths[row][column] = tokens[row].key == otherTokens[column].key
                                       ? lengths[row + 1][column + 1] + 1
                                       : std::max(lengths[row + 1][column], lengths[row][column + 1]);
        }
    }
    if (2 * lengths[0][0] <= tokens.size()) {
        return std::nullopt;
    }
    alignment.gaps.emplace_back();
    for (std::size_t row = 0, column = 0; row < tokens.size() || column < otherTokens.size();) {
        const bool hasBoth = row < tokens.size() && column < otherTokens.size();
        if (hasBoth && tokens[row].key == otherTokens[column].key) {
            alignment.idByOtherId[otherTokens[column++].id] = tokens[row++].id;
            alignment.gaps.emplace_back();
        } else if (hasBoth ? lengths[row + 1][column] > lengths[row][column + 1] : row < tokens.size()) {
            alignment.gaps.back().ids.push_back(tokens[row++].id);
        } else {
            alignment.gaps.back().otherIds.push_back(otherTokens[column++].id);
        }
    }
    std::erase_if(alignment.gaps,
                  [](const AlignmentGap& gap) { return gap.ids.empty() && gap.otherIds.empty(); });
    for (AlignmentGap& gap : alignment.gaps) {
        std::ranges::sort(gap.ids);
        std::ranges::sort(gap.otherIds);
    }
    return alignment;
}

} // namespace loewner
