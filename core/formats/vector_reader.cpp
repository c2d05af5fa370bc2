#include "core/formats/vector_reader.h"

#include "core/base/input_file.h"
#include "core/base/limits.h"
#include "core/base/read_report.h"
#include "core/base/text.h"
#include "core/base/thread_pool.h"
#include "core/formats/token_decoration.h"
#include "core/formats/vector_line.h"
#include "core/formats/vector_word_list.h"

#include <QFloat16>
#include <QStringConverter>
#include <QtEndian>

#include <algorithm>
#include <cmath>
#include <utility>

namespace loewner {
namespace {

/// The result of parsing a run of whole lines on one thread.
struct ParsedVectorChunk {
    std::vector<std::string> tokens;
    /// For each token, counted from 1 within the chunk.
    std::vector<std::size_t> lineNumbers;
    std::vector<float> values;
    /// Includes the line that has the error, at which parsing stops.
    std::size_t lineCount = 0;
    /// As from parseVectorLine. Empty on success.
    std::string error;
    /// The number of lines of the file before the chunk.
    std::size_t lineOffset = 0;
};

ParsedVectorChunk parseVectorChunk(std::string_view text, const VectorFileLayout& layout) {
    ParsedVectorChunk chunk;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        ++chunk.lineCount;
        if (line.size() > limits::maxLineBytes) {
            chunk.error = "is longer than the limit of 1 MB";
            break;
        }
        if (isBlankVectorLine(line)) {
            continue;
        }
        chunk.values.resize(chunk.values.size() + layout.dimensionCount);
        auto token = parseVectorLine(line, layout, std::span(chunk.values).last(layout.dimensionCount));
        if (!token) {
            chunk.error = std::move(token.error());
            break;
        }
        chunk.tokens.push_back(std::move(*token));
        chunk.lineNumbers.push_back(chunk.lineCount);
    }
    return chunk;
}

/// The reason why `token` cannot be a word, if there is one.
std::optional<std::string> findTokenDefect(std::string_view token) {
    if (!QByteArrayView(token).isValidUtf8()) {
        return "the token is not UTF-8";
    }
    if (token.empty()) {
        return "the token is empty";
    }
    const auto isAsciiGraphic = [](char character) { return character > ' ' && character <= '~'; };
    if (std::ranges::none_of(token, isAsciiGraphic) && normalizeLemma(token).empty()) {
        return "the token is only whitespace";
    }
    return std::nullopt;
}

/// `bytes` holds little-endian floats of 2, 4 or 8 bytes.
void decodeBinaryValues(const char* bytes, std::size_t valueByteCount, std::span<float> values) {
    for (float& value : values) {
        value = valueByteCount == sizeof(float)    ? qFromLittleEndian<float>(bytes)
                : valueByteCount == sizeof(double) ? static_cast<float>(qFromLittleEndian<double>(bytes))
                                                   : static_cast<float>(qFromLittleEndian<qfloat16>(bytes));
        bytes += valueByteCount;
    }
}

/// A vector file whose layout is known and whose header has been consumed.
struct VectorInput {
    static constexpr std::size_t blockByteCount = 4 << 20;

    VectorInput(const std::string& path, const TaskContext& context) : file(path, context) {
        hasMoreInput = file.readInto(buffer, blockByteCount);
        const auto readWholeFile = [&] {
            buffer = InputFile(path, context).readText();
            hasMoreInput = false;
        };
        // Spreadsheets save "Unicode text" as UTF-16, which has to be converted as a whole.
        if (QStringConverter::encodingForData(buffer).value_or(QStringConverter::Utf8) !=
            QStringConverter::Utf8) {
            readWholeFile();
        }
        // Excel for macOS ends lines with CR alone.
        if (!buffer.contains('\n') && buffer.contains('\r')) {
            readWholeFile();
            std::ranges::replace(buffer, '\r', '\n');
        }
        layout = detectVectorFileLayout(std::string_view(buffer).substr(0, blockByteCount), path);
        buffer.erase(0, layout.headerByteCount);
    }

    bool isAtEnd() const { return !hasMoreInput && buffer.empty(); }

    /// Appends to `text`.
    void readBlockInto(std::string& text) {
        hasMoreInput = hasMoreInput && file.readInto(text, blockByteCount);
    }

    /// The end of the whole lines in `buffer`. An incomplete last line is carried over to the next block,
    /// unless it already exceeds the limit.
    std::size_t findTextBlockEnd() const {
        const std::size_t end = hasMoreInput ? buffer.rfind('\n') + 1 : buffer.size();
        return buffer.size() - end > limits::maxLineBytes ? buffer.size() : end;
    }

