#include "core/project/project_file.h"
#include "core/report/placeholders.h"
#include "tests/support/test_support.h"

#include <QDir>
#include <QJsonDocument>
#include <QThread>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

using namespace loewner;

namespace {

ParameterValues createParameterValues(const std::map<std::string, std::string>& entries) {
    ParameterValues values;
    for (const auto& [name, text] : entries) {
        values.setText(name, text);
    }
    return values;
}

/// The content of version-1.loewner.
Project createVersion1Project() {
    const std::string vectorsPath = getSourcePath("tests/project/data/vectors.txt");
    const ModelConfig petsConfig{.inlineModel = InlineModel::getPetsExample()};
    const InlineModel fishModel{{"wet", "fast"}, {{"trout", {2, 0.5}}, {"fish", {0, 0}, {"trout"}}}};
    const WorkspaceState workspace{
        .modelConfig = {.inputPaths = {{getVectorsFormat(), vectorsPath}},
                        .minCount = 3,
                        .ignoresInstanceLinks = true,
                        .usesCountWeights = true,
                        .usesUnitVectors = true,
                        .randomSeed = 7},
        .pinnedWords = {{"dog.n.01~pug", 2}},
        .activeView = "sentences",
        .viewSettings = {{"shared", createParameterValues({{"word", "cat"}, {"scale", "trace"}})},
                         {"sentences", createParameterValues(
                                           {{"a", "dogs run"}, {"b", "animals move"}, {"compose", "add"}})}}};
    const SavedFigure figure{
        .name = "both.pdf",
        .panels = {{"spectrum", {"pet", "dog"}, createParameterValues({{"log", "true"}}), petsConfig},
                   {"compare", {"dog", "pet"}, createParameterValues({{"x-range", "1,4"}}), petsConfig}},
        .pageParameters = createParameterValues({{"width", "160"}, {"font-size", "7"}})};
    const LessonStep step{.title = "Trout",
                          .text = "Its trace is {trace: trout}.",
                          .formula = "v vᵀ",
                          .exercise = "Drag it.",
                          .workspace = {.modelConfig = {.inlineModel = fishModel},
                                        .pinnedWords = {},
                                        .activeView = "sandbox",
                                        .viewSettings = {}}};
    return {"Fish & <chips>", workspace, {figure}, {step}, {{vectorsPath, "0123456789abcdef"}}};
}

QJsonDocument readJsonFile(const std::string& path) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(readFileContent(path)));
}

} // namespace

class TestProject : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;
    std::string version1Path_ = getSourcePath("tests/project/version-1.loewner");

    /// Returns the path of a copy of version-1.loewner with the replacements applied.
    std::string writeModifiedProject(const std::map<QString, QString>& replacements) const {
        QString text = QString::fromStdString(readFileContent(version1Path_));
        for (const auto& [original, replacement] : replacements) {
            text.replace(original, replacement);
        }
        return directory_.writeFile("modified.loewner", text.toStdString());
    }

