// Checks the commands, options and links of the documentation, and the manual dialog that displays it.

#include "core/base/text.h"
#include "tests/gui_support/window_driver.h"
#include "ui/render/qt_text.h"
#include "ui/shell/manual.h"

#include <QDir>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>

#include <algorithm>

using namespace loewner;

namespace {

QFileInfoList listMarkdownFiles(const std::string& relativeDirectory) {
    return QDir(toQString(getSourcePath(relativeDirectory))).entryInfoList({"*.md"});
}

QFileInfoList listDocumentationFiles() {
    return listMarkdownFiles("docs") + listMarkdownFiles("");
}

/// The first capture group of each match of `pattern` in `file`.
QStringList findCaptures(const QFileInfo& file, const QString& pattern) {
    QStringList captures;
    const QString content = toQString(readFileContent(file.filePath().toStdString()));
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(content)) {
        captures.append(match.captured(1));
    }
    return captures;
}

/// The completions of the last word of `commandLine`, separated by spaces.
std::string runBashCompletion(const std::string& commandLine) {
    const std::string script = runLoewner({"generate", "bash"}).standardOutput + R"(
        COMP_WORDS=(loewner "$@") COMP_CWORD=$#
        _loewner loewner "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo -n "${COMPREPLY[*]}")";
    std::vector<std::string> arguments{"-c", script, "bash"};
    for (const std::string_view word : splitText(commandLine, " ")) {
        arguments.emplace_back(word);
    }
    return runProcess("bash", arguments).standardOutput;
}

} // namespace

class TestManual : public QObject {
    Q_OBJECT

private slots:
    /// Only code blocks tagged `sh` run. The others need the network, root privileges or a long time.
    void runsDocumentedCommands() {
        const TemporaryDirectory directory;
        qputenv("PATH", QFileInfo(toQString(getProgramPath())).path().toLocal8Bit() + ":" + qgetenv("PATH"));
        int blockCount = 0;
        for (const QFileInfo& file : listDocumentationFiles()) {
            for (const QString& block : findCaptures(file, "(?s)```sh\n(.*?)```")) {
                const ProcessResult result =
                    runProcess("/bin/sh", {"-ec", "cd \"$0\"\n" + block.toStdString(), directory.getPath()});
                QVERIFY2(result.exitStatus == 0, (block.toStdString() + result.standardError).c_str());
                ++blockCount;
            }
        }
        QCOMPARE_GE(blockCount, 4);
    }

    void documentsOnlyExistingOptions() {
        const QString completionScript = toQString(runLoewner({"generate", "bash"}).standardOutput);
        for (const char* pageName : {"command-line", "data", "method", "results", "tour", "window"}) {
            const QFileInfo file(toQString(getSourcePath(std::format("docs/{}.md", pageName))));
            for (const QString& option : findCaptures(file, "[ `[](--[a-z-]+)")) {
                QVERIFY2(completionScript.contains(QRegularExpression(option + "[ ']")), qPrintable(option));
            }
        }
    }

    void resolvesEveryRelativeLink() {
        for (const QFileInfo& file : listDocumentationFiles()) {
            for (const QString& link : findCaptures(file, R"(\]\(([^): ]+)\))")) {
                const QFileInfo target =
                    link.startsWith('#') ? file : QFileInfo(file.dir(), link.section('#', 0, 0));
                QVERIFY2(target.exists(), qPrintable(link));
                if (link.contains('#')) {
                    QStringList anchors = findCaptures(target, "(?m)^#+ (.+)$");
                    std::ranges::transform(anchors, anchors.begin(), formatHeadingAnchor);
                    QVERIFY2(anchors.contains(link.section('#', 1)), qPrintable(link));
                }
            }
        }
    }

    void displaysEveryPageWithImagesAndAnchors() {
        WindowDriver driver(getPetModel()->getConfig());
        driver.triggerAction("Manual");
        const auto* pageList = driver.findWidget<QListWidget>("Pages");
        auto* browser = driver.findWidget<QTextBrowser>("Page");
        QCOMPARE(pageList->count(), listMarkdownFiles("docs").size());
        VERIFY_HAS(browser->toPlainText(), "whale");
        const QVariant image =
            browser->document()->resource(QTextDocument::ImageResource, QUrl("images/compare.png"));
        QVERIFY(!image.value<QImage>().isNull());

        browser->setSource(QUrl("method.md#protocols"));
        QCOMPARE(pageList->currentItem()->text(), "The method");
        QCOMPARE_GT(browser->verticalScrollBar()->value(), browser->verticalScrollBar()->maximum() / 2);
    }

    void completesCommandsOptionsAndValues() {
        QCOMPARE(runBashCompletion("e"), "evaluate export");
        QCOMPARE(runBashCompletion("export el"), "ellipses");
        QCOMPARE(runBashCompletion("rank dog --ab"), "--above");
        QCOMPARE(runBashCompletion("compare a b --compose k"), "kmult-verb kmult-noun");
        QCOMPARE(runBashCompletion("--vectors e"), "");
    }

    void usesSameVersionInEveryFile() {
        for (const char* relativePath :
             {"CHANGELOG.md", "CITATION.cff", "packaging/org.loewner.Loewner.metainfo.xml"}) {
            VERIFY_HAS(readFileContent(getSourcePath(relativePath)), LOEWNER_VERSION);
        }
    }
};

QTEST_MAIN(TestManual)
#include "test_manual.moc"
