#pragma once

#include "core/algebra/fwd.h"
#include "core/base/registry.h"

#include <functional>

namespace loewner {

/// One operand of a rule application.
struct Operand {
    OperatorPtr value;
    /// The number of words composed into `value`.
    int wordCount = 1;
};

/// The application of a verb or a modifier (the functor) to a noun or a modified phrase (the argument).
struct RuleApplication {
    enum class Kind { Subject, Object, Modifier };

    Operand functor;
    Operand argument;
    Kind kind = Kind::Subject;

    /// The head of a clause is its verb, and that of a modified phrase is the argument.
    bool isFunctorHead() const { return kind != Kind::Modifier; }
    /// An object restricts its verb. A verb restricts its subject, and a modifier its argument.
    bool isFunctorRestricted() const { return kind == Kind::Object; }
};

/// A rule of composition. The built-in rules are registered in rules.cpp.
struct Rule {
    /// The internal structure that a string diagram shows.
    enum class Wiring { Head, Sum, Spider, Root, Projectors, Instances, Product };

    std::string name;
    /// Empty for a rule that is not published.
    std::string publishedName;
    /// A std::format string for one application: {0} is the functor, {1} the argument, {2} the head, {3} and
    /// {4} are the fractions of the words in {0} and {1}, and {5} restricts {6}.
    std::string formulaPattern;
    Wiring wiring = Wiring::Head;
    /// For Root and Projectors: whether the argument acts on the functor, as in B(n, v).
    bool isArgumentActing = false;
    /// Whether ordered words always give ordered phrases. B(M, X) and K(M, X) are monotone in X, but not in
    /// M.
    bool preservesOrder = false;
    /// Whether a verb is applied to its subject before its objects.
    bool appliesSubjectFirst = false;
    /// Called from several threads at once. Empty if weighsInstances() or keepsFactors().
    std::function<OperatorPtr(const RuleApplication&)> apply;

    static const Registry<Rule>& getRegistry();
    std::string formatHelp() const;

    bool isCommutative() const { return wiring == Wiring::Sum || wiring == Wiring::Spider; }
    /// Whether the restricting operand weighs each instance of the restricted one.
    bool weighsInstances() const { return wiring == Wiring::Instances; }
    /// Whether a phrase is the tensor product of its words, which is never formed.
    bool keepsFactors() const { return wiring == Wiring::Product; }

    /// The formula of `application`, from the formulas of its operands.
    std::string formatFormula(const RuleApplication& application, std::string_view functor,
                              std::string_view argument) const;
    /// The formula for a subject s, a verb v and an object o.
    std::string formatTransitiveFormula() const;
};

using RulePtr = std::shared_ptr<const Rule>;

const std::vector<RulePtr>& getRules();
/// Throws a UsageError if `name` is not registered.
RulePtr getRule(std::string_view name);

/// A formula without the parentheses that it needs only as an operand.
std::string removeOuterParentheses(const std::string& formula);

} // namespace loewner
