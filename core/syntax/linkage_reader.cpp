#include "core/syntax/linkage_reader.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace loewner {
namespace {

constexpr double dictionaryCostWeight = 0.7;
/// The dictionary subtracts this for a preposition with two heads, and it is added back.
constexpr double doubleAttachmentBonus = 0.6 * dictionaryCostWeight;

struct LinkRule {
    bool hasLeftHead = true;
    SyntaxRole role = SyntaxRole::Modifier;
};

/// Nullopt for a link that repeats what other links say.
std::optional<LinkRule> findLinkRule(const GrammarLink& link) {
    using enum SyntaxRole;
    static const auto rulesByType = [] {
        std::map<std::string_view, std::optional<LinkRule>> rules;
        const auto add = [&](std::string_view types, std::optional<LinkRule> rule) {
            for (const std::string_view type : splitText(types, " ")) {
                rules[type] = rule;
            }
        };
        add("S SF SX", LinkRule{false, Subject});
        add("SI SFI SXI", LinkRule{true, Subject});
        add("O OD OT OX J JG JT JQ IN ON U", LinkRule{true, Object});
        add("P", LinkRule{true, Predicate});
        add("PF AF", LinkRule{false, Predicate});
        add("I PP TO TH TS QI BI RS", LinkRule{true, Complement});
        add("D DD DG DT DP AL", LinkRule{false, Determiner});
        add("YS YP", LinkRule{false, Possessor});
        add("A AN AA G GN E EA EC EE EI EN EQ EZ H ND NN NS TA TM Y Yd Q", LinkRule{false, Modifier});
        add("B BT BW CV IV WV PH X XJ RW ZZZ", std::nullopt);
        return rules;
    }();
    if (link.type.size() == 2 && link.type[1] == 'J' && link.type != "XJ" && !link.subtype.starts_with('d')) {
        return LinkRule{!link.subtype.starts_with('l'), Conjunct};
    }
    // In "made her cry" and "a lot of dogs" the noun has a second link.
    if ((link.type == "S" && link.subtype == "j") || (link.type == "J" && link.subtype == "d")) {
        return std::nullopt;
    }
    const auto entry = rulesByType.find(link.type);
    return entry == rulesByType.end() ? LinkRule() : entry->second;
}

PartOfSpeech getSubscriptPos(std::string_view subscript) {
    const std::string_view base = subscript.substr(0, subscript.find('-'));
    return isInWordList(base, "n s m f b l u") ? PartOfSpeech::Noun
           : isInWordList(base, "v w q g")     ? PartOfSpeech::Verb
           : base == "a"                       ? PartOfSpeech::Adjective
           : isInWordList(base, "e ee")        ? PartOfSpeech::Adverb
                                               : PartOfSpeech::Any;
}

class LinkageReader {
public:
    LinkageReader(std::span<const Token> tokens, const GrammarInput& input, const GrammarLinkage& linkage)
        : tokens_(tokens), input_(input), subscripts_(tokens.size()), isLinked_(tokens.size()) {

        parse_.dependencies.resize(tokens.size());
        parse_.cost = dictionaryCostWeight * linkage.cost;
        const auto getTokenIndex = [&](int word) { return word < 0 ? -1 : input.tokenIndices[word]; };
        for (std::size_t word = 0; word < input.words.size(); ++word) {
            if (input.tokenIndices[word] >= 0) {
                subscripts_[input.tokenIndices[word]] = linkage.subscripts[word];
            }
        }
        for (const GrammarLink& link : linkage.links) {
            const int left = getTokenIndex(link.left);
            const int right = getTokenIndex(link.right);
            parse_.cost += left < 0 && link.type == "MV" ? doubleAttachmentBonus : 0;
            if (right >= 0 && link.type != "X") {
                isLinked_[right] = true;
            }
            if (left >= 0 && right >= 0 && link.type != "X") {
                isLinked_[left] = true;
                links_.push_back({static_cast<std::size_t>(left), static_cast<std::size_t>(right), &link});
            }
        }
    }

    DependencyParse read() {
        // A token with two heads keeps the first.
        std::ranges::stable_sort(links_, {}, [&](const TokenLink& link) { return getLinkPriority(link); });
        for (const TokenLink& link : links_) {
            readLink(link);
        }
        std::vector<double> tokenCosts;
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            dependencies()[index].wordClass = classifyToken(index);
            tokenCosts.push_back(computeWordCost(index));
        }
        attachRemainingTokens(tokens_, isLinked_, parse_);
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            tokenCosts[index] += computeAttachmentCost(tokens_, parse_.dependencies, index);
            parse_.cost += tokenCosts[index];
        }
        parse_.costliestToken =
            static_cast<std::size_t>(std::ranges::max_element(tokenCosts) - tokenCosts.begin());
        return std::move(parse_);
    }

