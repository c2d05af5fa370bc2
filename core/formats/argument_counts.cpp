#include "core/formats/argument_counts.h"

#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/delimited_table_reader.h"
#include "core/lexicon/morphology.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

/// Passives are counted as the corresponding active clause.
enum class ArgumentRole { Subject, Object, Modifier };

/// `relation` is normalized, and in Universal Dependencies, Stanford or CoNLL notation, or a word such as
/// "subject". The object of a preposition is not an argument of the verb.
std::optional<ArgumentRole> findArgumentRole(std::string_view relation) {
    if (relation == "agent" || relation.ends_with(":agent") || relation == "lgs") {
        return ArgumentRole::Subject;
    }
    if (relation.contains("subj") || relation == "sbj") {
        return relation.contains("pass") ? ArgumentRole::Object : ArgumentRole::Subject;
    }
    if (relation.contains("obj") && !relation.starts_with('p')) {
        return ArgumentRole::Object;
    }
    if (relation.starts_with("amod") || relation.starts_with("adj")) {
        return ArgumentRole::Modifier;
    }
    return std::nullopt;
}

void addArgumentOccurrences(ArgumentCounts& counts, ArgumentRole role, const std::string& head,
                            const std::string& noun, double occurrenceCount) {
    const PartOfSpeech pos = role == ArgumentRole::Modifier ? PartOfSpeech::Adjective : PartOfSpeech::Verb;
    ArgumentCount& count = counts.nounsByHead[{pos, head}][noun];
    (role == ArgumentRole::Subject ? count.subjectCount : count.nonSubjectCount) += occurrenceCount;
}

ArgumentCounts readArgumentTable(std::string_view text, const std::string& path, const TaskContext& context) {
    enum Column { HeadColumn, NounColumn, CountColumn, RelationColumn };
    const DelimitedTableReader table(
        text, path,
        {{.headings = {"verb", "adjective", "adj", "predicate", "head", "word"}},
         {.headings = {"noun", "argument", "arg", "dependent"}},
         {.headings = {"count", "f", "frequency", "freq", "n"}, .type = ColumnSpec::Number},
         {.headings = {"relation", "rel", "deprel", "role"}, .isRequired = false}},
        context);
    const bool hasAdjectiveHeading = table.getHeading(HeadColumn).starts_with("adj");
    ArgumentCounts counts{.report = table.report};
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        context.throwIfCancelled();
        const TaggedWord head = table.getTaggedWord(row, HeadColumn);
        std::optional role =
            hasAdjectiveHeading || head.getPosLetter() == "a" ? ArgumentRole::Modifier : ArgumentRole::Object;
        if (table.hasColumn(RelationColumn)) {
            role = findArgumentRole(normalizeLemma(table.getText(row, RelationColumn)));
        }
        const double count = table.getNumber(row, CountColumn).value_or(0);
        if (!role) {
            counts.report.addSkippedRow("the relation is not subject, object or modifier",
                                        table.getLineNumber(row));
        } else if (count <= 0) {
            counts.report.addSkippedRow("the count is not positive", table.getLineNumber(row));
        } else {
            counts.report.addUsedRows();
            addArgumentOccurrences(counts, *role, normalizeLemma(head.word),
                                   normalizeLemma(table.getTaggedWord(row, NounColumn).word), count);
        }
    }
    return counts;
}

struct TreebankToken {
    std::string lemma;
    std::string_view posTag;
    std::size_t headId = 0;
    std::string relation;

    std::string_view getPosLetter() const { return TaggedWord{.tag = posTag}.getPosLetter(); }
    bool isNoun() const { return getPosLetter() == "n"; }
};

using TreebankSentence = std::map<std::size_t, TreebankToken>;

