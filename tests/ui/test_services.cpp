// The services of ui/services, without a window.

#include "core/semantics/composition_options.h"
#include "tests/support/test_support.h"
#include "ui/services/pinned_word_colors.h"
#include "ui/services/shared_comparison.h"
#include "ui/services/window_context.h"
#include "ui/widgets/result_table_model.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QSignalSpy>

#include <atomic>
#include <chrono>
#include <thread>

using namespace loewner;

namespace {

constexpr int jobTimeoutMs = 60'000;

void waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, jobTimeoutMs)) {
        throw Error("The condition is still false after {} ms.", jobTimeoutMs);
    }
}

void waitUntilIdle(const JobRunner& jobRunner) {
    waitUntil([&] { return jobRunner.isIdle(); });
}

/// Processes no events, so callbacks that jobs have posted stay queued.
void blockUntilSet(const std::atomic<bool>& flag) {
    const QDeadlineTimer deadline(jobTimeoutMs);
    while (!flag) {
        if (deadline.hasExpired()) {
            throw Error("The flag is still false after {} ms.", jobTimeoutMs);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void runUntilCancelled(const JobContext& context) {
    for (;;) {
        context.reportProgress("Waiting", 0.5);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void openProjectWithConfig(WindowContext& context, const ModelConfig& config) {
    context.getDocument().resetProject({.workspace = {.modelConfig = config}});
    waitUntilIdle(context.getJobRunner());
}

/// Records the names of a document's change signals, in order of emission.
class DocumentSignalRecorder : public QObject {
public:
    explicit DocumentSignalRecorder(const Document& document) {
        const auto recordSignal = [&](auto signal, const char* name) {
            connect(&document, signal, this, [this, name] { signalNames_.append(name); });
        };
        recordSignal(&Document::modelConfigChanged, "modelConfig");
        recordSignal(&Document::pinnedWordsChanged, "pinnedWords");
        recordSignal(&Document::viewSettingsChanged, "viewSettings");
        recordSignal(&Document::activeViewChanged, "activeView");
        recordSignal(&Document::figuresChanged, "figures");
        recordSignal(&Document::stepsChanged, "steps");
        recordSignal(&Document::projectChanged, "project");
    }

    QString takeSignalNames() { return std::exchange(signalNames_, {}).join(' '); }

private:
    QStringList signalNames_;
};

} // namespace

class TestServices : public QObject {
    Q_OBJECT

private slots:
    void deliversOnlyLatestJobResult() {
        std::atomic<bool> hasPostedStaleResult = false;
        QStringList results;
        int failureCount = 0;
        JobRunner jobRunner;
        LatestJobHandle handle(jobRunner);
        handle.startJob(
            [&](const JobContext& context) {
                context.postToGuiThread([&] { results.append("stale"); });
                hasPostedStaleResult = true;
                runUntilCancelled(context);
            },
            [&](const JobFailure&) { ++failureCount; });
        blockUntilSet(hasPostedStaleResult);
        handle.startJob(
            [&](const JobContext& context) { context.postToGuiThread([&] { results.append("latest"); }); });
        waitUntilIdle(jobRunner);
        QCOMPARE(results, QStringList{"latest"});
        QCOMPARE(failureCount, 0);
    }

    void distinguishesCancellationFromError() {
        std::vector<JobFailure> failures;
        const auto recordFailure = [&](const JobFailure& failure) { failures.push_back(failure); };
        JobRunner jobRunner;
        LatestJobHandle handle(jobRunner);
        handle.startJob(runUntilCancelled, recordFailure);
        jobRunner.cancelAll();
        waitUntilIdle(jobRunner);
        QCOMPARE(failures.size(), 1UZ);
        QVERIFY(failures.back().isCancelled);

        // The same message as that of a cancellation.
        const QString message = failures.back().message;
        handle.startJob([&](const JobContext&) { throw Error("{}", message.toStdString()); }, recordFailure);
        waitUntilIdle(jobRunner);
        QCOMPARE(failures.size(), 2UZ);
        QCOMPARE(failures.back().message, message);
        QVERIFY(!failures.back().isCancelled);
    }

    void runsShortJobDuringLongJob() {
        bool hasShortJobResult = false;
        JobRunner jobRunner;
        LatestJobHandle longJob(jobRunner);
        LatestJobHandle shortJob(jobRunner);
        longJob.startJob(runUntilCancelled);
        waitUntil([&] { return jobRunner.getProgress().stage == "Waiting"; });
        shortJob.startJob(
            [&](const JobContext& context) { context.postToGuiThread([&] { hasShortJobResult = true; }); });
        waitUntil([&] { return hasShortJobResult; });
        QVERIFY(!jobRunner.isIdle());
        QCOMPARE(jobRunner.getProgress().fraction, 0.5);
    }

    void completesUncancellableJobBeforeDestruction() {
        std::atomic<bool> hasCompleted = false;
        {
            JobRunner jobRunner;
            jobRunner.runUncancellable(
                [&](const JobContext& context) {
                    std::this_thread::sleep_for(std::chrono::milliseconds(50));
                    context.throwIfCancelled();
                    hasCompleted = true;
                },
                {});
            jobRunner.cancelAll();
        }
        QVERIFY(hasCompleted);
    }

    void emitsOnlySignalsOfChangedParts() {
        const std::vector<std::pair<Document::Mutation, QString>> cases{
            {[](Project& project) { project.workspace.modelConfig.usesUnitVectors = true; },
             "modelConfig project"},
            {[](Project& project) { project.workspace.pinnedWords.clear(); }, "pinnedWords project"},
            {[](Project& project) { project.workspace.setViewSetting("rank", "top", "5"); },
             "viewSettings project"},
            {[](Project& project) { project.workspace.activeView = "rank"; }, "activeView project"},
            {[](Project& project) { project.figures.emplace_back(); }, "figures project"},
            {[](Project& project) { project.steps.emplace_back(); }, "steps project"},
            {[](Project& project) { project.title = "Title"; }, "steps project"},
            {[](Project& project) { project.fileHashes["path"] = "hash"; }, "project"},
            {[](Project&) {}, ""},
        };
        Document document;
        DocumentSignalRecorder recorder(document);
        for (const auto& [mutation, expectedSignalNames] : cases) {
            document.editProject("Edit", mutation);
            QCOMPARE(recorder.takeSignalNames(), expectedSignalNames);
            document.getUndoStack().undo();
            QCOMPARE(recorder.takeSignalNames(), expectedSignalNames);
            QVERIFY(document.getProject() == Project());
        }
        document.resetProject({});
        QCOMPARE(recorder.takeSignalNames(),
                 "modelConfig pinnedWords viewSettings activeView figures steps project");
    }

    void mergesEditsAndIgnoresNavigation() {
        Document document;
        QSignalSpy statusSpy(&document, &Document::statusChanged);
        document.editWorkspaceWithoutUndo([](WorkspaceState& workspace) { workspace.activeView = "rank"; });
        QVERIFY(!document.isModified());
        QCOMPARE(statusSpy.count(), 0);
        const auto editTitle = [&](const char* title, UndoMerging merging) {
            document.editProject("Type", [&](Project& project) { project.title = title; }, merging);
        };
        editTitle("a", UndoMerging::Enabled);
        editTitle("ab", UndoMerging::Enabled);
        editTitle("abc", UndoMerging::Disabled);
        QVERIFY(document.isModified());
        QCOMPARE(statusSpy.count(), 1);
        QCOMPARE(document.getUndoStack().count(), 2);
        document.getUndoStack().undo();
        QCOMPARE(document.getProject().title, "ab");
    }

    void releasesOutdatedModelBeforeSettingsChange() {
        WindowContext context;
        openProjectWithConfig(context, getPetModel()->getConfig());
        QVERIFY(context.getModelLoader().getModel());
        std::optional<bool> hadModel;
        connect(&context.getDocument(), &Document::viewSettingsChanged, this,
                [&] { hadModel = context.getModelLoader().getModel() != nullptr; });
        context.getDocument().editProject("Edit", [](Project& project) {
            project.workspace.modelConfig.usesUnitVectors = true;
            project.workspace.setViewSetting("word", "word", "pug");
        });
        QVERIFY(hadModel == false);
        waitUntilIdle(context.getJobRunner());
        QVERIFY(context.getModelLoader().getModel()->getConfig().usesUnitVectors);
    }

    void keepsModelWhenSwitchFails() {
        const TemporaryDirectory directory;
        WindowContext context;
        openProjectWithConfig(context, getPetModel()->getConfig());
        const ModelPtr model = context.getModelLoader().getModel();
        std::vector<Notification> notifications;
        connect(&context.getNotifier(), &Notifier::notificationPosted, this,
                [&](const Notification& notification) { notifications.push_back(notification); });
        context.getModelLoader().switchModelConfig(
            "Load", {.inputPaths = {{getWordNetFormat(), directory.getPath("missing")}}});
        waitUntilIdle(context.getJobRunner());
        QCOMPARE(notifications.size(), 1UZ);
        QVERIFY(notifications.front().isError);
        QVERIFY(context.getModelLoader().getModel() == model);
        QVERIFY(!context.getModelLoader().getLoadFailure());
        QVERIFY(!context.getDocument().isModified());
    }

    void selectsWordForActiveView() {
        WindowContext context;
        Navigator& navigator = context.getNavigator();
        navigator.showView(ViewId::Compare);
        navigator.selectWord("pug");
        QVERIFY(navigator.getActiveView() == ViewId::Compare);
        QCOMPARE(navigator.getViewSettings(ViewId::Compare).get(&PhraseSettings::premise), "pug");
        navigator.showView(ViewId::Sentences);
        navigator.selectWord("tabby");
        QVERIFY(navigator.getActiveView() == ViewId::Word);
        QCOMPARE(navigator.getViewSettings(ViewId::Rank).get(&WordSettings::word), "tabby");
        const std::vector<PinnedWord> expectedWords{{"dog", 0}, {"pug", 1}, {"tabby", 2}};
        QVERIFY(context.getDocument().getWorkspace().pinnedWords == expectedWords);
    }

    void sharesComparisonUntilItsInputsChange() {
        WindowContext context;
        openProjectWithConfig(context, getPetModel()->getConfig());
        ComparisonCache& cache = context.getComparisonCache();
        ParameterValues settings = context.getNavigator().getViewSettings(ViewId::Compare);
        const auto comparison = cache.getComparison(settings);
        QCOMPARE(comparison->getResult().conclusion.formatLabel(), "pet");
        QVERIFY(cache.getComparison(settings.set(&WordSettings::word, "pug")) == comparison);
        const std::weak_ptr otherComparison =
            cache.getComparison(settings.set(&CompositionOptions::rule, getRule("add")));
        QVERIFY(!otherComparison.expired() && otherComparison.lock() != comparison);
        context.getModelLoader().reloadModel();
        QVERIFY(otherComparison.expired());
    }

    void assignsDistinctWordColors() {
        const std::vector<PinnedWord> pinnedWords{{"dog", 0}, {"cat", 2}};
        const std::vector<std::string> words{"cat", "pug", "dog.n.01", "dog~pug"};
        QCOMPARE(assignWordColors(pinnedWords, words), (std::vector{2, 1, 0, 3}));
        QVERIFY(assignWordColors({}, words).empty());
    }

    void appliesFontsByLabelClassName() {
        ThemeService themeService;
        themeService.setTheme({});
        const HeadingLabel heading;
        const CaptionLabel caption("");
        QVERIFY(QApplication::font(&heading).pixelSize() > QApplication::font().pixelSize());
        QVERIFY(QApplication::font(&caption).pixelSize() < QApplication::font().pixelSize());
    }

    void mapsSortedRowsToSourceRows() {
        ResultTableModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTableData({.table = {.header = {"word", "score"}, .rows = {{"dog", 1.0}, {"cat", 2.0}}},
                            .checkStates = {true, false}});
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(model.index(0, 0).data().toString(), "cat");
        QCOMPARE(model.index(1, 0).data(Qt::CheckStateRole).toInt(), Qt::Checked);
        QCOMPARE(model.getSourceRow(model.index(0, 0)), 1UZ);
        QCOMPARE(model.getDisplayRow(0), 1);
    }
};

QTEST_MAIN(TestServices)
#include "test_services.moc"
