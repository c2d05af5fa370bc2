#include "core/syntax/simple_parser.h"

#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace loewner {
namespace {

constexpr std::size_t maxCompoundTokenCount = 4;
constexpr std::size_t maxSimpleParseCount = 6;

/// One analysis of consecutive tokens as a word, with the function words that precede it.
struct WordCandidate {
    std::size_t endIndex = 0;
    /// The function words, then the content word.
    std::vector<SyntaxNode> nodes;
    /// −ln P(part of speech | word)
    double cost = 0;
    /// Whether English is likely to give the word a role that this grammar lacks.
    bool isDoubtful = false;
    /// Whether it is doubtful even in a phrase without inflections: a function word, or usually an adverb.
    bool isUnlikely = false;
    bool isInflected = false;

    const SyntaxNode& getWord() const { return nodes.back(); }
    bool hasDeterminer() const { return nodes.front().role == SyntaxRole::Determiner; }
};

/// The function words before a content word.
struct WordPrefix {
    std::size_t tokenCount = 0;
    std::vector<SyntaxNode> nodes;
    /// It ends in "not" or "non", without "do".
    bool negatesWord = false;
    std::optional<Tense> doTense;
};

bool isSimpleDeterminer(const Token& token) {
    return !token.isContentWord() && isInWordList(token.function.lemma, "a the some");
}

bool isWordNegation(const Token& token) {
    return isInWordList(token.text, "not non non-");
}

WordPrefix parseWordPrefix(std::span<const Token> tokens) {
    WordPrefix prefix;
    const auto consume = [&](WordClass wordClass, SyntaxRole role) {
        prefix.nodes.push_back(createNode(tokens[prefix.tokenCount++], wordClass));
        prefix.nodes.back().role = role;
    };
    if (tokens.size() > 1 && tokens[0].function.lemma == "do" && tokens[1].text == "not") {
        prefix.doTense = tokens[0].text == "did" ? Tense::Past : Tense::Present;
        consume(WordClass::FunctionWord, SyntaxRole::Marker);
        consume(WordClass::FunctionWord, SyntaxRole::Negation);
        return prefix;
    }
    // In "not a dog" the article belongs to the negation.
    if (tokens.size() == 3 && tokens[0].text == "not" && tokens[1].function.lemma == "a") {
        return {.tokenCount = 2, .nodes = {}, .negatesWord = true, .doTense = {}};
    }
    if (isSimpleDeterminer(tokens[0])) {
        consume(WordClass::Determiner, SyntaxRole::Determiner);
    }
    prefix.negatesWord = prefix.tokenCount < tokens.size() && isWordNegation(tokens[prefix.tokenCount]);
    prefix.tokenCount += prefix.negatesWord ? 1 : 0;
    return prefix;
}

bool isPosCompatible(const WordPrefix& prefix, const Token& token, PartOfSpeech pos) {
    if (prefix.doTense) {
        return pos == PartOfSpeech::Verb;
    }
    return pos != PartOfSpeech::Verb || (prefix.nodes.empty() && prefix.tokenCount < 2 && !token.isNegated);
}

WordCandidate createWordCandidate(const WordPrefix& prefix, const Token& token, Term term) {
    const PartOfSpeech pos = term.getPartOfSpeech();
    SyntaxNode node = createNode(token, toWordClass(pos), pos);
    node.isNegated = node.isNegated || prefix.negatesWord;
    node.lemma = term.getLemma();
    node.term = std::move(term);
    const bool isInflected = node.lemma != token.word && token.getAnalysis(pos);
    const Inflection inflection = isInflected ? token.getAnalysis(pos)->inflection : Inflection::None;
    node.isPlural = inflection == Inflection::Plural;
    node.tense = prefix.doTense.value_or(inflection == Inflection::Past          ? Tense::Past
                                         : inflection == Inflection::ThirdPerson ? Tense::Present
                                                                                 : Tense::None);
    const bool isUntagged = token.taggedPos == PartOfSpeech::Any;
    const bool isDoubtful =
        inflection == Inflection::PresentParticiple || !token.isContentWord() ||
        (isUntagged &&
         ((token.isCapitalized() && pos != PartOfSpeech::Adjective &&
           (token.wordNumber > 1 || (prefix.nodes.empty() && !node.isPlural))) ||
          (token.getAnalysis(PartOfSpeech::Adverb) && token.getAnalysis(PartOfSpeech::Adverb)->cost < 2)));
    WordCandidate candidate{.nodes = prefix.nodes,
                            .isDoubtful = isDoubtful,
                            .isUnlikely =
                                !token.isContentWord() || token.getLikeliestPos() == PartOfSpeech::Adverb,
                            .isInflected = isInflected};
    candidate.nodes.push_back(std::move(node));
    return candidate;
}

/// The candidates for `token` in each part of speech.
std::vector<WordCandidate> analyzeWordCandidates(const Model& model, const WordPrefix& prefix,
                                                 const Token& token, bool isCompound) {
    std::vector<WordCandidate> candidates;
    double totalWeight = 0;
    for (const PartOfSpeech pos : {PartOfSpeech::Noun, PartOfSpeech::Verb, PartOfSpeech::Adjective}) {
        // A compound must be a lemma, and cannot contain a union or an exclusion.
        if (!isPosCompatible(prefix, token, pos) ||
            (isCompound &&
             (!token.getAnalysis(pos) || token.text.find_first_of("+~") != std::string::npos))) {
            continue;
        }
        if (std::optional<Term> term = findTerm(model, token.text, pos)) {
            const double weight = computePosWeight(model.getDictionary(), term->getLemma(), pos);
            candidates.push_back(createWordCandidate(prefix, token, std::move(*term)));
            candidates.back().cost = -std::log(weight);
            totalWeight += weight;
        }
    }
    for (WordCandidate& candidate : candidates) {
        candidate.cost += std::log(totalWeight);
    }
    return candidates;
}

std::vector<WordCandidate> findWordCandidates(const Model& model, std::span<const Token> tokens,
                                              std::size_t startIndex) {
    const WordPrefix prefix = parseWordPrefix(tokens.subspan(startIndex));
    const std::size_t wordIndex = startIndex + prefix.tokenCount;
    const std::span<const Token> rest = tokens.subspan(wordIndex);
    if (!rest.empty() && prefix.negatesWord && (rest[0].isNegated || isWordNegation(rest[0]))) {
        throw Error("Word {}: a word can be negated only once.", rest[0].wordNumber);
    }
    std::vector<WordCandidate> candidates;
    for (std::size_t count = 1; count <= std::min(maxCompoundTokenCount, rest.size()); ++count) {
        const Token& lastToken = rest[count - 1];
        if (count > 1 && (lastToken.isNegated || !rest[count - 2].rule.empty())) {
            break;
        }
        using enum FunctionKind;
        if (count == 1 &&
            !std::ranges::contains(std::array{None, Auxiliary, Modal, Numeral}, lastToken.function.kind)) {
            continue;
        }
        const Token token = count == 1 ? lastToken : joinTokens(model, rest.first(count));
        for (WordCandidate& candidate : analyzeWordCandidates(model, prefix, token, count > 1)) {
            candidate.endIndex = wordIndex + count;
            // A compound is preferred to its parts, but "the dog bites" is more likely a sentence than a
            // plural.
            if (count > 1) {
                const bool resemblesSentence = candidate.getWord().isPlural &&
                                               rest[0].getLikeliestPos() == PartOfSpeech::Noun &&
                                               rest[1].isContentWord();
                candidate.cost += resemblesSentence ? 0.9 : -0.7;
            }
            candidate.isDoubtful =
                candidate.isDoubtful || !std::ranges::all_of(rest.first(count), &Token::isContentWord);
            candidates.push_back(std::move(candidate));
        }
    }
    return candidates;
}

/// A state of the grammar's finite automaton.
struct ParserState {
    bool hasVerb = false;
    /// The noun phrases after the verb, or before it if there is no verb yet.
    int nounCount = 0;
    /// True after a modifier.
    bool expectsNoun = false;