private slots:
    void readsAndWritesVersion1() {
        const Project expected = createVersion1Project();
        QVERIFY(readProject(version1Path_) == expected);
        writeProject(expected, directory_.getPath("copy.loewner"));
        QVERIFY(readProject(directory_.getPath("copy.loewner")) == expected);
    }

    void writesVersion2OnlyForItsSettings() {
        const std::string path = directory_.getPath("copy.loewner");
        Project withLinks = createVersion1Project();
        withLinks.figures[0].panels[0].modelConfig = {
            .inputPaths = {{getCorpusFormat(), directory_.getPath("c")}},
            .usesCorpusPairs = true,
            .acceptedLinks = {{"a<b,c", "cheese.n.01"}, {"x", "y"}}};
        Project withPower = createVersion1Project();
        withPower.workspace.setViewSetting("compare", "power", "3");
        for (const auto& [project, version] :
             {std::pair(createVersion1Project(), 1), {withLinks, 2}, {withPower, 2}}) {
            writeProject(project, path);
            QCOMPARE(readJsonFile(path)["version"].toInt(), version);
            QVERIFY(readProject(path) == project);
        }
    }

    void migrationRemovesSettingsThatVersion1Ignores() {
        const std::string path =
            writeModifiedProject({{R"("min-count")", R"("corpus": "c", "extend": "true", "min-count")"}});
        const Project project = readProject(path);
        QVERIFY(project == readProject(writeModifiedProject({})));
    }

    void preservesUnknownSettings() {
        const std::string path = writeModifiedProject(
            {{R"("min-count")", R"("future": "c", "min-count")"},
             {R"("example")", R"("power": "3", "example")"},
             {R"("shared")",
              R"("evaluate": {"fetched": "17", "measure": "mine"}, "atlas": {"x": "1"}, "shared")"},
             {R"("log")", R"("glow": "true", "log")"},
             {R"("width")", R"("bleed": "2", "width")"}});
        const Project project = readProject(path);
        QVERIFY(project.workspace.unknownModelParameters == createParameterValues({{"future", "c"}}));
        writeProject(project, directory_.getPath("copy.loewner"));
        QCOMPARE(readJsonFile(directory_.getPath("copy.loewner")), readJsonFile(path));
    }

    void rejectsMalformedAndNewerFiles() {
        const auto captureReadError = [&](const QString& original, const QString& replacement) {
            return captureErrorMessage([&] { readProject(writeModifiedProject({{original, replacement}})); });
        };
        VERIFY_HAS(captureReadError("\"version\": 1", "\"version\": 3"), "format version 3");
        VERIFY_HAS(captureReadError("\"view\":", "\"view\""), "on line 9");
        VERIFY_HAS(captureReadError("\"shelf\"", "\"self\""), "Key \"scene.shelf\": expected an array");
        VERIFY_HAS(captureReadError("\"Trout\"", "7"),
                   "Key \"steps[0].title\": expected a string, found a number.");
        VERIFY_HAS(captureReadError("loewner-project", "other"), "not a Loewner project");
        VERIFY_HAS(captureReadError("both.pdf", "../both.pdf"), "without a directory, found “../both.pdf”");
    }

    void sharesWordAndScalingBetweenViews() {
        WorkspaceState workspace;
        workspace.setViewSettings("rank",
                                  createParameterValues({{"word", "cat"}, {"scale", "trace"}, {"top", "5"}}));
        QVERIFY(workspace.getViewSettings("word") ==
                createParameterValues({{"word", "cat"}, {"scale", "trace"}}));
        QVERIFY(workspace.viewSettings.contains("rank"));
        workspace.setViewSetting("rank", "top", "");
        QVERIFY(!workspace.viewSettings.contains("rank"));
    }

    void transformsPathsInSettings() {
        Project project;
        project.workspace.setViewSettings(
            "evaluate", createParameterValues({{"file", "f"}, {"data", "d"}, {"fold", "test"}}));
        project = transformPaths(project, [](const std::string& path) { return "/" + path; });
        QVERIFY(project.workspace.getViewSettings("evaluate") ==
                createParameterValues({{"file", "/f"}, {"data", "/d"}, {"fold", "test"}}));
    }

    void detectsAndRelinksStaleFiles() {
        const ModelConfig config{
            .inputPaths = {{getVectorsFormat(), directory_.writeFile("old/data/v.txt", "cat 1 0\n")}}};
        writeProject({.workspace = {.modelConfig = config}}, directory_.getPath("old/p.loewner"));
        QVERIFY(QDir().rename(QString::fromStdString(directory_.getPath("old")),
                              QString::fromStdString(directory_.getPath("new"))));
        const Project project = readProject(directory_.getPath("new/p.loewner"));
        QVERIFY(findStaleFiles(project).empty());

        const std::string stalePath = directory_.writeFile("new/data/v.txt", "cat 1 0\ndog 0 1\n");
        QVERIFY(!findStaleFiles(project).at(0).isMissing);
        QFile::remove(QString::fromStdString(stalePath));
        QVERIFY(findStaleFiles(project).at(0).isMissing);

        const std::string newPath = directory_.writeFile("moved.txt", "cat 1 0\n");
        const Project relinked = updateFileHashes(relinkFile(project, stalePath, newPath));
        QCOMPARE(relinked.workspace.modelConfig.inputPaths.getPath(getVectorsFormat()), newPath);
        QCOMPARE(relinked.fileHashes.at(newPath), project.fileHashes.at(stalePath));
    }

    void resolvesDataPathsThroughSymbolicLinks() {
        const auto getPath = [&](const char* name) { return directory_.getPath(name); };
        directory_.writeFile("disk/v.txt", "cat 1 0\n");
        directory_.writeFile("real/project/placeholder", "");
        std::filesystem::create_directory_symlink(getPath("disk"), getPath("real/data"));
        std::filesystem::create_directory_symlink("real", getPath("alias"));
        std::filesystem::create_directory_symlink("real/project", getPath("shortcut"));
        // The link dangles until the project is written.
        std::filesystem::create_symlink("shortcut/p.loewner", getPath("link.loewner"));
        const ModelConfig config{.inputPaths = {{getVectorsFormat(), getPath("alias/data/v.txt")}}};
        writeProject({.workspace = {.modelConfig = config}}, getPath("link.loewner"));
        QVERIFY(std::filesystem::is_symlink(getPath("link.loewner")));
        VERIFY_HAS(readFileContent(getPath("real/project/p.loewner")), R"("../data/v.txt")");
        for (const char* name : {"link.loewner", "shortcut/p.loewner", "real/project/p.loewner"}) {
            QVERIFY2(findStaleFiles(readProject(getPath(name))).empty(), name);
        }
    }

    void killedSaveLeavesFileIntact() {
        const std::string path = directory_.getPath("killed.loewner");
        const Project project{.title = std::string(3'000'000, 'x')};
        writeProject(project, path);
        for (int delayMs = 5; delayMs < 60; delayMs += 6) {
            const pid_t childPid = fork();
            if (childPid == 0) {
                for (;;) {
                    writeProject(project, path);
                }
            }
            QVERIFY(childPid > 0);
            QThread::msleep(delayMs);
            kill(childPid, SIGKILL);
            waitpid(childPid, nullptr, 0);
            QVERIFY(readProject(path) == project);
        }
    }

    void expandsPlaceholders() {
        const LessonStep step = createVersion1Project().steps[0];
        QCOMPARE(expandPlaceholders(*loadModel(step.workspace.modelConfig), step.text + " {a set}"),
                 "Its trace is 4.25. {a set}");
        const Model& model = *getPetModel();
        QCOMPARE(expandPlaceholders(model, "{k_E: dog, pet} {crisp: pug, pet} {trace: pug; mult; trace}"),
                 "0.851 yes 1");
        VERIFY_HAS(expandPlaceholders(model, "{k_E: dog, pet; fast}"), "[Unknown rule “fast”");
    }

    void survivesFuzzing() {
        const std::string text = readFileContent(version1Path_);
        std::uint32_t rejectedCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            try {
                readProject(directory_.writeFile("fuzz.loewner", mutateText(text, seed)));
            } catch (const Error&) {
                ++rejectedCount;
            }
        }
        QVERIFY(rejectedCount > 0 && rejectedCount < getFuzzRunCount());
    }
};

QTEST_GUILESS_MAIN(TestProject)
#include "test_project.moc"
