#include "core/formats/vector_word_list.h"

#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/vector_line.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace loewner {
namespace {

/// The most specific first. For run1_vectors.tsv: run1_vectors.vocab, …, run1_metadata.tsv, …, metadata.tsv,
/// ….
QStringList generateWordListNames(const QString& matrixName) {
    static const QRegularExpression suffixPattern(R"((\.(tsv|csv|txt|npy))?(\.(gz|bz2|xz|zst))?$)");
    static const QRegularExpression matrixNounPattern("vectors?|vecs|tensors?|embeddings?|matrix");
    const QString stem = QString(matrixName).remove(suffixPattern);
    QStringList names{stem + ".vocab", stem + ".words"};
    for (const QString& pattern :
         {QString(stem).replace(matrixNounPattern, "*"), stem + "_*", stem + ".*", QString("*")}) {
        for (const char* noun : {"metadata", "meta", "vocab", "words", "labels"}) {
            for (const char* suffix : {".tsv", ".txt", ".csv"}) {
                if (pattern.contains('*')) {
                    names.append(QString(pattern).replace('*', noun) + suffix);
                }
            }
        }
    }
    names.removeAll(matrixName);
    return names;
}

/// A line of a plain list may be empty, since a token may be whitespace.
std::vector<std::string_view> splitWordListLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, text.contains('\n') ? '\n' : '\r')) {
        const std::string_view content(line);
        lines.push_back(content.substr(0, content.find_last_not_of(" \r") + 1));
    }
    return lines;
}

/// A space separates columns only if a count ends every line, as in GloVe's vocab.txt.
std::optional<char> detectWordListSeparator(const std::string& path,
                                            std::span<const std::string_view> lines) {
    const auto endsInCount = [](std::string_view line) {
        return line.contains(' ') && parseNumber<std::uint64_t>(line.substr(line.rfind(' ') + 1));
    };
    if (lines[0].contains('\t')) {
        return '\t';
    }
    if (path.ends_with(".csv")) {
        return lines[0].contains(';') ? ';' : ',';
    }
    return std::ranges::all_of(lines, endsInCount) ? std::optional(' ') : std::nullopt;
}

} // namespace

std::optional<std::string> findWordListPath(const std::string& matrixPath, const TaskContext& context) {
    const std::string directory = matrixPath.substr(0, matrixPath.rfind('/') + 1);
    const std::string pathOnDisk = getPathOnDisk(matrixPath);
    std::vector<std::string> memberPaths;
    if (pathOnDisk != matrixPath) {
        const auto addMemberPath = [&](const std::string& name, InputFile&) {
            memberPaths.push_back(std::format("{}/{}", pathOnDisk, name));
        };
        InputFile::forEachMember(pathOnDisk, addMemberPath, context);
    }
    for (const QString& name : generateWordListNames(QString::fromStdString(getFileName(matrixPath)))) {
        std::string path = directory + name.toStdString();
        if (getFileInfo(path).isFile() || std::ranges::contains(memberPaths, path)) {
            return path;
        }
    }
    return std::nullopt;
}

std::vector<std::string> readWordList(const std::string& path, std::size_t rowCount,
                                      const TaskContext& context) {
    constexpr std::size_t sampleRowCount = 200;
    const std::string text = InputFile(path, context).readText();
    std::vector<std::string_view> lines = splitWordListLines(text);
    while (!lines.empty() && lines.back().empty()) {
        lines.pop_back();
    }
    const std::optional<char> separator = lines.empty() ? std::nullopt : detectWordListSeparator(path, lines);
    const auto splitLine = [&](std::string_view line) {
        return separator ? splitCells(line, *separator) : Cells{std::string(line)};
    };
    VectorTableSample sample{.path = path, .hasTextInFirstColumn = true};
    if (lines.size() == rowCount + 1) {
        sample.header = splitLine(lines[0]);
    }
    // In a plain list, only its text tells a header from one word too many.
    const bool hasHeader = sample.header.size() > 1 || std::ranges::any_of(sample.header, isWordHeading);
    const auto rows = std::span(lines).subspan(hasHeader ? 1 : 0);
    if (rows.size() != rowCount) {
        throw Error("{} has {}, but the matrix has {}.", path, formatCount(rows.size(), "word"),
                    formatCount(rowCount, "row"));
    }
    sample.rows.assign_range(rows | std::views::take(sampleRowCount) | std::views::transform(splitLine));
    const std::size_t wordIndex = locateVectorColumns(std::move(sample)).wordIndex.value_or(0);
    std::vector<std::string> words;
    words.reserve(rows.size());
    for (const std::string_view line : rows) {
        context.throwIfCancelled();
        Cells cells = splitLine(line);
        words.push_back(wordIndex < cells.size() ? std::move(cells[wordIndex]) : "");
    }
    return words;
}

} // namespace loewner