    /// Returns nullopt if the grammar has no such transition.
    std::optional<ParserState> findSuccessor(const WordCandidate& candidate, bool isModifier) const {
        if (candidate.getWord().wordClass == WordClass::Verb) {
            return hasVerb || expectsNoun ? std::nullopt : std::optional(ParserState{.hasVerb = true});
        }
        if (nounCount == (hasVerb ? 2 : 1) || (expectsNoun && candidate.hasDeterminer())) {
            return std::nullopt;
        }
        return ParserState{hasVerb, nounCount + (isModifier ? 0 : 1), isModifier};
    }

    auto operator<=>(const ParserState&) const = default;
};

struct WordChoice {
    const WordCandidate* candidate = nullptr;
    bool isModifier = false;

    bool isVerb() const { return candidate->getWord().wordClass == WordClass::Verb; }
};

struct ScoredParse {
    std::vector<WordChoice> words;
    double cost = 0;
};

/// For each state, the best parses of the tokens before one boundary.
using ParsesByState = std::map<ParserState, std::vector<ScoredParse>>;

void pruneParses(std::vector<ScoredParse>& parses) {
    std::ranges::stable_sort(parses, {}, &ScoredParse::cost);
    parses.resize(std::min(parses.size(), maxSimpleParseCount));
}

/// The cost of `candidate` as a modifier or as a head, or nullopt if it cannot be one.
std::optional<double> computeChoiceCost(const Model& model, const WordCandidate& candidate, bool isModifier) {
    const SyntaxNode& word = candidate.getWord();
    if (!isModifier || word.wordClass != WordClass::Noun) {
        const bool isPossible = isModifier == (word.wordClass == WordClass::Adjective);
        return isPossible ? std::optional(candidate.cost) : std::nullopt;
    }
    // In a source without parts of speech any word can be an adjective, so only a tag makes a noun a
    // modifier.
    const std::vector<SynsetId> synsets = word.term->findSynsets(model.getLexicon());
    const bool isNoun =
        word.surfaceForm.contains(".n") ||
        (!synsets.empty() && model.getLexicon().getPartOfSpeech(synsets[0]) == PartOfSpeech::Noun);
    constexpr double nounModifierCost = 1.2;
    return isNoun && !word.isPlural ? std::optional(candidate.cost + nounModifierCost) : std::nullopt;
}

void extendParses(const ParsesByState& prefixes, WordChoice choice, double cost, ParsesByState& extensions) {
    for (const auto& [state, prefixParses] : prefixes) {
        if (const std::optional<ParserState> nextState =
                state.findSuccessor(*choice.candidate, choice.isModifier)) {
            std::vector<ScoredParse>& parses = extensions[*nextState];
            for (ScoredParse parse : prefixParses) {
                parse.words.push_back(choice);
                parse.cost += cost;
                parses.push_back(std::move(parse));
            }
            pruneParses(parses);
        }
    }
}

/// Penalizes ditransitive verbs, verb phrases without a subject, and "the dog bark".
double computeStructureCost(const ScoredParse& parse, const ParserState& state) {
    const auto verb = std::ranges::find_if(parse.words, &WordChoice::isVerb);
    if (verb == parse.words.end()) {
        return 0;
    }
    // Without inflections, as in "woman give dog bone", two nouns after the verb are two objects.
    const bool isUninflected =
        std::ranges::none_of(parse.words, [](const WordChoice& word) { return word.candidate->isInflected; });
    const bool hasCompoundObject = std::any_of(verb, parse.words.end(), [](const WordChoice& word) {
        const SyntaxNode& node = word.candidate->getWord();
        return word.isModifier && node.wordClass == WordClass::Noun &&
               (!word.candidate->hasDeterminer() || node.surfaceForm.contains(".n"));
    });
    const double objectCost = (state.nounCount == 2 ? 2 : 0) + (isUninflected && hasCompoundObject ? 2 : 0);
    if (verb == parse.words.begin()) {
        return objectCost + (parse.words.size() > 1 ? 0.7 : 0);
    }
    const bool lacksAgreement = parse.words[0].candidate->hasDeterminer() &&
                                !std::prev(verb)->candidate->getWord().isPlural &&
                                verb->candidate->getWord().tense == Tense::None;
    return objectCost + (lacksAgreement ? 1.5 : 0);
}

SyntaxTree buildSimpleTree(const ScoredParse& parse) {
    std::vector<SyntaxNode> nodes;
    std::vector<NodeId> headIds;
    std::vector<NodeId> dependentIds;
    for (const auto& [candidate, isModifier] : parse.words) {
        for (const SyntaxNode& node : candidate->nodes) {
            dependentIds.push_back(nodes.size());
            nodes.push_back(node);
        }
        if (isModifier) {
            nodes.back().role = SyntaxRole::Modifier;
            continue;
        }
        headIds.push_back(dependentIds.back());
        dependentIds.pop_back();
        for (const NodeId id : std::exchange(dependentIds, {})) {
            nodes[id].parent = headIds.back();
        }
    }
    const auto verb =
        std::ranges::find(headIds, WordClass::Verb, [&](NodeId id) { return nodes[id].wordClass; });
    for (const NodeId id : headIds) {
        if (verb != headIds.end() && id != *verb) {
            nodes[id].parent = *verb;
            nodes[id].role = id < *verb             ? SyntaxRole::Subject
                             : id == headIds.back() ? SyntaxRole::Object
                                                    : SyntaxRole::IndirectObject;
            if (id < *verb && nodes[id].isPlural && nodes[*verb].tense == Tense::None) {
                nodes[*verb].tense = Tense::Present;
            }
        }
    }
    return SyntaxTree(std::move(nodes));
}

bool isParseConclusive(const ScoredParse& parse) {
    constexpr std::size_t maxEnglishWordCount = 5;
    const auto hasWord = [&](auto predicate) {
        return std::ranges::any_of(parse.words,
                                   [&](const WordChoice& word) { return predicate(*word.candidate); });
    };
    const bool isEnglish =
        hasWord([](const WordCandidate& word) { return word.isInflected || word.hasDeterminer(); });
    if (!isEnglish) {
        return !hasWord([](const WordCandidate& word) { return word.isUnlikely; });
    }
    return parse.words.size() <= maxEnglishWordCount && parse.cost < 3 &&
           !hasWord([](const WordCandidate& word) { return word.isDoubtful; });
}

} // namespace

