#include "core/syntax/tokens.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace loewner {
namespace {

constexpr std::size_t maxFunctionPhraseWordCount = 4;

bool isKnownSpelling(const Model& model, std::string_view word) {
    return model.getLexicon().findLemma(normalizeLemma(word)).has_value();
}

void analyzeToken(const Model& model, Token& token) {
    const Lexicon& dictionary = model.getDictionary();
    std::vector<BaseForm> forms;
    for (const Lexicon* source : {&dictionary, &model.getLexicon()}) {
        for (const PartOfSpeech pos : partsOfSpeech) {
            forms.append_range(findBaseForms(*source, dictionary, token.word, pos));
        }
        if (!forms.empty()) {
            break;
        }
    }
    double totalWeight = 0;
    for (const BaseForm& form : forms) {
        std::optional<WordAnalysis>& analysis = token.analyses[std::to_underlying(form.pos)];
        if (!analysis) {
            // A lemma's count covers all its forms.
            const double share = form.inflection == Inflection::None     ? 1
                                 : form.inflection == Inflection::Degree ? 0.03
                                                                         : 0.3;
            const double weight = share * computePosWeight(dictionary, form.lemma, form.pos);
            analysis = WordAnalysis{form.lemma, form.inflection, -std::log(weight)};
            totalWeight += weight;
        }
    }
    for (std::optional<WordAnalysis>& analysis : token.analyses) {
        if (analysis) {
            analysis->cost += std::log(totalWeight);
        }
    }
}

/// Sets `word` and `taggedPos` from `text`.
void removeTermSyntax(const Model& model, Token& token) {
    token.word = token.text;
    if (token.text.find_first_of(".+~") == std::string::npos || isKnownSpelling(model, token.text)) {
        return;
    }
    static const QRegularExpression termPattern(R"(^([^+~]+?)(?:\.([nvars])(?:\.\d+)?)?(?:[+~].*)?$)");
    const QRegularExpressionMatch match = termPattern.match(QString::fromStdString(token.text));
    if (match.hasMatch()) {
        token.word = match.captured(1).toStdString();
        token.taggedPos =
            parsePosLetter(match.captured(2).replace('s', 'a').toStdString()).value_or(PartOfSpeech::Any);
    }
}

/// Parses `[non-]word[@rule]`. `expansion` is the full form of a contraction.
Token createToken(const Model& model, std::string_view word, std::size_t wordNumber,
                  std::string_view expansion = "") {
    constexpr std::string_view negationPrefix = "non-";
    Token token;
    token.wordNumber = wordNumber;
    if (word.size() > negationPrefix.size() &&
        normalizeLemma(word.substr(0, negationPrefix.size())) == negationPrefix &&
        !isKnownSpelling(model, word)) {
        token.isNegated = true;
        word.remove_prefix(negationPrefix.size());
    }
    const std::size_t separatorOffset = word.rfind('@');
    if (separatorOffset > 0 && separatorOffset < word.size() &&
        !model.getEmbeddings().findRow(normalizeLemma(word))) {
        token.rule = word.substr(separatorOffset + 1);
        if (token.rule.empty()) {
            throw UsageError("Word {}, “{}”: expected the name of a rule after “@”.", wordNumber, word);
        }
        word = word.substr(0, separatorOffset);
    }
    token.surfaceForm = word;
    token.text = normalizeLemma(expansion.empty() ? word : expansion);
    removeTermSyntax(model, token);
    if (!token.isNegated && token.rule.empty()) {
        token.function = classifyFunctionWord(token.text);
    }
    analyzeToken(model, token);
    return token;
}

/// Appends two tokens for a contraction or a possessive, and otherwise one.
void appendWordTokens(const Model& model, std::string_view word, std::size_t wordNumber,
                      std::vector<Token>& tokens) {
    const auto append = [&](std::string_view surfaceForm, std::string_view expansion = "") {
        tokens.push_back(createToken(model, surfaceForm, wordNumber, expansion));
    };
    const std::string text = normalizeLemma(word);
    const std::size_t apostropheOffset = word.rfind('\'');
    const std::string_view clitic =
        apostropheOffset == 0 ? "" : word.substr(std::min(apostropheOffset, word.size()));
    if (text == "cannot" || text == "can't") {
        append(word.substr(0, word.size() - (text == "cannot" ? 3 : 2)), "can");
        append(text == "cannot" ? "not" : "'t", "not");
    } else if (text == "won't" || text == "shan't") {
        append(text == "won't" ? "will" : "shall");
        append("not");
    } else if (!clitic.empty() && text.ends_with("n't")) {
        append(word.substr(0, apostropheOffset - 1), text == "ain't" ? "is" : "");
        append(word.substr(apostropheOffset - 1), "not");
    } else if (const std::string_view stem = word.substr(0, apostropheOffset);
               clitic == "'s" || clitic == "'") {
        append(stem);
        const bool isVerb = isInWordList(tokens.back().text, "he she it that there here who what where");
        append(clitic, isVerb ? "is" : tokens.back().text == "let" ? "us" : "'s");
    } else if (isInWordList(clitic, "'re 'm 've 'll 'd")) {
        append(stem);
        append(clitic, clitic == "'re"   ? "are"
                       : clitic == "'m"  ? "am"
                       : clitic == "'ve" ? "have"
                       : clitic == "'ll" ? "will"
                                         : "would");
    } else {
        append(word);
    }
}

/// Removes quotation marks, brackets and trailing punctuation from `word`. Returns the last punctuation mark.
std::string_view trimPunctuation(const Model& model, std::string_view& word) {
    std::string_view punctuation;
    const bool isQuoted = word.starts_with('\'') && word != "'s";
    const auto canTrim = [&] { return !word.empty() && !isKnownSpelling(model, word); };
    while (word.find_first_of("\"'([") == 0 && word != "'s" && canTrim()) {
        word.remove_prefix(1);
    }
    // A rule may be a formula that ends in a bracket.
    const std::string_view closingMarks = word.contains('@')                  ? ".,;:!?"
                                          : word.ends_with("s'") && !isQuoted ? ".,;:!?\")]"
                                                                              : ".,;:!?\")]'";
    while (!word.empty() && closingMarks.contains(word.back()) && canTrim()) {
        if (punctuation.empty() && std::string_view(".,;:!?").contains(word.back())) {
            punctuation = word.substr(word.size() - 1);
        }
        word.remove_suffix(1);
    }
    return punctuation;
}

/// The function word that all of `tokens` form. `nextToken` follows them, and may be null.
FunctionWord classifyFunctionPhrase(std::span<const Token> tokens, const Token* nextToken) {
    std::string text = tokens[0].text;
    for (const Token& token : tokens.subspan(1)) {
        text += "_" + token.text;
    }
    if (nextToken && isNumeralBound(text) &&
        (nextToken->is(FunctionKind::Numeral) ||
         (text.contains('_') && isInWordList(nextToken->text, "a some several")))) {
        return {FunctionKind::Bound, text};
    }
    if (text.ends_with("_half") && isNumeralBound(text.substr(0, text.rfind('_')))) {
        return {FunctionKind::Quantifier, text};
    }
    // "at all times"
    if (text == "at_all" && nextToken && nextToken->isContentWord()) {
        return {};
    }
    if (tokens.size() == 2 && isInWordList(tokens[0].text, "not almost nearly") &&
        isInWordList(tokens[1].text, tokens[0].text == "not" ? "all every" : "all every no none any")) {
        return {tokens[1].function.kind, tokens[0].text + "_" + tokens[1].function.lemma};
    }
    if (tokens.size() == 2 && isInWordList(tokens[0].text, "not almost nearly") &&
        tokens[1].is(FunctionKind::Pronoun) &&
        (tokens[1].text.starts_with("every") ||
         (tokens[0].text != "not" && tokens[1].text.starts_with("no")))) {
        return tokens[1].function;
    }
    return tokens.size() == 1 ? tokens[0].function : classifyFunctionWord(text);
}

/// Joins "a lot of", "at least" and "two hundred", the longest first.
std::vector<Token> joinFunctionPhrases(const Model& model, std::span<const Token> tokens) {
    std::vector<Token> joinedTokens;
    while (!tokens.empty()) {
        std::size_t count = std::min(maxFunctionPhraseWordCount, tokens.size()) + 1;
        FunctionWord function;
        // "dogs do not all bark" negates the verb.
        const bool followsAuxiliary =
            !joinedTokens.empty() && tokens[0].text == "not" &&
            (joinedTokens.back().is(FunctionKind::Auxiliary) || joinedTokens.back().is(FunctionKind::Modal));
        while (function.kind == FunctionKind::None && --count > 1 && !followsAuxiliary) {
            function =
                classifyFunctionPhrase(tokens.first(count), count < tokens.size() ? &tokens[count] : nullptr);
        }
        if (function.kind == FunctionKind::None) {
            count = 1;
            function = classifyFunctionPhrase(tokens.first(1), tokens.size() > 1 ? &tokens[1] : nullptr);
        }
        joinedTokens.push_back(count == 1 ? tokens[0] : joinTokens(model, tokens.first(count)));
        joinedTokens.back().function = std::move(function);
        tokens = tokens.subspan(count);
    }
    return joinedTokens;
}

/// Reclassifies the words whose function depends on the rest of the sentence.
void resolveAmbiguousWords(const Model& model, std::vector<Token>& tokens) {
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        Token& token = tokens[index];
        const Token& next = tokens[index + 1];
        if (token.surfaceForm == "'d" && next.hasInflection(PartOfSpeech::Verb, Inflection::Past)) {
            token = createToken(model, "'d", token.wordNumber, "had");
        } else if (token.surfaceForm == "'s" && isInWordList(next.text, "been got")) {
            token = createToken(model, "'s", token.wordNumber, "has");
        } else if (token.text == "only" && index == 0 && next.isContentWord() && !next.isCapitalized()) {
            token.function = {FunctionKind::Determiner, "only"};
        } else if (token.text == "then" && tokens[0].text == "if") {
            token.function = {FunctionKind::Punctuation, "then"};
        }
    }
}

} // namespace