private:
    struct TokenLink {
        std::size_t left = 0;
        std::size_t right = 0;
        const GrammarLink* label = nullptr;
    };

    std::vector<Dependency>& dependencies() { return parse_.dependencies; }

    bool isClauseLink(const TokenLink& link) const {
        const std::string& type = link.label->type;
        return type == "C" || type == "CO" || type == "W" || type == "CP" ||
               (type == "R" && !tokens_[link.right].is(FunctionKind::RelativePronoun)) ||
               (type == "M" && link.label->subtype.starts_with('r'));
    }

    /// A preposition that has links from both a verb and a noun modifies the verb, unless it is "of" or the
    /// verb is the copula.
    int getLinkPriority(const TokenLink& link) const {
        const std::string& type = link.label->type;
        if (isClauseLink(link)) {
            return 5;
        }
        if (type == "MV") {
            const bool prefersNoun =
                tokens_[link.right].text == "of" || tokens_[link.left].function.lemma == "be";
            return prefersNoun ? 4 : 2;
        }
        return type == "R" || type == "MX" ? 0 : type == "M" ? 3 : 1;
    }

    std::size_t findFragmentRoot(std::size_t index) {
        while (dependencies()[index].head) {
            index = *dependencies()[index].head;
        }
        return index;
    }

    bool attach(std::size_t dependent, std::size_t head, SyntaxRole role,
                std::optional<SyntaxRole> gapRole = {}) {
        const bool isAttached = attachToken(dependencies(), dependent, head, role);
        if (isAttached) {
            dependencies()[dependent].gapRole = gapRole;
        }
        return isAttached;
    }

    /// These links end at a clause's subject, and stand for the whole clause.
    void readClauseLink(const TokenLink& link) {
        using enum SyntaxRole;
        const std::string& type = link.label->type;
        const std::size_t clause = findFragmentRoot(link.right);
        if (type == "CO") {
            attach(findFragmentRoot(link.left), dependencies()[link.right].head.value_or(link.right),
                   Modifier);
        } else if (type == "R" || type == "M") {
            attach(clause, link.left, RelativeClause, type == "R" ? Object : Possessor);
            parse_.cost += type == "R" ? 2 : 0;
        } else if (type == "W") {
            attach(clause, link.left, Conjunct);
            parse_.cost += tokens_[link.left].text == "," ? 1.5 : 0;
        } else {
            const bool isRelative = dependencies()[link.left].role == RelativeClause;
            attach(clause, link.left, Complement, isRelative ? std::optional(Object) : std::nullopt);
        }
    }

    void readNounModifierLink(const TokenLink& link) {
        const Token& modifier = tokens_[link.right];
        const std::string& subtype = link.label->subtype;
        const bool isParticiple = !modifier.is(FunctionKind::Preposition) &&
                                  !tokens_[link.left].is(FunctionKind::Preposition) &&
                                  (getSubscriptPos(subscripts_[link.right]) == PartOfSpeech::Verb ||
                                   subtype.starts_with('g') || subtype.starts_with('v'));
        if (modifier.is(FunctionKind::RelativePronoun)) {
            attach(link.right, link.left, SyntaxRole::RelativeClause);
        } else if (isParticiple) {
            attach(link.right, link.left, SyntaxRole::RelativeClause, SyntaxRole::Subject);
            dependencies()[link.right].isReducedPassive =
                subtype.starts_with('v') || modifier.hasInflection(PartOfSpeech::Verb, Inflection::Past);
            parse_.cost += dependencies()[link.right].isReducedPassive ? 0.8 : 0.3;
        } else if (attach(link.right, link.left,
                          subtype == "gp" ? SyntaxRole::Object : SyntaxRole::Modifier)) {
            parse_.cost += link.label->type == "MX" ? 1.5 : subtype.starts_with('a') ? 1 : 0;
        }
    }

    void readLink(const TokenLink& link) {
        const std::string& type = link.label->type;
        if (isClauseLink(link)) {
            readClauseLink(link);
        } else if ((type == "M" || type == "MV") && dependencies()[link.right].head) {
            parse_.cost += doubleAttachmentBonus;
        } else if (type == "M" || type == "MX" || type == "R") {
            readNounModifierLink(link);
        } else if (type == "RS" ||
                   (type == "S" && dependencies()[link.left].role == SyntaxRole::RelativeClause)) {
            attach(link.right, link.left, SyntaxRole::Complement, SyntaxRole::Subject);
        } else if (type.empty() || type == "G") {
            // The label of a link within an idiom has no type.
            dependencies()[link.left].joinsNextToken =
                attach(link.left, link.right, SyntaxRole::Modifier) && link.right == link.left + 1;
            parse_.cost += type.empty() ? 2 : 0;
        } else if (type == "L") {
            // From a determiner to a superlative, which modifies the same noun.
            const auto noun = std::ranges::find_if(links_, [&](const TokenLink& other) {
                return other.left == link.left && other.label->type == "D";
            });
            attach(link.right, noun == links_.end() ? link.left : noun->right, SyntaxRole::Modifier);
        } else if (const std::optional<LinkRule> rule = findLinkRule(*link.label)) {
            const std::size_t dependent = rule->hasLeftHead ? link.right : link.left;
            attach(dependent, rule->hasLeftHead ? link.left : link.right, rule->role);
            dependencies()[dependent].isParticle = dependencies()[dependent].isParticle || type == "K";
        }
    }

    bool hasLinkToRight(std::size_t index, std::string_view type) const {
        return std::ranges::any_of(
            links_, [&](const TokenLink& link) { return link.left == index && link.label->type == type; });
    }

    /// The library files a participle under its verb, and a word in a compound under the nouns, whatever its
    /// use.
    PartOfSpeech refinePos(std::size_t index, PartOfSpeech pos) const {
        using enum PartOfSpeech;
        const Token& token = tokens_[index];
        const Dependency& dependency = parse_.dependencies[index];
        const bool isPremodifier =
            hasLinkToRight(index, "A") || hasLinkToRight(index, "AN") ||
            (dependency.role == SyntaxRole::Conjunct && hasLinkToRight(*dependency.head, "A"));
        const auto getCost = [&](PartOfSpeech candidate) {
            return token.getAnalysis(candidate) ? token.getAnalysis(candidate)->cost : HUGE_VAL;
        };
        if (isPremodifier && (token.getAnalysis(Noun) || token.getAnalysis(Adjective))) {
            return getCost(Adjective) <= getCost(Noun) + 1 ? Adjective : Noun;
        }
        const bool isArgument =
            dependency.role == SyntaxRole::Subject || dependency.role == SyntaxRole::Object;
        if (pos == Adjective && isArgument && token.getAnalysis(Noun) &&
            hasDependent(parse_.dependencies, index, SyntaxRole::Determiner)) {
            return Noun;
        }
        if (pos == Adjective && dependency.role == SyntaxRole::Predicate && getCost(Adverb) < 1.5 &&
            tokens_[*dependency.head].isContentWord()) {
            return Adverb;
        }
        if (pos == Verb && token.getAnalysis(Noun) &&
            !hasDependent(parse_.dependencies, index, SyntaxRole::Object) &&
            (hasDependent(parse_.dependencies, index, SyntaxRole::Determiner) ||
             (dependency.role == SyntaxRole::Subject && subscripts_[index] == "g"))) {
            return Noun;
        }
        if (pos == Verb && dependency.role == SyntaxRole::Predicate &&
            token.hasInflection(Verb, Inflection::Past) && getCost(Adjective) < getCost(Verb)) {
            return Adjective;
        }
        if (pos != Any) {
            return pos;
        }
        if (isArgument && token.getAnalysis(Noun)) {
            return Noun;
        }
        return isLinked_[index] && token.getAnalysis(Adverb) ? Adverb
               : token.getLikeliestPos() == Any ? (isArgument || !isLinked_[index] ? Noun : Adverb)
                                                : token.getLikeliestPos();
    }

    WordClass classifyToken(std::size_t index) const {
        const Token& token = tokens_[index];
        const SyntaxRole role = parse_.dependencies[index].role;
        const PartOfSpeech fixedPos = input_.fixedPartsOfSpeech[index];
        const PartOfSpeech pos =
            fixedPos != PartOfSpeech::Any ? fixedPos : getSubscriptPos(subscripts_[index]);
        if (hasDependent(parse_.dependencies, index, SyntaxRole::Conjunct)) {
            return WordClass::Conjunction;
        }
        const bool hasClause = hasLinkToRight(index, "C");
        switch (token.function.kind) {
        case FunctionKind::None:
            break;
        case FunctionKind::Determiner:
        case FunctionKind::Quantifier:
        case FunctionKind::Bound:
            return WordClass::Determiner;
        case FunctionKind::Adverbial:
            return WordClass::Adverb;
        case FunctionKind::Numeral:
            return WordClass::Numeral;
        case FunctionKind::Possessive:
        case FunctionKind::Pronoun:
            return WordClass::Pronoun;
        case FunctionKind::RelativePronoun:
            return role == SyntaxRole::Determiner && token.text != "whose" ? WordClass::Determiner
                                                                           : WordClass::Pronoun;
        case FunctionKind::Preposition:
            return hasClause ? WordClass::Subordinator
                   : hasDependent(parse_.dependencies, index, SyntaxRole::Object) || token.text == "to" ||
                           !token.getAnalysis(PartOfSpeech::Adverb)
                       ? WordClass::Preposition
                       : WordClass::Adverb;
        case FunctionKind::Subordinator:
            return WordClass::Subordinator;
        case FunctionKind::Auxiliary:
            return pos == PartOfSpeech::Noun ? WordClass::Noun : WordClass::Verb;
        case FunctionKind::Modal:
            return pos == PartOfSpeech::Noun ? WordClass::Noun : WordClass::FunctionWord;
        default:
            return WordClass::FunctionWord;
        }
        if (pos != PartOfSpeech::Verb && pos != PartOfSpeech::Noun &&
            (hasClause || hasLinkToRight(index, "J"))) {
            return !hasClause                       ? WordClass::Preposition
                   : pos == PartOfSpeech::Adjective ? WordClass::Adjective
                                                    : WordClass::Subordinator;
        }
        return toWordClass(refinePos(index, pos));
    }

    double computeWordCost(std::size_t index) {
        constexpr double unlistedPosCost = 5;
        constexpr double contradictedTagCost = 30;
        const Token& token = tokens_[index];
        Dependency& dependency = dependencies()[index];
        const PartOfSpeech pos = toPartOfSpeech(dependency.wordClass);
        dependency.isGivenName = token.isCapitalized() && isInWordList(subscripts_[index], "m f b");
        if (!areCompatible(input_.fixedPartsOfSpeech[index], getSubscriptPos(subscripts_[index]))) {
            return contradictedTagCost;
        }
        if (token.taggedPos != PartOfSpeech::Any) {
            return token.taggedPos == pos ? 0 : contradictedTagCost;
        }
        if (!token.isContentWord()) {
            return pos == PartOfSpeech::Noun && input_.fixedPartsOfSpeech[index] != pos ? unlistedPosCost : 0;
        }
        if (dependency.isGivenName || token.getLikeliestPos() == PartOfSpeech::Any) {
            return dependency.isGivenName ? -0.5 : pos == PartOfSpeech::Noun ? 0 : 0.5;
        }
        if (pos == PartOfSpeech::Any) {
            return 0.5;
        }
        return token.getAnalysis(pos) ? std::min(token.getAnalysis(pos)->cost, unlistedPosCost - 1)
                                      : unlistedPosCost;
    }

    std::span<const Token> tokens_;
    const GrammarInput& input_;
    std::vector<std::string_view> subscripts_;
    std::vector<bool> isLinked_;
    std::vector<TokenLink> links_;
    DependencyParse parse_;
};

} // namespace

bool hasDependent(std::span<const Dependency> dependencies, std::size_t head, SyntaxRole role) {
    return std::ranges::any_of(dependencies, [&](const Dependency& dependency) {
        return dependency.head == head && dependency.role == role;
    });
}

bool attachToken(std::vector<Dependency>& dependencies, std::size_t dependent, std::size_t head,
                 SyntaxRole role) {
    for (std::optional<std::size_t> ancestor = head; ancestor; ancestor = dependencies[*ancestor].head) {
        if (ancestor == dependent) {
            return false;
        }
    }
    if (dependencies[dependent].head) {
        return false;
    }
    dependencies[dependent].head = head;
    dependencies[dependent].role = role;
    return true;
}

DependencyParse readLinkage(std::span<const Token> tokens, const GrammarInput& input,
                            const GrammarLinkage& linkage) {
    return LinkageReader(tokens, input, linkage).read();
}

} // namespace loewner
