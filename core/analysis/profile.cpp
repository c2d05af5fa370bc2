#include "core/analysis/profile.h"

#include "core/algebra/operator.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace loewner {
namespace {

/// The largest products of a value of `first` and one of `second`. All three lists are descending.
std::vector<double> findLargestProducts(std::span<const double> first, std::span<const double> second) {
    constexpr std::size_t maxProductCount = 1000;
    std::vector<double> products;
    for (std::size_t index = 0; index < first.size(); ++index) {
        // first[i] · second[j] is preceded by (i + 1)(j + 1) − 1 products that are at least as large.
        for (const double value : second | std::views::take(maxProductCount / (index + 1))) {
            products.push_back(first[index] * value);
        }
    }
    std::ranges::sort(products, std::greater());
    return products | std::views::take(maxProductCount) | std::ranges::to<std::vector>();
}

} // namespace

Spectrum computeSpectrum(const Operator& a, std::string label) {
    return {.label = std::move(label),
            .eigenvalues = toStdVector(a.getEigenvalues()),
            .dimensionCount = static_cast<std::size_t>(a.getDimensionCount()),
            .trace = a.getTrace(),
            .entropy = a.computeEntropy(),
            .rank = static_cast<double>(a.getEigenvalues().size())};
}

Spectrum computeSpectrum(const DerivationNode& node, std::string label, const TaskContext& context) {
    if (node.meaning) {
        return computeSpectrum(node.getOperator(context), std::move(label));
    }
    Spectrum product{.label = std::move(label), .eigenvalues = {1}, .trace = 1, .rank = 1};
    for (const DerivationNode& factorNode : node.factors) {
        context.throwIfCancelled();
        const Spectrum& factor =
            product.factors.emplace_back(computeSpectrum(factorNode, factorNode.formula, context));
        product.eigenvalues = findLargestProducts(product.eigenvalues, factor.eigenvalues);
        product.dimensionCount = factor.dimensionCount;
        product.trace *= factor.trace;
        product.rank *= factor.rank;
        product.entropy = product.rank > 0 ? product.entropy + factor.entropy : 0;
    }
    return product;
}

std::vector<Spectrum> computeSpectra(const Model& model, std::span<const Phrase> phrases,
                                     const CompositionOptions& composition, const TaskContext& context) {
    requireFirstPower(composition, "A spectrum");
    const Composer composer(model, phrases, composition, context);
    std::vector<Spectrum> spectra;
    spectra.reserve(phrases.size());
    for (const Phrase& phrase : phrases) {
        context.throwIfCancelled();
        spectra.push_back(
            computeSpectrum(composer.composePhrase(phrase, context).root, phrase.formatLabel(), context));
    }
    return spectra;
}

OperatorProfile buildProfile(const Model& model, const Phrase& phrase, const CompositionOptions& composition,
                             const TaskContext& context) {
    requireFirstPower(composition, "A spectrum");
    const Composer composer(model, {&phrase, 1}, composition, context);
    const DerivationNode root = composer.composePhrase(phrase, context).root;
    OperatorProfile profile{.phrase = phrase,
                            .value = root.meaning ? root.meaning->getOperator(context) : nullptr,
                            .spectrum = computeSpectrum(root, phrase.formatLabel(), context),
                            .appliedScaling = composer.computeAppliedScaling(context),
                            .instanceCount = collectInstances(model, phrase).size()};
    for (NodeId id = 0; id < phrase.tree.getNodeCount(); ++id) {
        if (const WordOperator* word = composer.findWordOperator(0, id)) {
            profile.missingVectorCount += word->getLemmasWithoutVector().size();
        }
    }
    for (const NodeId id : composer.getIdentityNodes(0)) {
        profile.identityWords.push_back(phrase.tree[id].formatLabel());
    }
    profile.isOutsideLexicon = phrase.isWord() && phrase.getTerm().findSynsets(model.getLexicon()).empty();
    return profile;
}

std::vector<LabeledEigenvector> findLeadingEigenvectors(const Model& model, const OperatorProfile& profile,
                                                        std::size_t maxCount) {
    if (!profile.value) {
        return {};
    }
    const Eigensystem& system = profile.value->getEigensystem();
    std::vector<std::size_t> indices(std::min<std::size_t>(maxCount, system.values.size()));
    std::ranges::iota(indices, 0);
    return labelEigenvectors(model, system, indices, collectInstances(model, profile.phrase));
}

DenseSquareMatrix toDenseSquareMatrix(const Operator& a) {
    return toDenseSquareMatrix(a.toMatrix());
}

DenseSquareMatrix computePhraseMatrix(const Model& model, const Phrase& phrase,
                                      const CompositionOptions& composition, const TaskContext& context) {
    return toDenseSquareMatrix(
        composeSinglePhrase(model, phrase, composition, context).root.getOperator(context));
}

StandaloneMatrix computeStandaloneMatrix(const Model& model, const Phrase& phrase,
                                         CompositionOptions composition, const TaskContext& context) {
    requireFirstPower(composition, "A matrix");
    const ScalingPtr resolved = Composer(model, {&phrase, 1}, composition, context).getScaling();
    if (resolved != composition.scaling && resolved->divisorScope == Scaling::DivisorScope::ComparedWords) {
        composition.scaling = getScaling("global");
    }
    const Composer composer(model, {&phrase, 1}, composition, context);
    return {toDenseSquareMatrix(composer.composePhrase(phrase, context).root.getOperator(context)),
            composer.computeAppliedScaling(context)};
}

bool hasOperator(const Model& model, std::string_view text) {
    const std::optional<Term> term = findTerm(model, text);
    return term && !model.findInstances(*term).instances.empty();
}

} // namespace loewner