    InputFile file;
    VectorFileLayout layout;
    /// Decompressed bytes that have not been parsed.
    std::string buffer;
    bool hasMoreInput = true;
};

std::size_t countVectorTextRows(VectorInput input) {
    std::size_t rowCount = 0;
    while (!input.isAtEnd()) {
        const std::size_t end = input.findTextBlockEnd();
        rowCount += std::ranges::count_if(splitText(std::string_view(input.buffer).substr(0, end), "\n"),
                                          std::not_fn(isBlankVectorLine));
        input.buffer.erase(0, end);
        input.readBlockInto(input.buffer);
    }
    return rowCount;
}

class VectorFileReader {
public:
    VectorFileReader(const std::string& path, MappedArrayWriter& writer, const TaskContext& context)
        : path_(path), context_(context), input_(path, context), writer_(writer),
          lineCount_(input_.layout.headerLineCount) {}

    void readAllVectors() {
        if (!input_.layout.hasWords()) {
            readWordsFromSecondFile();
        }
        if (const auto& columns = input_.layout.columns;
            columns && columns->wordIndex && columns->fieldCount > columns->valueIndices.size() + 1) {
            report_.addNote(std::format("Of its {} columns, column {} has the words and {} are values.",
                                        columns->fieldCount, *columns->wordIndex + 1,
                                        columns->valueIndices.size()));
        }
        while (!input_.isAtEnd()) {
            context_.reportProgress("Reading the vectors", input_.file.getProgress());
            switch (input_.layout.encoding) {
            case VectorFileLayout::Encoding::Text:
                readTextBlock();
                break;
            case VectorFileLayout::Encoding::Word2vecBinary:
                readWord2vecBlock();
                break;
            case VectorFileLayout::Encoding::NumpyMatrix:
                readNumpyBlock();
                break;
            }
        }
        writePendingChunks();
        const std::size_t rowCount = getRowCount();
        if (input_.layout.declaredWordCount && rowCount < *input_.layout.declaredWordCount) {
            throw Error("{} is truncated: it declares {} and contains {}.", path_,
                        formatCount(*input_.layout.declaredWordCount, "word"), formatInteger(rowCount));
        }
        if (writer_.size() == 0) {
            throw Error("{} contains no usable vector: {}", path_, report_.formatSummary());
        }
        undecorator_.renameRows(writer_, report_);
        writer_.finish(report_.formatSummary());
    }

private:
    static constexpr std::size_t chunkByteCount = 128 << 10;

    std::size_t getRowCount() const { return report_.getUsedRowCount() + report_.getSkippedRowCount(); }

    void readWordsFromSecondFile() {
        const std::optional<std::string> wordListPath = findWordListPath(path_, context_);
        if (!wordListPath) {
            throw Error("{} has only numbers, and no words. Put them beside it in metadata.tsv or vocab.txt, "
                        "one on each line.",
                        path_);
        }
        const std::size_t rowCount = input_.layout.declaredWordCount ? *input_.layout.declaredWordCount
                                                                     : countVectorTextRows({path_, context_});
        listedWords_ = readWordList(*wordListPath, rowCount, context_);
        report_.addNote(std::format("The words are from {}, XXH3 {}.", getFileName(*wordListPath),
                                    computeFileHash(*wordListPath, context_)));
    }

    void writeVector(std::string_view token, std::span<const float> values, std::size_t lineNumber) {
        if (!input_.layout.hasWords()) {
            if (getRowCount() == listedWords_.size()) {
                throw Error("{} has more rows than its {}.", path_, formatCount(listedWords_.size(), "word"));
            }
            token = listedWords_[getRowCount()];
        }
        if (writer_.size() == limits::maxWordCount) {
            throw Error("{} has more words than the limit of {}.", path_,
                        formatInteger(limits::maxWordCount));
        }
        if (const std::optional<std::string> defect = findTokenDefect(token)) {
            report_.addSkippedRow(*defect, lineNumber);
        } else if (std::ranges::all_of(values, [](float value) { return value == 0; })) {
            report_.addSkippedRow("the vector is zero", lineNumber);
        } else if (writer_.add(token, values)) {
            report_.addUsedRows();
            undecorator_.addToken(token);
        } else {
            report_.addSkippedRow("duplicate token", lineNumber);
        }
    }