SimpleParses parseSimplePhrase(const Model& model, std::span<const Token> tokens) {
    std::vector<std::vector<WordCandidate>> candidatesByStart(tokens.size());
    std::vector<ParsesByState> chart(tokens.size() + 1);
    chart[0][ParserState()].emplace_back();
    SimpleParses result;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (chart[index].empty()) {
            continue;
        }
        result.consumedTokenCount = index + parseWordPrefix(tokens.subspan(index)).tokenCount;
        candidatesByStart[index] = findWordCandidates(model, tokens, index);
        for (const WordCandidate& candidate : candidatesByStart[index]) {
            for (const bool isModifier : {false, true}) {
                if (const std::optional<double> cost = computeChoiceCost(model, candidate, isModifier)) {
                    extendParses(chart[index], {&candidate, isModifier}, *cost, chart[candidate.endIndex]);
                }
            }
        }
    }

    std::vector<ScoredParse> parses;
    for (const auto& [state, stateParses] : chart.back()) {
        result.consumedTokenCount = tokens.size();
        for (ScoredParse parse : stateParses) {
            if (!state.expectsNoun) {
                parse.cost += computeStructureCost(parse, state);
                parses.push_back(std::move(parse));
            }
        }
    }
    pruneParses(parses);
    std::ranges::transform(parses, std::back_inserter(result.trees), buildSimpleTree);
    result.isConclusive = !parses.empty() && isParseConclusive(parses[0]);
    result.coversFunctionWords = std::ranges::all_of(tokens, [](const Token& token) {
        return token.isContentWord() || isSimpleDeterminer(token) || isWordNegation(token) ||
               token.function.lemma == "do";
    });
    return result;
}

} // namespace loewner