bool Token::isCapitalized() const {
    const QString form = QString::fromStdString(surfaceForm);
    return !form.isEmpty() && form.front().isUpper();
}

PartOfSpeech Token::getLikeliestPos() const {
    if (taggedPos != PartOfSpeech::Any) {
        return taggedPos;
    }
    PartOfSpeech likeliestPos = PartOfSpeech::Any;
    for (const PartOfSpeech pos : partsOfSpeech) {
        if (getAnalysis(pos) &&
            (likeliestPos == PartOfSpeech::Any || getAnalysis(pos)->cost < getAnalysis(likeliestPos)->cost)) {
            likeliestPos = pos;
        }
    }
    return likeliestPos;
}

std::vector<Token> tokenize(const Model& model, std::string_view text) {
    QString simplifiedText = QString::fromUtf8(text.data(), std::ssize(text)).simplified();
    const std::string normalizedText = simplifiedText.replace(u'’', u'\'')
                                           .replace(u'‘', u'\'')
                                           .replace(u'“', u'"')
                                           .replace(u'”', u'"')
                                           .toStdString();
    const std::vector<std::string_view> words = splitText(normalizedText, " ");
    if (words.size() > limits::maxPhraseTokenCount) {
        throw Error("A phrase can have at most {} words; this one has {}.", limits::maxPhraseTokenCount,
                    words.size());
    }
    std::vector<Token> tokens;
    for (std::size_t wordIndex = 0; wordIndex < words.size(); ++wordIndex) {
        std::string_view word = words[wordIndex];
        const std::string_view punctuation = trimPunctuation(model, word);
        if (!word.empty()) {
            appendWordTokens(model, word, wordIndex + 1, tokens);
        }
        const bool isLastWord = wordIndex + 1 == words.size();
        if (!tokens.empty() && !punctuation.empty() && (!isLastWord || punctuation == "?")) {
            tokens.push_back(createToken(model, punctuation, wordIndex + 1));
        }
    }
    if (tokens.empty()) {
        throw Error("Type a word or a phrase.");
    }
    tokens = joinFunctionPhrases(model, tokens);
    resolveAmbiguousWords(model, tokens);
    return tokens;
}

