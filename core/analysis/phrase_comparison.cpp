#include "core/analysis/phrase_comparison.h"

#include "core/algebra/operator.h"
#include "core/analysis/comparison_answer.h"
#include "core/analysis/role_matching.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/model/tensor_power_cache.h"

namespace loewner {
namespace {

void requireSupportedPower(const std::array<Phrase, 2>& phrases, const CompositionOptions& composition) {
    if (!resolveScaling(composition.scaling, false)->isIdentity) {
        requireFirstPower(composition, "The scaling " + composition.scaling->name);
    }
    if (composition.power == 1 || composition.rule->keepsFactors()) {
        return;
    }
    if (std::ranges::any_of(phrases, &Phrase::hasNegation)) {
        throw UsageError(
            "Under the rule {}, negation is available only at power 1. At power {}, use the rule "
            "tensor.",
            composition.rule->name, composition.power);
    }
    if (!std::ranges::all_of(phrases, &Phrase::isWord)) {
        throw UsageError("The rule {} composes phrases only at power 1. At power {}, use the rule tensor.",
                         composition.rule->name, composition.power);
    }
}

} // namespace

PhraseComparison::PhraseComparison(const Model& model, Phrase a, Phrase b, CompositionOptions composition,
                                   const TaskContext& context)
    : model_(model), phrases_{std::move(a), std::move(b)}, composition_(std::move(composition)),
      composer_(model, phrases_, composition_, context) {
    requireSupportedPower(phrases_, composition_);
}

bool PhraseComparison::isFactored() const {
    return composition_.rule->keepsFactors() && !isWordPair();
}

bool PhraseComparison::hasDenseOperators() const {
    return composition_.power == 1 && !isFactored();
}

void PhraseComparison::requireDenseOperators(std::string_view subject) const {
    requireFirstPower(composition_, subject);
    if (isFactored()) {
        throw UsageError("{} is not available under the rule {}, which keeps a phrase as its factors.",
                         subject, composition_.rule->name);
    }
}

const Derivation& PhraseComparison::getDerivation(Direction side, const TaskContext& context) const {
    requireFirstPower(composition_, "The matrix of a word or a phrase");
    return derivations_[side].get([&] { return composer_.composePhrase(phrases_[side], context); });
}

const Operator& PhraseComparison::getPremiseOperator(Direction direction) const {
    requireDenseOperators("The matrix of a word or a phrase");
    return getDerivation(direction).root.getOperator();
}

const std::vector<double>& PhraseComparison::getDifferenceSpectrum() const {
    requireDenseOperators("The spectrum of B − A");
    return differenceSpectrum_.get(
        [&] { return computeDifferenceSpectrum(getPremiseOperator(), getConclusionOperator()); });
}

const Eigensystem& PhraseComparison::getNegativePart() const {
    requireDenseOperators("The negative part of B − A");
    return *negativePart_.get([&] {
        const Eigensystem difference =
            getOrderScores(Forward).isCrisp
                ? Eigensystem{Vector(), Matrix(getPremiseOperator().getDimensionCount(), 0)}
                : computeDifferenceEigensystem(getPremiseOperator(), getConclusionOperator());
        const Index negativeCount = (difference.values.array() < 0).count();
        return std::make_shared<const Eigensystem>(
            Eigensystem{difference.values.tail(negativeCount), difference.vectors.rightCols(negativeCount)});
    });
}

bool PhraseComparison::isNested(Direction direction) const {
    return isNested_[direction].get([&] {
        return isWordPair() && composer_.getScaling()->preservesOrder &&
               getWordOperator(direction).isSubsetOf(getWordOperator(reverseDirection(direction)));
    });
}

const OrderScores& PhraseComparison::getOrderScores(Direction direction) const {
    if (isFactored()) {
        return getRoleMatching(direction).orderScores;
    }
    // These scores do not need the conclusion's operator, whose construction is most of the cost.
    static constexpr OrderScores nestedScores{.isCrisp = true, .kBA = 1, .kE = 1};
    if (!orderScores_.isComputed() && isNested(direction) &&
        !getWordOperator(direction).getOperator()->isZero()) {
        return nestedScores;
    }
    const BidirectionalOrderScores& scores = orderScores_.get([&] {
        if (composition_.power > 1) {
            return model_.getTensorPowerCache().getOrderScores(getWordOperator(Forward),
                                                               getWordOperator(Backward), composition_.power);
        }
        if (differenceSpectrum_.isComputed()) {
            return computeOrderScoresFromSpectrum(getDifferenceSpectrum(), getPremiseOperator(),
                                                  getConclusionOperator());
        }
        const Nesting nesting = isNested(Forward)    ? Nesting::FirstInSecond
                                : isNested(Backward) ? Nesting::SecondInFirst
                                                     : Nesting::Unknown;
        return computeOrderScores(getPremiseOperator(), getConclusionOperator(), nesting);
    });
    return direction == Forward ? scores.forward : scores.backward;
}

const RoleMatching& PhraseComparison::getRoleMatching(Direction direction) const {
    return *roleMatchings_[direction].get([&] {
        return std::make_shared<const RoleMatching>(
            matchRoles(model_, getPremise(direction), getConclusion(direction), composition_));
    });
}

void PhraseComparison::precomputeDecompositions(const TaskContext& context) const {
    if (!hasDenseOperators()) {
        return;
    }
    // Tasks 0 and 1 decompose the conclusion of that direction; task 2 computes the spectrum of B − A.
    parallelFor(3, [&](std::size_t taskIndex) {
        const Direction direction = bothDirections[taskIndex % 2];
        const Operator& conclusion =
            getDerivation(reverseDirection(direction), context).root.getOperator(context);
        const Operator& premise = getDerivation(direction, context).root.getOperator(context);
        if (taskIndex == 2) {
            getDifferenceSpectrum();
        } else if (!failsNullVectorTest(premise, conclusion)) {
            conclusion.getEigensystem();
        }
    });
}

PhraseComparison parseComparison(const Model& model, std::string_view a, std::string_view b,
                                 const CompositionOptions& composition, const TaskContext& context) {
    auto [premise, conclusion] = parsePhrasePair(model, a, b);
    return {model, std::move(premise), std::move(conclusion), composition, context};
}

} // namespace loewner
