// After each batch of random actions, the active view must display what a new window displays for the same
// workspace. LOEWNER_ACTIONS sets a larger action count, and LOEWNER_SEED another seed.

#include "core/formats/table_format.h"
#include "tests/gui_support/random_action_generator.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLabel>
#include <QTabWidget>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

constexpr int actionsPerBatch = 40;

const QWidget* getActiveViewWidget(const WindowDriver& driver) {
    return driver.window->findChild<QTabWidget*>("views")->currentWidget();
}

/// The texts, tables and figure data of the active view.
std::string captureActiveView(const WindowDriver& driver) {
    // These depend on the selected evaluation result, which is not part of the workspace.
    const QStringList excludedNames{"coverage", "Plot", "Pairs"};
    const QWidget* view = getActiveViewWidget(driver);
    std::string snapshot;
    for (const QWidget* widget : view->findChildren<QWidget*>()) {
        // A disabled widget may keep the result of earlier input.
        if (!widget->isVisibleTo(view) || !widget->isEnabled() ||
            excludedNames.contains(widget->objectName())) {
            continue;
        }
        if (const auto* label = qobject_cast<const QLabel*>(widget)) {
            snapshot += label->text().toStdString() + "\n";
        } else if (const auto* table = qobject_cast<const ResultTableView*>(widget)) {
            snapshot += formatTableAsMarkdown(table->getTableData().table);
        } else if (const auto* figureView = qobject_cast<const FigureView*>(widget);
                   figureView && figureView->hasFigure()) {
            const Figure figure = figureView->getFigure();
            snapshot += figure.title + "\n" + formatTableAsMarkdown(*figure.data);
        }
    }
    return snapshot;
}

/// Both texts around their first difference.
std::string formatFirstDifference(const std::string& actual, const std::string& expected) {
    const std::size_t prefixLength = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    const std::size_t start = prefixLength - std::min<std::size_t>(prefixLength, 100);
    return std::format("actual: {}\nexpected: {}", actual.substr(start, 300), expected.substr(start, 300));
}

/// Returns when the active view displays its final result, even if a job was slow or was cancelled.
void finishActiveView(WindowDriver& driver, RandomActionGenerator& generator) {
    constexpr int typingPauseMs = 400;
    constexpr int slowJobTimeoutMs = 4000;
    JobRunner& jobRunner = driver.context.getJobRunner();
    const auto waitForJobs = [&] {
        if (!QTest::qWaitFor([&] { return jobRunner.isIdle(); }, slowJobTimeoutMs)) {
            // Some jobs take minutes with a large model. They must stop, and the view must then recover.
            jobRunner.cancelAll();
            driver.waitUntilIdle(std::chrono::minutes(2));
            driver.context.getModelLoader().switchModelConfig("Use small vectors",
                                                              generator.getSmallVectorsConfig());
            driver.waitUntilIdle();
        }
        generator.closeDialogs();
        driver.waitUntilIdle();
    };
    generator.closeDialogs();
    // A word field commits its text after a pause.
    QTest::qWait(typingPauseMs);
    waitForJobs();

    // Each retry can reveal the next cancelled level: the model, the tab, its page.
    constexpr int maxRetryCount = 3;
    const QWidget* view = getActiveViewWidget(driver);
    const QList<QAbstractButton*> retryButtons = view->findChildren<QAbstractButton*>("retry");
    for (int retryCount = 0; retryCount < maxRetryCount; ++retryCount) {
        const auto button = std::ranges::find_if(
            retryButtons, [&](const QWidget* widget) { return widget->isVisibleTo(view); });
        if (button == retryButtons.end()) {
            return;
        }
        (*button)->click();
        waitForJobs();
    }
}

void visitEveryPage(WindowDriver& driver, const QWidget* parent) {
    if (auto* tabs = parent->findChild<QTabWidget*>()) {
        for (int index = tabs->count() - 1; index >= 0; --index) {
            tabs->setCurrentIndex(index);
            driver.waitUntilIdle();
            visitEveryPage(driver, tabs->widget(index));
        }
    }
}

/// The heap usage with a new project, without undo commands or cached operators. The clipboard and each page
/// retain their last image, of up to 30 MB, so those are reset too.
std::optional<std::size_t> measureBaselineHeap(WindowDriver& driver) {
    driver.context.getDocument().resetProject({.workspace = {.modelConfig = getPetModel()->getConfig()}});
    driver.context.getModelLoader().reloadModel();
    driver.waitUntilIdle();
    visitEveryPage(driver, driver.window.get());
    QApplication::clipboard()->clear();
    return getHeapUsage();
}

} // namespace

class TestRandomActions : public QObject {
    Q_OBJECT

private slots:
    void viewsMatchNewWindowAndHeapIsBounded() {
        const int batchCount =
            std::max(400, qEnvironmentVariableIntValue("LOEWNER_ACTIONS")) / actionsPerBatch;
        WindowDriver driver(getPetModel()->getConfig());
        RandomActionGenerator generator(driver, qEnvironmentVariableIntValue("LOEWNER_SEED"));
        std::optional<std::size_t> warmHeap;

        for (int batch = 1; batch <= batchCount; ++batch) {
            for (int action = 0; action < actionsPerBatch; ++action) {
                generator.performAction();
            }
            finishActiveView(driver, generator);
            const std::string actual = captureActiveView(driver);
            {
                WindowDriver newDriver(driver.context.getDocument().getWorkspace());
                const std::string expected = captureActiveView(newDriver);
                QVERIFY2(!expected.empty(), std::format("Batch {}: the view is empty.", batch).c_str());
                QVERIFY2(
                    actual == expected,
                    std::format("Batch {}:\n{}", batch, formatFirstDifference(actual, expected)).c_str());
                // The window is destroyed while this view's job is running.
                newDriver.context.getNavigator().showView(batch % 3 == 0 ? ViewId::Evaluate : ViewId::Rank);
                QTest::qWait(batch * actionsPerBatch % 7);
            }
            driver.window->activateWindow();
            if (!warmHeap && 4 * batch >= batchCount) {
                warmHeap = measureBaselineHeap(driver);
            }
        }

        constexpr std::size_t maxHeapGrowth = std::size_t{40} << 20;
        const std::optional<std::size_t> finalHeap = measureBaselineHeap(driver);
        qInfo("%d batches of %d actions, heap from %zu to %zu MB", batchCount, actionsPerBatch,
              warmHeap.value_or(0) >> 20, finalHeap.value_or(0) >> 20);
        QVERIFY(finalHeap.value_or(0) < warmHeap.value_or(0) + maxHeapGrowth);
    }
};

} // namespace loewner

QTEST_MAIN(loewner::TestRandomActions)
#include "test_random_actions.moc"