const Token& getTokenOrBoundary(std::span<const Token> tokens, std::size_t index) {
    static const Token boundary = [] {
        Token token;
        token.function.kind = FunctionKind::Punctuation;
        return token;
    }();
    return index < tokens.size() ? tokens[index] : boundary;
}

Token joinTokens(const Model& model, std::span<const Token> tokens) {
    Token joinedToken = tokens.front();
    for (const Token& token : tokens.subspan(1)) {
        joinedToken.surfaceForm += (token.surfaceForm.starts_with('\'') ? "" : " ") + token.surfaceForm;
        joinedToken.text += (token.text.starts_with('\'') ? "" : "_") + token.text;
    }
    joinedToken.rule = tokens.back().rule;
    joinedToken.taggedPos = PartOfSpeech::Any;
    joinedToken.function = {};
    joinedToken.analyses = {};
    removeTermSyntax(model, joinedToken);
    analyzeToken(model, joinedToken);
    return joinedToken;
}

double computePosWeight(const Lexicon& dictionary, std::string_view lemma, PartOfSpeech pos) {
    return countOccurrences(dictionary, lemma, pos) +
           0.5 * static_cast<double>(dictionary.getSenses(lemma, pos).size()) + 0.01;
}

SyntaxNode createNode(const Token& token, WordClass wordClass, PartOfSpeech pos) {
    SyntaxNode node{.wordClass = wordClass,
                    .lemma = token.isContentWord() ? token.word : token.function.lemma,
                    .surfaceForm = token.surfaceForm,
                    .wordNumber = token.wordNumber,
                    .isNegated = token.isNegated,
                    .rule = token.rule};
    if (pos != PartOfSpeech::Any && token.getAnalysis(pos)) {
        node.lemma = token.is(FunctionKind::Auxiliary) && pos == PartOfSpeech::Verb
                         ? token.function.lemma
                         : token.getAnalysis(pos)->lemma;
        node.isPlural = token.hasInflection(pos, Inflection::Plural);
    }
    if (wordClass == WordClass::Numeral) {
        node.numericValue = parseNumeral(token.text);
    }
    return node;
}

WordClass toWordClass(PartOfSpeech pos) {
    using enum WordClass;
    return std::array{Noun, Verb, Adjective, Adverb, Any}[std::to_underlying(pos)];
}

PartOfSpeech toPartOfSpeech(WordClass wordClass) {
    const auto match = std::ranges::find(partsOfSpeech, wordClass, toWordClass);
    return match == partsOfSpeech.end() ? PartOfSpeech::Any : *match;
}

} // namespace loewner
