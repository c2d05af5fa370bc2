#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/model.h"

#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

/// Fails the test with `description` unless it is empty. The argument is evaluated once.
#define VERIFY_NO_FAILURE(description, statement)                                                            \
    do {                                                                                                     \
        const QByteArray failureDescription = (description);                                                 \
        if (!QTest::qVerify(failureDescription.isEmpty(), statement, failureDescription.constData(),         \
                            __FILE__, __LINE__)) {                                                           \
            return;                                                                                          \
        }                                                                                                    \
    } while (false)

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    VERIFY_NO_FAILURE(loewner::describeMismatch(actual, expected, tolerance), #actual " ≈ " #expected)
#define VERIFY_HAS(text, substring)                                                                          \
    VERIFY_NO_FAILURE(loewner::describeMissingSubstring(text, substring), #text " contains " #substring)

/// The main function of a test with an optional prerequisite. If `skipReason` is not empty, the process exits
/// with the status that CTest reports as skipped; QSKIP would be reported as passed.
#define SKIPPABLE_TEST_MAIN(TestClass, ApplicationClass, skipReason)                                         \
    int main(int argc, char** argv) {                                                                        \
        const ApplicationClass application(argc, argv);                                                      \
        if (const std::string reason = (skipReason); !reason.empty()) {                                      \
            return loewner::reportSkippedTest(reason);                                                       \
        }                                                                                                    \
        TestClass test;                                                                                      \
        return QTest::qExec(&test, argc, argv);                                                              \
    }

namespace loewner {

/// Empty if the values agree within `tolerance`, which is relative for expected values above 1.
QByteArray describeMismatch(std::optional<double> actual, std::optional<double> expected, double tolerance);
/// Empty if `text` contains `substring`, which must not be empty.
QByteArray describeMissingSubstring(std::string_view text, std::string_view substring);
QByteArray describeMissingSubstring(const QString& text, std::string_view substring);

/// Prints `reason`, and returns the exit status of a skipped test.
int reportSkippedTest(std::string_view reason);

/// The message of the Error that `action` throws, or "no error".
std::string captureErrorMessage(const std::function<void()>& action);

const ModelPtr& getPetModel();
/// WordNet with its definition vectors.
const ModelPtr& getDefaultModel();

std::string getSourcePath(const std::string& relativePath);
/// The path of a file in the reference directory beside the checkout. Empty if the file does not exist.
std::string getReferencePath(const std::string& relativePath);
/// Empty if the file cannot be opened.
std::string readFileContent(const std::string& path);

class TemporaryDirectory {
public:
    std::string getPath(const std::string& name = "") const;
    /// Creates parent directories, and returns the file's path.
    std::string writeFile(const std::string& name, std::string_view bytes) const;
    /// The suffix of `name` selects the format: .gz for one member, .zip or .tar.xz for several.
    std::string writeArchive(const std::string& name,
                             const std::map<std::string, std::string>& members) const;

private:
    QTemporaryDir directory_;
};

/// Redirects the cache, data and settings into `home`, and selects the offscreen platform.
void setXdgDirectories(const TemporaryDirectory& home);

/// Writes a random tree of the words w0, w1, … and random vectors for them into `directory`.
ModelConfig createRandomTreeConfig(const TemporaryDirectory& directory, std::size_t wordCount,
                                   int dimensionCount);

/// Writes WordNet's first noun synsets into a subdirectory, and returns its path.
std::string writeWordNetSubset(const TemporaryDirectory& directory, std::size_t synsetCount);

struct ProcessResult {
    /// −1 if the process crashed or did not start.
    int exitStatus = 0;
    std::string standardOutput;
    std::string standardError;

    QJsonObject parseJson() const;
};

QStringList toQStringList(const std::vector<std::string>& strings);
/// Runs `program` with no display.
ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view standardInput = "");
std::string getProgramPath();
ProcessResult runLoewner(const std::vector<std::string>& arguments);

/// Applies up to four random insertions, replacements, deletions or truncations.
std::string mutateText(std::string text, std::uint32_t seed);
/// The bytes allocated by malloc. Unknown under AddressSanitizer.
std::optional<std::size_t> getHeapUsage();
/// 300, or LOEWNER_FUZZ_RUNS if that is larger.
std::uint32_t getFuzzRunCount();

} // namespace loewner
