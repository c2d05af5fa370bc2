#include "tests/support/test_support.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/formats/wordnet.h"

#include <QJsonDocument>
#include <QProcess>
#include <archive.h>
#include <archive_entry.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <print>

namespace loewner {

QByteArray describeMismatch(std::optional<double> actual, std::optional<double> expected, double tolerance) {
    const bool isWithinTolerance =
        actual && expected ? std::abs(*actual - *expected) <= tolerance * std::max(1.0, std::abs(*expected))
                           : actual == expected;
    if (isWithinTolerance) {
        return {};
    }
    return QByteArray::fromStdString(
        std::format("actual {}, expected {}", actual.value_or(NAN), expected.value_or(NAN)));
}

QByteArray describeMissingSubstring(std::string_view text, std::string_view substring) {
    constexpr std::size_t maxQuotedLength = 900;
    if (substring.empty()) {
        return "the expected substring is empty, and would match any text";
    }
    if (text.contains(substring)) {
        return {};
    }
    return QByteArray::fromStdString(
        std::format("“{}” is not in: {}", substring, text.substr(0, maxQuotedLength)));
}

QByteArray describeMissingSubstring(const QString& text, std::string_view substring) {
    return describeMissingSubstring(text.toStdString(), substring);
}

int reportSkippedTest(std::string_view reason) {
    std::println("Skipped: {}", reason);
    return LOEWNER_SKIPPED_EXIT_STATUS;
}

std::string captureErrorMessage(const std::function<void()>& action) {
    try {
        action();
        return "no error";
    } catch (const Error& error) {
        return error.what();
    }
}

const ModelPtr& getPetModel() {
    static const ModelPtr model = loadModel({.inlineModel = InlineModel::getPetsExample()});
    return model;
}

const ModelPtr& getDefaultModel() {
    static const ModelPtr model = loadModel({});
    return model;
}

std::string getSourcePath(const std::string& relativePath) {
    return LOEWNER_SOURCE_DIR "/" + relativePath;
}

std::string getReferencePath(const std::string& relativePath) {
    const std::string path = getSourcePath("../shared/" + relativePath);
    return QFileInfo::exists(QString::fromStdString(path)) ? path : "";
}

std::string readFileContent(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

std::string TemporaryDirectory::getPath(const std::string& name) const {
    return directory_.path().toStdString() + (name.empty() ? "" : "/" + name);
}

std::string TemporaryDirectory::writeFile(const std::string& name, std::string_view bytes) const {
    QFile file(QString::fromStdString(getPath(name)));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
        throw std::runtime_error(std::format("Cannot write the fixture {}.", getPath(name)));
    }
    return getPath(name);
}

std::string TemporaryDirectory::writeArchive(const std::string& name,
                                             const std::map<std::string, std::string>& members) const {
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    if (name.ends_with(".gz")) {
        archive_write_add_filter_gzip(writer.get());
        archive_write_set_format_raw(writer.get());
    } else {
        archive_write_set_format_filter_by_ext(writer.get(), name.c_str());
    }
    archive_write_open_filename(writer.get(), getPath(name).c_str());
    for (const auto& [memberName, bytes] : members) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), memberName.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), std::ssize(bytes));
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), bytes.data(), bytes.size());
    }
    return getPath(name);
}

void setXdgDirectories(const TemporaryDirectory& home) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    for (const char* variable : {"XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"}) {
        qputenv(variable, home.getPath(variable).c_str());
    }
}

ModelConfig createRandomTreeConfig(const TemporaryDirectory& directory, std::size_t wordCount,
                                   int dimensionCount) {
    Random random(7);
    std::string vectors;
    std::string taxonomy;
    for (std::size_t wordIndex = 0; wordIndex < wordCount; ++wordIndex) {
        vectors += std::format("w{}", wordIndex);
        for (int dimension = 0; dimension < dimensionCount; ++dimension) {
            vectors += std::format(" {:.4f}", random.drawNormal() + (dimension == 0 ? 1 : 0));
        }
        vectors += "\n";
        taxonomy += wordIndex > 2 ? std::format("w{},w{}\n", wordIndex, random.drawIndex(wordIndex / 2)) : "";
    }
    return {.inputPaths = {{getVectorsFormat(), directory.writeFile("vectors.txt", vectors)},
                           {getTaxonomyFormat(), directory.writeFile("taxonomy.csv", taxonomy)}}};
}

std::string writeWordNetSubset(const TemporaryDirectory& directory, std::size_t synsetCount) {
    const std::string wordnetDirectory(systemWordNetDirectory);
    const std::string nounData = readFileContent(wordnetDirectory + "/data.noun");
    const std::vector<std::string_view> lines = splitText(nounData, "\n");
    directory.writeFile("wordnet/data.noun", {nounData.data(), lines.at(synsetCount).data()});
    directory.writeFile("wordnet/index.noun", readFileContent(wordnetDirectory + "/index.noun"));
    return directory.getPath("wordnet");
}

QStringList toQStringList(const std::vector<std::string>& strings) {
    QStringList list;
    std::ranges::transform(strings, std::back_inserter(list), &QString::fromStdString);
    return list;
}

QJsonObject ProcessResult::parseJson() const {
    return QJsonDocument::fromJson(QByteArray::fromStdString(standardOutput)).object();
}

ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view standardInput) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(variable);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QString::fromStdString(program), toQStringList(arguments));
    process.write(standardInput.data(), std::ssize(standardInput));
    process.closeWriteChannel();
    const bool hasExited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string getProgramPath() {
    return LOEWNER_PROGRAM;
}

ProcessResult runLoewner(const std::vector<std::string>& arguments) {
    return runProcess(getProgramPath(), arguments);
}

std::string mutateText(std::string text, std::uint32_t seed) {
    using namespace std::string_view_literals;
    constexpr std::array fragments{"\n"sv, "\r"sv,         "\t"sv,    " "sv,   ","sv, ";"sv,
                                   "\""sv, "\0"sv,         "\xff"sv,  "-"sv,   "."sv, "0"sv,
                                   "|"sv,  "9999999999"sv, "1e999"sv, "nan"sv, "+"sv, "~"sv,
                                   "@"sv,  "not "sv,       ".n."sv,   "{"sv,   "]"sv};
    Random random(seed);
    for (std::size_t editCount = 1 + random.drawIndex(4); editCount > 0 && !text.empty(); --editCount) {
        const std::size_t offset = random.drawIndex(text.size());
        const std::size_t editKind = random.drawIndex(8);
        if (editKind < 4) {
            text.replace(offset, editKind % 2, random.drawElement(fragments));
        } else if (editKind == 4) {
            text.insert(offset, text.substr(random.drawIndex(text.size()), 20));
        } else if (editKind < 7) {
            text.erase(offset, 1 + random.drawIndex(6));
        } else {
            text.resize(offset);
        }
    }
    return text;
}

std::optional<std::size_t> getHeapUsage() {
#ifndef __SANITIZE_ADDRESS__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return std::nullopt;
#endif
}

std::uint32_t getFuzzRunCount() {
    return std::max(300, qEnvironmentVariableIntValue("LOEWNER_FUZZ_RUNS"));
}

} // namespace loewner
