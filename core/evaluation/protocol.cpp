#include "core/evaluation/protocol.h"

#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/lexicon/morphology.h"
#include "core/syntax/parser.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

std::vector<Protocol> createBuiltInProtocols() {
    using enum ScoringMethod;
    using enum Preprocessing;
    using enum SyntaxRole;
    return {
        {"bless", "BLESS", DirectionOfTruePairs, NounBaseForms, {}, "entail", "(?<!w|bi)bless"},
        {"wbless", "WBLESS", Detection, NounBaseForms, {}, "entail", "wbless"},
        {"bibless", "BIBLESS", DetectionAndDirection, NounBaseForms, {}, "entail", "bibless"},
        {"hyperlex", "HyperLex", Correlation, NounBaseForms, {}, "entail", "hyperlex"},
        {"similarity", "Similarity ratings", Correlation, Literal, {}, "similarity", "^en-"},
        {"sv", "Subject and verb", AreaUnderRoc, Literal, {Subject, Root}, "k_E", "^(ks2016-)?sv(?!o)"},
        {"vo", "Verb and object", AreaUnderRoc, Literal, {Root, Object}, "k_E", "^(ks2016-)?vo"},
        {"svo", "Subject, verb and object", AreaUnderRoc, Literal, {Subject, Root, Object}, "k_E", "svo"},
        {"nli", "Sentence inference", Detection, Sentences, {}, "entail", "^med\\b|sick|nli|fracas"},
        {"pairs", "Your own labelled or rated pairs"},
    };
}

/// Maps "boss" to "bos", as the published evaluations do.
std::string findShortestNounForm(const Lexicon& dictionary, const std::string& word) {
    std::vector<std::string> forms = generateBaseForms(dictionary, word, PartOfSpeech::Noun);
    forms.insert(forms.begin(), word);
    std::erase_if(forms, [&](const std::string& form) {
        return dictionary.getSenses(form, PartOfSpeech::Noun).empty();
    });
    return forms.empty() ? word : std::ranges::min(forms, {}, &std::string::size);
}

Term parseLiteralTerm(const Model& model, std::string_view word, PartOfSpeech partOfSpeech) {
    if (std::optional<Term> term = findTerm(model, word, partOfSpeech, LookupMode::Literal)) {
        return std::move(*term);
    }
    throw Error("Unknown word “{}”.", word);
}

Phrase parseLiteralPhrase(const Model& model, std::string_view cell, const std::vector<SyntaxRole>& roles,
                          bool usesAllPartsOfSpeech) {
    const auto verb = static_cast<NodeId>(std::ranges::find(roles, SyntaxRole::Root) - roles.begin());
    std::vector<SyntaxNode> nodes;
    bool isNegated = false;
    for (const std::string_view word : splitText(cell, " ")) {
        if (normalizeLemma(word) == "not") {
            isNegated = true;
            continue;
        }
        const bool isVerb = nodes.size() == verb;
        const PartOfSpeech partOfSpeech = usesAllPartsOfSpeech ? PartOfSpeech::Any
                                          : isVerb             ? PartOfSpeech::Verb
                                                               : PartOfSpeech::Noun;
        const Term term = parseLiteralTerm(model, word, partOfSpeech);
        nodes.push_back({.wordClass = isVerb ? WordClass::Verb : WordClass::Noun,
                         .role = roles.at(nodes.size()),
                         .parent = isVerb ? std::nullopt : std::optional(verb),
                         .lemma = term.getLemma(),
                         .term = term,
                         .isNegated = std::exchange(isNegated, false)});
    }
    return Phrase::fromTree(SyntaxTree(std::move(nodes)));
}

} // namespace

const Registry<Protocol>& Protocol::getRegistry() {
    static const Registry<Protocol> registry("task", createBuiltInProtocols());
    return registry;
}

bool Protocol::supportsNegation() const {
    return std::ranges::equal(roles, std::array{SyntaxRole::Subject, SyntaxRole::Root});
}

Phrase Protocol::parseCell(const Model& model, std::string_view cell, const Measure& measure) const {
    if (preprocessing == Preprocessing::Parsed) {
        return parsePhrase(model, cell);
    }
    if (preprocessing == Preprocessing::NounBaseForms) {
        // The paper's operators sum the senses of every part of speech; a look-up uses the noun senses.
        const SenseSelector selector{findShortestNounForm(model.getDictionary(), normalizeLemma(cell)),
                                     measure.isLookup ? PartOfSpeech::Noun : PartOfSpeech::Any};
        return Phrase::fromTerm({.selectors = {selector}});
    }
    return roles.empty() ? Phrase::fromTerm(parseLiteralTerm(model, cell, PartOfSpeech::Any))
                         : parseLiteralPhrase(model, cell, roles, usesAllPartsOfSpeech && !measure.isLookup);
}

ProtocolPtr getProtocol(std::string_view name) {
    return Protocol::getRegistry().get(name);
}

ProtocolPtr getDefaultProtocol() {
    return getProtocol("pairs");
}

ProtocolPtr inferProtocol(const std::string& path) {
    const QString fileName = QString::fromStdString(normalizeLemma(getFileName(path)));
    for (const ProtocolPtr& protocol : Protocol::getRegistry().getEntries()) {
        if (!protocol->fileNamePattern.empty() &&
            fileName.contains(QRegularExpression(QString::fromStdString(protocol->fileNamePattern)))) {
            return protocol;
        }
    }
    return getDefaultProtocol();
}

} // namespace loewner
