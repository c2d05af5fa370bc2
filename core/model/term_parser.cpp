#include "core/base/error.h"
#include "core/base/text.h"
#include "core/lexicon/morphology.h"
#include "core/lexicon/search.h"
#include "core/model/instance_sum_provider.h"
#include "core/model/model.h"
#include "core/model/term.h"

#include <algorithm>

namespace loewner {
namespace {

/// The text after the last dot. Empty if there is no dot.
std::string_view getLastDottedField(std::string_view text) {
    const std::size_t dotIndex = text.rfind('.');
    return dotIndex == std::string_view::npos ? "" : text.substr(dotIndex + 1);
}

std::optional<std::string> resolveLiteralLemma(const Model& model, const std::string& word,
                                               PartOfSpeech pos) {
    if (model.getEmbeddings().findRow(word)) {
        return word;
    }
    const Lexicon& lexicon = model.getLexicon();
    std::string unhyphenatedWord = word;
    std::ranges::replace(unhyphenatedWord, '-', '_');
    for (const std::string& form : {word, unhyphenatedWord}) {
        if (const std::optional<LemmaId> lemma = findBaseForm(lexicon, model.getDictionary(), form, pos)) {
            return std::string(lexicon.getLemma(*lemma));
        }
    }
    return std::nullopt;
}

std::optional<std::string> resolveTypedLemma(const Model& model, const std::string& word, PartOfSpeech pos) {
    const Lexicon& lexicon = model.getLexicon();
    const Embeddings& embeddings = model.getEmbeddings();
    const std::vector<BaseForm> baseForms = findBaseForms(lexicon, model.getDictionary(), word, pos);
    if (!baseForms.empty()) {
        return baseForms.front().lemma;
    }
    // A word that has a vector but is not in the lexicon has itself as its only instance.
    const std::optional<EmbeddingRow> row =
        embeddings.findFoldedRow(word).or_else([&] { return findHyphenatedRow(embeddings, word); });
    if (!row || isFunctionWord(word) ||
        !lexicon.getSenses(embeddings.getWord(*row), PartOfSpeech::Any).empty()) {
        return std::nullopt;
    }
    return std::string(embeddings.getWord(*row));
}

std::optional<SenseSelector> resolveSelector(const Model& model, const std::string& text, PartOfSpeech pos,
                                             LookupMode mode) {
    SenseSelector selector =
        model.getLexicon().findLemma(text) ? SenseSelector{.lemma = text} : splitSenseSuffix(text);
    if (!areCompatible(selector.pos, pos)) {
        return std::nullopt;
    }
    const bool isTaggedLemma = selector.pos != PartOfSpeech::Any &&
                               !model.getLexicon().getSenses(selector.lemma, selector.pos).empty();
    if (selector.pos == PartOfSpeech::Any) {
        selector.pos = pos;
    }
    const std::optional<std::string> lemma = isTaggedLemma ? selector.lemma
                                             : mode == LookupMode::Literal
                                                 ? resolveLiteralLemma(model, selector.lemma, selector.pos)
                                                 : resolveTypedLemma(model, selector.lemma, selector.pos);
    if (!lemma) {
        return std::nullopt;
    }
    selector.lemma = *lemma;
    if (selector.senseNumber > 0 && selector.findSenses(model.getLexicon()).empty()) {
        return std::nullopt;
    }
    return selector;
}

[[noreturn]] void throwUnresolvedSelector(const Model& model, const std::string& text,
                                          PartOfSpeech defaultPos) {
    constexpr std::size_t maxSuggestionCount = 4;
    const Lexicon& lexicon = model.getLexicon();
    const SenseSelector selector = splitSenseSuffix(text);
    const PartOfSpeech pos = selector.pos == PartOfSpeech::Any ? defaultPos : selector.pos;
    const std::string posPhrase =
        std::format("{} {}", getPosName(pos).starts_with('a') ? "an" : "a", getPosName(pos));
    if (const auto lemma = lexicon.getSenses(selector.lemma, pos).empty()
                               ? resolveTypedLemma(model, selector.lemma, pos)
                               : selector.lemma;
        lemma && selector.senseNumber > 0) {
        throw WordError("“{}” has {} as {}, so there is no {}.", *lemma,
                        formatCount(lexicon.getSenses(*lemma, pos).size(), "sense"), posPhrase, text);
    }
    if (resolveTypedLemma(model, selector.lemma, PartOfSpeech::Any)) {
        throw WordError("{} does not have “{}” as {}.",
                        lexicon.takesArguments(pos) ? "The argument file" : capitalize(lexicon.getName()),
                        formatLemma(selector.lemma), posPhrase);
    }
    if (isFunctionWord(selector.lemma)) {
        throw WordError("“{}” is a function word, which has no operator.", selector.lemma);
    }
    std::vector<std::string> suggestions;
    for (const LemmaId lemma : findSimilarSpellings(lexicon, selector.lemma, maxSuggestionCount)) {
        suggestions.push_back(formatLemma(lexicon.getLemma(lemma)));
    }
    throw WordError("Unknown word “{}”: it is not in {} and has no vector.{}", formatLemma(selector.lemma),
                    lexicon.getName(),
                    suggestions.empty() ? "" : " Did you mean " + formatList(suggestions, "or") + "?");
}

} // namespace

SenseSelector splitSenseSuffix(const std::string& text) {
    std::string_view taggedLemma = text;
    const int senseNumber = std::max(parseNumber<int>(getLastDottedField(text)).value_or(0), 0);
    if (senseNumber > 0) {
        taggedLemma = taggedLemma.substr(0, taggedLemma.rfind('.'));
    }
    // WordNet tags a satellite adjective with s.
    const std::string_view tag = getLastDottedField(taggedLemma);
    const std::optional<PartOfSpeech> pos = parsePosLetter(tag == "s" ? "a" : tag);
    if (!pos || taggedLemma.size() < 3) {
        return {.lemma = text};
    }
    return {std::string(taggedLemma.substr(0, taggedLemma.size() - 2)), *pos, senseNumber};
}

std::optional<Term> findTerm(const Model& model, std::string_view text, PartOfSpeech pos, LookupMode mode) {
    const std::string normalizedText = normalizeLemma(text);
    // A lemma may itself contain + or ~, so the whole text is tried first.
    if (std::optional<SenseSelector> selector = resolveSelector(model, normalizedText, pos, mode)) {
        return Term{.selectors = {std::move(*selector)}};
    }
    const std::vector<std::string_view> operands = splitText(normalizedText, "~");
    if (operands.empty() || normalizedText.find_first_of("+~") == std::string::npos) {
        return std::nullopt;
    }
    Term term{.excludedInstances = {operands.begin() + 1, operands.end()}};
    for (const std::string_view selectorText : splitText(operands.front(), "+")) {
        const std::optional<SenseSelector> selector =
            resolveSelector(model, normalizeLemma(formatLemma(selectorText)), pos, mode);
        if (!selector) {
            return std::nullopt;
        }
        term.selectors.push_back(*selector);
    }
    const auto isKnownWord = [&](const std::string& word) {
        return model.getEmbeddings().findRow(word) || model.getLexicon().findLemma(word);
    };
    if (term.selectors.empty() || !std::ranges::all_of(term.excludedInstances, isKnownWord)) {
        return std::nullopt;
    }
    return term;
}

std::vector<Term> findAlternativeTerms(const Model& model, std::string_view text, const Term& chosen) {
    const Lexicon& lexicon = model.getLexicon();
    const PartOfSpeech pos = chosen.getPartOfSpeech();
    const std::vector<BaseForm> forms =
        findBaseForms(lexicon, model.getDictionary(), normalizeLemma(text), pos);
    std::vector<Term> terms;
    for (const BaseForm& form : forms) {
        // A lemma may also be a past form (saw), but physics is not a plural, nor number a comparative.
        const bool isPlausible = forms[0].inflection != Inflection::None ||
                                 form.inflection == Inflection::None || form.inflection == Inflection::Past;
        if (isPlausible && form.lemma != chosen.getLemma() &&
            !std::ranges::contains(terms, form.lemma, &Term::getLemma)) {
            const Term taggedTerm{{{form.lemma, pos}}};
            terms.push_back(pos == PartOfSpeech::Any ? createUnambiguousTerm(lexicon, form.lemma)
                                                     : taggedTerm);
        }
    }
    return terms;
}

Term parseTerm(const Model& model, std::string_view text, PartOfSpeech pos) {
    if (std::optional<Term> term = findTerm(model, text, pos)) {
        return std::move(*term);
    }
    for (const std::string_view operand : splitText(text, "+~")) {
        if (!findTerm(model, operand, pos)) {
            throwUnresolvedSelector(model, normalizeLemma(operand), pos);
        }
    }
    throw WordError("“{}” is not a word. Each ~ must be followed by an instance as the Word view lists it.",
                    text);
}

} // namespace loewner