void countSentenceArguments(const TreebankSentence& tokensById, ArgumentCounts& counts) {
    for (const auto& [id, token] : tokensById) {
        const auto headEntry = tokensById.find(token.headId);
        if (headEntry == tokensById.end()) {
            continue;
        }
        const TreebankToken* head = &headEntry->second;
        std::optional<ArgumentRole> role = findArgumentRole(token.relation);
        // In Stanford's basic dependencies, the agent is the object of "by".
        if (token.relation == "pobj" && head->relation == "agent" && tokensById.contains(head->headId)) {
            role = ArgumentRole::Subject;
            head = &tokensById.at(head->headId);
        }
        if (role == ArgumentRole::Modifier) {
            if (token.getPosLetter() == "a" && head->isNoun()) {
                addArgumentOccurrences(counts, *role, token.lemma, head->lemma, 1);
            }
        } else if (role && token.isNoun() && head->getPosLetter() == "v") {
            addArgumentOccurrences(counts, *role, head->lemma, token.lemma, 1);
        }
    }
}

/// Keeps empty fields. The result is empty for a blank line.
std::vector<std::string_view> splitTreebankLine(std::string_view line) {
    std::vector<std::string_view> fields;
    for (const auto field : std::views::split(trimWhitespace(line), '\t')) {
        fields.push_back(trimWhitespace(std::string_view(field)));
    }
    return fields;
}

/// The likeliest base form, or `form` itself.
std::string lemmatizeTreebankForm(const Lexicon& dictionary, const std::string& form,
                                  std::string_view posLetter) {
    const std::optional<PartOfSpeech> pos = parsePosLetter(posLetter);
    const std::vector<BaseForm> baseForms =
        pos ? findBaseForms(dictionary, dictionary, form, *pos) : std::vector<BaseForm>();
    return baseForms.empty() ? form : baseForms.front().lemma;
}

ArgumentCounts countTreebankArguments(std::string_view text, const Lexicon& dictionary,
                                      const TaskContext& context) {
    // The leading columns of CoNLL-U. DEPS and MISC follow.
    enum Column { Id, Form, Lemma, UniversalPos, LanguagePos, Features, Head, Relation, RequiredColumnCount };
    ArgumentCounts counts;
    const auto isUnspecified = [](std::string_view field) { return field.empty() || field == "_"; };
    TreebankSentence sentence;
    const char lineTerminator = text.contains('\n') ? '\n' : '\r';
    for (std::size_t lineNumber = 1; !text.empty(); ++lineNumber) {
        const std::string_view line = text.substr(0, text.find(lineTerminator));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::vector<std::string_view> fields = splitTreebankLine(line);
        // Ranges (1-2) and empty nodes (8.1) are not tokens of the tree, and their ids do not parse.
        const auto id = fields.empty() ? std::nullopt : parseNumber<std::size_t>(fields[Id]);
        if (id == 1 || fields.empty()) {
            context.throwIfCancelled();
            countSentenceArguments(std::exchange(sentence, {}), counts);
        }
        if (id && fields.size() < RequiredColumnCount) {
            counts.report.addSkippedRow("fewer than 8 columns", lineNumber);
        } else if (id) {
            counts.report.addUsedRows();
            TreebankToken& token = sentence[*id];
            token = {.lemma = normalizeLemma(fields[Lemma]),
                     .posTag = fields[isUnspecified(fields[UniversalPos]) ? LanguagePos : UniversalPos],
                     .headId = parseNumber<std::size_t>(fields[Head]).value_or(0),
                     .relation = normalizeLemma(fields[Relation])};
            if (isUnspecified(fields[Lemma])) {
                token.lemma =
                    lemmatizeTreebankForm(dictionary, normalizeLemma(fields[Form]), token.getPosLetter());
            }
        }
    }
    countSentenceArguments(sentence, counts);
    return counts;
}

bool isTreebank(std::string_view text) {
    constexpr qsizetype maxSampleByteCount = 1 << 16;
    static const QRegularExpression firstTokenPattern(R"((*ANYCRLF)^ *1(\t[^\t\n]*){5}\t *\d+ *\t)",
                                                      QRegularExpression::MultilineOption);
    const QString sample =
        QString::fromUtf8(text.data(), std::min<qsizetype>(std::ssize(text), maxSampleByteCount));
    return firstTokenPattern.match(sample).hasMatch();
}

} // namespace

ArgumentCounts readArgumentCounts(const std::string& path, const Lexicon& dictionary,
                                  const TaskContext& context) {
    const std::string text = InputFile(path, context).readText();
    return isTreebank(text) ? countTreebankArguments(text, dictionary, context)
                            : readArgumentTable(text, path, context);
}

} // namespace loewner