    void readTextBlock() {
        const std::size_t blockEnd = input_.findTextBlockEnd();
        std::vector<std::string_view> chunkTexts;
        for (std::size_t start = 0; start < blockEnd; start += chunkTexts.back().size()) {
            const std::size_t end =
                std::min(input_.buffer.find('\n', start + chunkByteCount), blockEnd - 1) + 1;
            chunkTexts.push_back(std::string_view(input_.buffer).substr(start, end - start));
        }
        std::vector<ParsedVectorChunk> chunks(chunkTexts.size());
        std::string nextBlock = input_.buffer.substr(blockEnd);
        // A pipeline: decompress the next block and write the previous one while this one is parsed.
        parallelFor(chunks.size() + 2, [&](std::size_t taskIndex) {
            if (taskIndex == 0) {
                input_.readBlockInto(nextBlock);
            } else if (taskIndex == 1) {
                writePendingChunks();
            } else {
                context_.throwIfCancelled();
                chunks[taskIndex - 2] = parseVectorChunk(chunkTexts[taskIndex - 2], input_.layout);
            }
        });
        for (ParsedVectorChunk& chunk : chunks) {
            chunk.lineOffset = std::exchange(lineCount_, lineCount_ + chunk.lineCount);
            if (!chunk.error.empty()) {
                throw Error("{}: line {} {}.", path_, lineCount_, chunk.error);
            }
        }
        pendingChunks_ = std::move(chunks);
        input_.buffer = std::move(nextBlock);
    }

    void writePendingChunks() {
        const std::size_t dimensionCount = input_.layout.dimensionCount;
        for (const ParsedVectorChunk& chunk : std::exchange(pendingChunks_, {})) {
            context_.throwIfCancelled();
            for (std::size_t row = 0; row < chunk.tokens.size(); ++row) {
                writeVector(chunk.tokens[row],
                            std::span(chunk.values).subspan(row * dimensionCount, dimensionCount),
                            chunk.lineOffset + chunk.lineNumbers[row]);
            }
        }
    }

    /// A binary record counts as one line.
    void writeBinaryVector(std::string_view token, const char* bytes) {
        std::vector<float> values(input_.layout.dimensionCount);
        decodeBinaryValues(bytes, input_.layout.valueByteCount, values);
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            throw Error("{}: word {} has a value that is not a finite number.", path_, getRowCount() + 1);
        }
        writeVector(token, values, ++lineCount_);
    }

    /// Keeps the incomplete last record for the next block.
    void readNextBinaryBlock(std::string_view remainder) {
        input_.buffer = std::string(remainder);
        if (!input_.buffer.empty() && (!input_.hasMoreInput || input_.buffer.size() > limits::maxLineBytes)) {
            throw Error("{} is truncated or corrupt at word {}.", path_, getRowCount() + 1);
        }
        input_.readBlockInto(input_.buffer);
    }

    void readNumpyBlock() {
        const std::size_t vectorByteCount = input_.layout.dimensionCount * input_.layout.valueByteCount;
        std::string_view remainder = input_.buffer;
        for (; remainder.size() >= vectorByteCount; remainder.remove_prefix(vectorByteCount)) {
            writeBinaryVector("", remainder.data());
        }
        readNextBinaryBlock(remainder);
    }

    /// A record is a token, a space, little-endian floats and an optional newline.
    void readWord2vecBlock() {
        const std::size_t vectorByteCount = input_.layout.dimensionCount * sizeof(float);
        std::string_view remainder = input_.buffer;
        for (std::size_t tokenEnd = remainder.find(' ');
             tokenEnd < remainder.size() && remainder.size() - tokenEnd > vectorByteCount;
             tokenEnd = remainder.find(' ')) {
            writeBinaryVector(trimWhitespace(remainder.substr(0, tokenEnd)), remainder.data() + tokenEnd + 1);
            remainder.remove_prefix(tokenEnd + 1 + vectorByteCount);
        }
        readNextBinaryBlock(input_.hasMoreInput ? remainder : trimWhitespace(remainder));
    }

    std::string path_;
    const TaskContext& context_;
    VectorInput input_;
    EmbeddingsWriter writer_;
    ReadReport report_;
    TokenUndecorator undecorator_;
    /// Empty if the layout has words.
    std::vector<std::string> listedWords_;
    /// Parsed chunks that have not been written.
    std::vector<ParsedVectorChunk> pendingChunks_;
    /// The number of lines parsed, including the header.
    std::size_t lineCount_;
};

} // namespace

void readVectors(const std::string& path, MappedArrayWriter& writer, const TaskContext& context) {
    VectorFileReader(path, writer, context).readAllVectors();
}

bool requiresWordList(const std::string& path, const TaskContext& context) {
    return !VectorInput(path, context).layout.hasWords();
}

} // namespace loewner
