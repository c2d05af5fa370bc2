#include "core/formats/content_type.h"

#include "core/base/text.h"
#include "core/formats/delimited_text.h"
#include "core/formats/ontology_syntax.h"

#include <QRegularExpression>

#include <algorithm>
#include <format>
#include <map>

namespace loewner {
namespace {

constexpr std::size_t contentSampleByteCount = 1 << 16;

struct ContentSignature {
    QRegularExpression pattern;
    std::string_view description;
};

/// The patterns apply to bytes, and are anchored after any byte-order mark and whitespace.
std::vector<ContentSignature> createContentSignatures() {
    const auto compile = [](const QString& pattern) {
        return QRegularExpression(R"(\A(?:\xef\xbb\xbf)?\s*+(?:)" + pattern + ")");
    };
    return {
        {compile(R"(\xba\x16\x4f\x2f)"), "a fastText model. Use the .vec file that is distributed with it"},
        {compile(R"(\x80[\x00-\x05])"),
         "a Python pickle. Save a table as CSV, and gensim's vectors with save_word2vec_format"},
        {compile(R"(\x93NUMPY)"), "a NumPy array"},
        {compile(R"((\[\s*)*\{\s*"[^"\n]*"\s*:|(\[\s*){2}["\d-])"), "a JSON document. Convert it to CSV"},
        {compile(R"(%PDF-)"), "a PDF document"},
        {compile(R"(\xd0\xcf\x11\xe0|\{\\rtf)"), "a spreadsheet or a document. Save it as CSV first"},
        {compile(R"(version https://git-lfs)"), "a Git LFS pointer. Fetch the file that it points to"},
        {compile(R"((?i)(<\?xml[^>]*>\s*)?<(!doctype html|html[ >]))"),
         "a web page, possibly the error page of a failed download. Download the file again"},
        {compile(R"((#.*\n\s*){0,200}1(-\d+\t.*\n1)?(\t[^\t\n]+){5}\t\d+\t[a-z])"),
         "a CoNLL-U treebank. Load it as arguments (--arguments)"},
    };
}

} // namespace

std::optional<std::string> describeNonTabularContent(std::string_view prefix) {
    static const std::vector<ContentSignature> signatures = createContentSignatures();
    const QString sample = QString::fromLatin1(prefix.substr(0, contentSampleByteCount));
    for (const auto& [pattern, description] : signatures) {
        if (pattern.match(sample).hasMatch()) {
            return std::string(description);
        }
    }
    return detectOntologySyntax(prefix).transform([](OntologySyntax syntax) {
        const bool isSupported =
            std::ranges::contains(std::array{OntologySyntax::Obo, OntologySyntax::Turtle,
                                             OntologySyntax::RdfXml, OntologySyntax::WordNetLmf},
                                  syntax);
        return std::format("a document in {}{}", getOntologySyntaxName(syntax),
                           isSupported ? ". Load it as a taxonomy (--taxonomy)" : "");
    });
}

bool isProse(std::string_view text) {
    constexpr std::size_t maxSampleLineCount = 200;
    constexpr std::size_t minMeanWordCount = 5;
    const std::string_view sample = text.substr(0, contentSampleByteCount);
    const char separator = detectSeparator(sample);
    std::vector<std::string_view> lines = splitText(sample, "\r\n");
    lines.resize(std::min(lines.size(), maxSampleLineCount));
    std::size_t wordCount = 0;
    std::size_t tabularLineCount = 0;
    std::map<std::size_t, std::size_t> lineCountByCellCount;
    for (const std::string_view line : lines) {
        wordCount += std::ranges::count_if(splitText(line, " "), [](std::string_view word) {
            return word.find_first_not_of("0123456789.,+-") != std::string_view::npos;
        });
        // In prose, a space follows most commas and semicolons.
        const std::size_t bareSeparatorCount =
            std::ranges::count_if(line | std::views::pairwise, [&](auto characters) {
                const auto [first, second] = characters;
                return first == separator && (separator == '\t' || second != ' ');
            });
        const std::size_t cellCount = splitCells(line, separator).size();
        tabularLineCount +=
            separator != ' ' && cellCount > 1 && 2 * bareSeparatorCount + 1 >= cellCount ? 1 : 0;
        ++lineCountByCellCount[cellCount];
    }
    if (lines.empty() || wordCount < minMeanWordCount * lines.size() || 2 * tabularLineCount > lines.size()) {
        return false;
    }
    // Sentences end in punctuation, and differ in their numbers of words and commas.
    const auto endsSentence = [](std::string_view line) {
        return line.contains(". ") || std::string_view(".!?").contains(line.back());
    };
    const std::size_t modalLineCount = std::ranges::max(std::views::values(lineCountByCellCount));
    const bool isRegular = 5 * modalLineCount >= 4 * lines.size();
    return !isRegular || ((separator == ' ' || lines.size() < 3) && std::ranges::all_of(lines, endsSentence));
}

} // namespace loewner
