#pragma once

#include "core/analysis/direction.h"
#include "core/base/parameter_codec.h"

namespace loewner {

class PhraseComparison;
struct Derivation;
struct DerivationNode;

/// Identifies a node of one of the two derivations of a comparison.
struct DerivationSelector {
    enum class Kind { Root, Word, Application };

    Direction side = Forward;
    Kind kind = Kind::Root;
    /// The NodeId in the phrase's tree. 0 for the root.
    std::size_t nodeId = 0;

    bool operator==(const DerivationSelector&) const = default;
};

/// "a whole", "b word 1", "a join 2". Text without an index selects the root.
template <>
struct ParameterCodec<DerivationSelector> {
    static DerivationSelector parse(std::string_view text, const ParameterDescriptor& descriptor);
    static std::string format(const DerivationSelector& selector, const ParameterDescriptor& descriptor);
};

/// The root if the selected node does not exist, as happens when a stored selector outlives its phrase.
const DerivationNode& findDerivationNode(const Derivation& derivation, const DerivationSelector& selector);
/// In the derivation of `selector.side`.
const DerivationNode& findDerivationNode(const PhraseComparison& comparison,
                                         const DerivationSelector& selector);

} // namespace loewner
