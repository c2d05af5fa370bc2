#pragma once

#include "core/algebra/fwd.h"
#include "core/base/registry.h"

#include <functional>
#include <optional>

namespace loewner {

class WordOperator;
struct Scaling;
using ScalingPtr = std::shared_ptr<const Scaling>;

/// The normalization of each word's operator before negation and composition. The built-in scalings are
/// registered in scaling.cpp.
struct Scaling {
    /// Returns the common divisor (see DivisorScope), computing it on first use.
    using EigenvalueSupplier = std::function<double()>;
    /// The operators whose largest eigenvalue is the common divisor of all words.
    enum class DivisorScope { None, ComparedWords, WholeLexicon };

    std::string name;
    std::string description;
    bool preservesOrder = false;
    /// Whether `apply` returns the word's operator unchanged.
    bool isIdentity = false;
    /// Whether `apply` returns G^(−½) A G^(−½). Every other scaling returns a multiple of A.
    bool isWhitening = false;
    DivisorScope divisorScope = DivisorScope::None;
    /// Whether a composed operator is divided by its largest eigenvalue, if that exceeds 1.
    bool normalizesPhrase = false;
    std::function<OperatorPtr(const WordOperator& word, const EigenvalueSupplier& getLargestEigenvalue)>
        apply;
    /// Set instead of `apply` by a scaling that delegates to another, depending on the phrases.
    std::function<ScalingPtr(bool needsBoundedWords)> selectDelegate;

    static const Registry<Scaling>& getRegistry();
    std::string formatHelp() const;
};

/// The scaling with which an operator was computed.
struct AppliedScaling {
    /// Never one that delegates.
    ScalingPtr scaling;
    /// Empty if `scaling` has no common divisor.
    std::optional<double> divisor;
    /// The factor by which `divisor` exceeds the largest eigenvalue, so that "dogs or cats" stays below I.
    int summandCount = 1;
};

const std::vector<ScalingPtr>& getScalings();
/// Throws a UsageError if `name` is not registered.
ScalingPtr getScaling(std::string_view name);

/// The delegate of `scaling` if it has one, otherwise `scaling` itself. `needsBoundedWords` is whether a
/// phrase needs every word below I: for a negation, for `restrict`, or beside a word that is I.
ScalingPtr resolveScaling(const ScalingPtr& scaling, bool needsBoundedWords);

} // namespace loewner
