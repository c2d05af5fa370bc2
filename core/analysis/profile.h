#pragma once

#include "core/analysis/eigenvector_labels.h"
#include "core/semantics/composer.h"

namespace loewner {

struct Spectrum {
    std::string label;
    /// The non-zero eigenvalues, descending. Of a tensor product, at most the largest 1,000.
    std::vector<double> eigenvalues;
    std::size_t dimensionCount = 0;
    double trace = 0;
    double entropy = 0;
    /// That of a tensor product can exceed every integer type.
    double rank = 0;
    /// Empty unless the operator is a tensor product. `dimensionCount` is then that of one factor.
    std::vector<Spectrum> factors{};
};

Spectrum computeSpectrum(const Operator& a, std::string label);
Spectrum computeSpectrum(const DerivationNode& node, std::string label, const TaskContext& context = {});

/// The spectra of phrases that share one scale factor.
std::vector<Spectrum> computeSpectra(const Model& model, std::span<const Phrase> phrases,
                                     const CompositionOptions& composition, const TaskContext& context = {});

/// The operator of one word or phrase, with its statistics.
struct OperatorProfile {
    Phrase phrase;
    /// Null for a tensor product.
    OperatorPtr value;
    Spectrum spectrum;
    AppliedScaling appliedScaling;
    std::size_t instanceCount = 0;
    std::size_t missingVectorCount = 0;
    /// The labels of the words that have no operator, and are composed as I.
    std::vector<std::string> identityWords{};
    /// The phrase is one word that has a vector but is not in the lexicon, so it is its own sole instance.
    bool isOutsideLexicon = false;
};

OperatorProfile buildProfile(const Model& model, const Phrase& phrase,
                             const CompositionOptions& composition = {}, const TaskContext& context = {});

/// The eigenvectors of the largest eigenvalues, labelled with the instances of the phrase. Empty for a tensor
/// product.
std::vector<LabeledEigenvector> findLeadingEigenvectors(const Model& model, const OperatorProfile& profile,
                                                        std::size_t maxCount);

DenseSquareMatrix toDenseSquareMatrix(const Operator& a);
DenseSquareMatrix computePhraseMatrix(const Model& model, const Phrase& phrase,
                                      const CompositionOptions& composition, const TaskContext& context = {});

struct StandaloneMatrix {
    DenseSquareMatrix matrix;
    AppliedScaling appliedScaling;
};

/// A matrix that can be compared with those of other calls. Under `auto`, a phrase that would get `shared`
/// gets the scaling `global`, whose divisor does not depend on the phrase.
StandaloneMatrix computeStandaloneMatrix(const Model& model, const Phrase& phrase,
                                         CompositionOptions composition, const TaskContext& context = {});

/// Whether `text` parses as a term that has at least one instance with a vector.
bool hasOperator(const Model& model, std::string_view text);

} // namespace loewner
