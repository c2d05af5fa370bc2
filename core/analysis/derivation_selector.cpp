#include "core/analysis/derivation_selector.h"

#include "core/analysis/phrase_comparison.h"

#include <format>

namespace loewner {

DerivationSelector ParameterCodec<DerivationSelector>::parse(std::string_view text,
                                                             const ParameterDescriptor&) {
    using enum DerivationSelector::Kind;
    const Direction side = text.starts_with('b') ? Backward : Forward;
    const std::optional<std::size_t> nodeId = parseNumber<std::size_t>(text.substr(text.rfind(' ') + 1));
    if (!nodeId) {
        return {.side = side};
    }
    return {.side = side, .kind = text.contains("word") ? Word : Application, .nodeId = *nodeId};
}

std::string ParameterCodec<DerivationSelector>::format(const DerivationSelector& selector,
                                                       const ParameterDescriptor&) {
    using enum DerivationSelector::Kind;
    const char side = selector.side == Forward ? 'a' : 'b';
    if (selector.kind == Root) {
        return std::format("{} whole", side);
    }
    return std::format("{} {} {}", side, selector.kind == Word ? "word" : "join", selector.nodeId);
}

const DerivationNode& findDerivationNode(const Derivation& derivation, const DerivationSelector& selector) {
    using enum DerivationSelector::Kind;
    const std::vector<DerivationNode>& nodes =
        selector.kind == Word ? derivation.wordNodes : derivation.applicationNodes;
    const bool hasNode =
        selector.kind != Root && selector.nodeId < nodes.size() && nodes[selector.nodeId].exists();
    return hasNode ? nodes[selector.nodeId] : derivation.root;
}

const DerivationNode& findDerivationNode(const PhraseComparison& comparison,
                                         const DerivationSelector& selector) {
    return findDerivationNode(comparison.getDerivation(selector.side), selector);
}

} // namespace loewner
